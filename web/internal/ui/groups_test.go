package ui

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"regroup/web/internal/browser"
	"regroup/web/internal/scene"
)

func TestManyGroupsAreShownOneAtATime(t *testing.T) {
	u := newUser(t)
	var groups []string
	for g := range 6 {
		groups = append(groups, fmt.Sprintf(`{"id": "g%d", "consumers": [{"id": "c%[1]d"}]}`, g))
	}
	u.browser.Receive(`{"regroup": 1, "type": "load", "t": "20s", "scenario": {"version": 1, "duration": "1m",
		"topics": [{"name": "t", "partitions": 2}], "producers": [{"id": "p", "rate": 10}], "groups": [` + strings.Join(groups, ",") + `]}}`)
	u.wait(100)
	if state := u.browser.Posted[len(u.browser.Posted)-1]; strings.Count(state, `"processed":`) != 6 || strings.Contains(state, `"processed":0`) {
		t.Errorf("an embed is not told of every group: %s", state)
	}

	stage := u.root.frames.surfaces["playground-stage"]
	stage.canvas.(interface{ Resize(width, height float64) }).Resize(800, 500)
	drawn := func(kind scene.Kind) (hits []scene.Hit) {
		return slices.DeleteFunc(slices.Clone(stage.picture.Hits), func(h scene.Hit) bool { return h.Kind != kind })
	}
	tiles := drawn(scene.Group)
	if members := drawn(scene.Member); len(tiles) != 6 || len(members) == 0 || members[len(members)-1].Name != "c0" {
		t.Fatalf("the stage has the tiles %v and the members %v", tiles, members)
	}
	at := tiles[4].Rect.Center()
	stage.pointer(stage, browser.Pointer{Kind: browser.PointerDown, X: at.X, Y: at.Y})
	u.render()
	u.wait(40)
	u.expect("sentence", "g4")
	if members := drawn(scene.Member); len(members) == 0 || members[0].Name != "c4" {
		t.Errorf("after a click on g4, the stage has the members %v", members)
	}
}
