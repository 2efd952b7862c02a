package ui

import (
	goflag "flag"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"regroup/web/internal/browser"
)

var monkeySeeds = goflag.Uint64("monkey.seeds", 2, "visits that the monkey makes")

// TestMonkey works every control at random, far faster than a browser could. The page must not
// panic, show a message's key or placeholder, or repeat an id.
func TestMonkey(t *testing.T) {
	texts := []string{"", "0", "1", "4", "-1", "6000", "0.5", "NaN", "1e99", "2s", "8, 100", "a:1, b:2", "orders", "c1", "latest", "한글"}
	for seed := range *monkeySeeds {
		u, random := newUser(t), rand.New(rand.NewPCG(seed, 0))
		for step := range 300 {
			controls := u.controls()
			n := controls[random.IntN(len(controls))]
			switch {
			case attribute(n, "data-canvas") != "":
				canvas := u.browser.Canvases[attribute(n, "data-canvas")]
				width, height := canvas.Size()
				at := browser.Pointer{X: random.Float64() * width, Y: random.Float64() * height}
				for _, at.Kind = range []browser.PointerKind{browser.PointerMove, browser.PointerDown, browser.PointerUp} {
					canvas.Point(at)
				}
			case n.Data == "select":
				var values []string
				each(n, func(option node) {
					if option.Data == "option" {
						values = append(values, attribute(option, "value"))
					}
				})
				u.fire(n, "change", values[random.IntN(len(values))])
			case n.Data == "input":
				value := texts[random.IntN(len(texts))]
				if stops, err := strconv.Atoi(attribute(n, "max")); err == nil {
					value = strconv.Itoa(random.IntN(stops + 1))
				}
				u.fire(n, "input", value)
				u.fire(n, "change", value)
			default:
				u.fire(n, "click", "")
			}
			if u.wait(20 + random.IntN(4)*random.IntN(100)); u.flaw() != "" {
				t.Fatalf("seed %d, step %d, after %s#%s: %s", seed, step, n.Data, attribute(n, "id"), u.flaw())
			}
		}
	}
}

// controls lists what a user could work now.
func (u *user) controls() (controls []node) {
	within := u.tree
	if u.root.dialog != nil {
		within = u.find("dialog")
	}
	each(within, func(n node) {
		if attribute(n, "data-canvas") != "" || len(n.DOMEventHandlerSpecList) > 0 && attribute(n, "disabled") == "" {
			controls = append(controls, n)
		}
	})
	return controls
}

func (u *user) flaw() (flaw string) {
	ids := map[string]bool{}
	each(u.tree, func(n node) {
		if id := attribute(n, "id"); id != "" && ids[id] {
			flaw = "two elements have the id " + id
		} else {
			ids[id] = true
		}
		for _, raw := range []string{"page.", "field.", "verb.", "{who", "{n}", "{n|", "{span}", "{group}"} {
			if strings.HasPrefix(n.Data, raw) || raw[0] == '{' && strings.Contains(n.Data, raw) {
				flaw = "unfinished text: " + n.Data
			}
		}
	})
	return flaw
}
