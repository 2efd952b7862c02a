package ui

import (
	"errors"
	"strconv"
	"strings"

	"regroup/core/scenario"
	"regroup/core/sim"
	"regroup/web/internal/browser"
	"regroup/web/internal/narrate"
	"regroup/web/internal/player"
	"regroup/web/internal/scene"
)

// viewer shows a player: its stage, side tabs, timeline and transport. The playground has one,
// and any other tab may. Where the player has several runs, it shows the one in focus.
type viewer struct {
	root   *Root
	name   string // sets its canvases apart
	player *player.Player
	loaded []*scenario.Scenario // what Reset returns to
	// stopsAtEnd makes playing stop at the scenario's duration, so that scores cover the same span.
	stopsAtEnd bool

	focus     int // which run
	groupID   string
	consumer  string // whom the member buttons act on
	side      string // the side tab
	logLength int
	selection *selection
	hovered   scene.Target
	highlight []scene.Target // what a lesson points at
	scrub     scrub
	said      conversation
}

func newViewer(c *Root, name string) *viewer {
	return &viewer{root: c, name: name, side: "protocol"}
}

// load starts afresh, paused at time 0. After an error, all is as it was.
func (v *viewer) load(scenarios ...*scenario.Scenario) error {
	p, err := player.New(scenarios...)
	if err != nil {
		return err
	}
	if v.player != nil {
		p.SetSpeed(v.player.ChosenSpeed())
	}
	p.Watch(v.groupID)
	*v = viewer{root: v.root, name: v.name, stopsAtEnd: v.stopsAtEnd, side: v.side, groupID: v.groupID, player: p, loaded: scenarios, logLength: logPage}
	return nil
}

func (v *viewer) run() *sim.Run    { return v.player.Run(v.focus) }
func (v *viewer) state() *sim.View { return v.player.View(v.focus) }

// group is the group that the side tabs, the timeline and the controls are about, or nil.
func (v *viewer) group() *sim.GroupView { return v.groupIn(v.focus) }

func (v *viewer) showGroup(id string) {
	v.groupID = id
	v.player.Watch(id)
}

// groupIn is that group in one of the runs.
func (v *viewer) groupIn(run int) *sim.GroupView {
	groups := v.player.View(run).Groups
	for i := range groups {
		if groups[i].ID == v.groupID {
			return &groups[i]
		}
	}
	if len(groups) == 0 {
		return nil
	}
	return &groups[0]
}

func (v *viewer) groupName() string {
	if g := v.group(); g != nil {
		return g.ID
	}
	return ""
}

// act does something now, or says why it can't be done.
func (v *viewer) act(actions ...scenario.Action) (done bool) {
	branching := v.player.Now() < v.run().Reached()
	err := v.player.Act(actions...)
	// A click's place in the list of actions would mean nothing to whoever clicked.
	var bad *scenario.Error
	if errors.As(err, &bad) && v.isClick(bad.Path) {
		bad.Path = ""
	}
	v.root.finish(err)
	if err == nil && branching {
		v.root.notify(v.root.T("page.branched"))
	}
	return err == nil
}

// isClick reports whether an error's path, such as actions[2].to, is in an action that is not scripted.
func (v *viewer) isClick(path string) bool {
	rest, isAction := strings.CutPrefix(path, "actions[")
	index, _, _ := strings.Cut(rest, "]")
	actions := v.run().Scenario().Actions
	return isAction && (whole(index) >= len(actions) || actions[whole(index)].Live)
}

// layout is the whole screen, with the given cards in a column beside it.
func (v *viewer) layout(cards ...node) node {
	hidden, selector := v.root.hidden, "div.bench.side-"+v.side
	part := func(name string, shown bool, build func() node) node {
		if !shown || hidden[name] {
			selector += ".no-" + name
			return when(false, nil)
		}
		return build()
	}
	v.root.drive(v.player)
	parts := []node{
		part("settings", len(cards) > 0, func() node { return el("div.column", cards) }),
		part("scene", !hidden["sentence"] || !hidden["stage"] || !hidden["actions"], v.stageCard),
		part("sequence", true, v.sideCard),
		part("time", !hidden["timeline"] || !hidden["controls"], v.timeCard),
	}
	return el(selector, parts)
}

func (v *viewer) stageCard() node {
	c := v.root
	return el("section.card.stage-card", attr{"aria-label", c.T("page.stage")},
		when(!c.hidden["sentence"], v.sentence()),
		when(!c.hidden["stage"],
			el("div.stage-frame", attr{"tabindex", "0"}, attr{"role", "img"}, attr{"aria-label", c.T("page.stage.picture")}, v.stage())),
		when(!c.hidden["actions"], v.memberBar()),
		when(c.hidden["sequence"] && v.selection != nil, v.inspector()),
	)
}

// sentence says what is happening, beside the group's state and generation.
func (v *viewer) sentence() node {
	c := v.root
	s := narrate.Now(c.text, v.run(), v.state(), "")
	c.speak(s)
	var state node
	if g := v.group(); g != nil {
		count := c.T("page.generation", "n", g.Generation)
		if g.Protocol == "consumer" {
			count = c.T("page.epoch", "n", g.Generation)
		}
		// The sentence may be about another group.
		whose := when(len(v.state().Groups) > 1, el("span", g.ID+" · "))
		state = el("p.group-state", el("b#state", string(g.State)), " ", el("span", whose, el("span#generation", count)))
	}
	return el("div.banner.sentence."+string(s.Tone), el("p#sentence", c.withTerms("sentence", s.Text)), state)
}

func (v *viewer) stage() node {
	n, s := v.canvas("div.stage", "stage", func(p *scene.Picture, o *scene.Options) {
		o.Group = ""
		p.Stage(v.state(), o)
	})
	return add(n, preferredHeight(scene.StageHeight(v.state(), v.root.options(s))))
}

// preferredHeight offers a canvas's height to the style sheet.
func preferredHeight(pixels float64) attr {
	return attr{"style", "--height:" + strconv.Itoa(int(pixels)) + "px"}
}

// canvas is a picture of the run that can be pointed at and clicked.
func (v *viewer) canvas(selector, name string, paint func(*scene.Picture, *scene.Options)) (node, *surface) {
	v.root.drive(v.player)
	n, s := v.root.canvas(selector, v.name+"-"+name, func(p *scene.Picture, o *scene.Options) {
		o.Group, o.Hovered, o.Highlight = v.groupName(), v.hovered, v.highlight
		o.Speed, _ = v.player.Speed()
		if v.selection != nil {
			o.Selected = v.selection.target
		}
		paint(p, o)
	})
	s.pointer = v.point
	return n, s
}

func (v *viewer) point(s *surface, p browser.Pointer) {
	target := s.picture.At(p.X, p.Y)
	v.hover(s, p, target, "")
	// A finger may be starting to scroll, but a mouse must catch a message before it moves on.
	if p.Kind == browser.PointerDown && !p.Touch || p.Kind == browser.PointerUp && p.Touch {
		v.choose(target)
		v.root.browser.Render()
	}
}

func (v *viewer) hover(s *surface, p browser.Pointer, target scene.Target, cursor string) {
	if p.Kind == browser.PointerLeave || p.Touch {
		target = scene.Target{}
	}
	if target == v.hovered {
		return
	}
	if v.hovered = target; target != (scene.Target{}) && target.Kind != scene.Instant {
		cursor = "pointer"
	}
	s.canvas.SetCursor(cursor)
	v.root.requestFrame()
}
