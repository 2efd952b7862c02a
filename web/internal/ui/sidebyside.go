package ui

import (
	"math"
	"slices"
	"strconv"

	"regroup/core/scenario"
	"regroup/core/sim"
	"regroup/web/internal/browser"
	"regroup/web/internal/compare"
	"regroup/web/internal/narrate"
	"regroup/web/internal/scene"
)

// narrowestStage is the width, in pixels, that a variant's stage needs.
const narrowestStage = 360

// fitScale enlarges a picture for presenting only as far as leaves it a width to lay itself out in.
func fitScale(o *scene.Options, width float64) { o.Scale = min(o.Scale, max(1, o.Width/width)) }

// sideBySide shows each of a viewer's runs under its name, with lag on one scale, and their scores.
func (c *Root) sideBySide(v *viewer, names []string) node {
	histories, scores := make([]sim.History, len(names)), make([]compare.Score, len(names))
	var peak int64
	for i := range names {
		if g := v.groupIn(i); g != nil {
			histories[i] = v.player.Run(i).History(g.ID)
			scores[i] = compare.Measure(v.player.View(i), g, &histories[i])
			peak = max(peak, scene.PeakLag(&histories[i]))
		}
	}
	cards := el("div.variants", attr{"style", "--count:" + strconv.Itoa(len(names))})
	for i, name := range names {
		add(cards, v.variantCard(i, name, peak))
	}
	return el("div.stack.side-by-side", c.scoreboard(names, scores), cards)
}

func (v *viewer) variantCard(i int, name string, lagScale int64) node {
	c, p, id := v.root, v.player, strconv.Itoa(i)
	// A selection belongs to the variant that was clicked.
	canvas := func(selector, name string, paint func(*scene.Picture, *scene.Options), pointer func(*surface, browser.Pointer)) (node, *surface) {
		n, s := v.canvas(selector, name+id, func(picture *scene.Picture, o *scene.Options) {
			if i >= v.player.Len() {
				return // fewer variants have been loaded since the last render
			}
			if o.Compact, o.LagScale = true, lagScale; i != v.focus {
				o.Selected, o.Hovered = scene.Target{}, scene.Target{}
			}
			fitScale(o, narrowestStage)
			paint(picture, o)
		})
		s.pointer = func(s *surface, event browser.Pointer) {
			if event.Kind == browser.PointerDown && i != v.focus {
				v.focus, v.selection = i, nil
			}
			pointer(s, event)
		}
		return n, s
	}
	stage, surface := canvas("div.variant-stage", "stage", func(picture *scene.Picture, o *scene.Options) {
		for other := range v.player.Len() {
			o.LaneScale = max(o.LaneScale, scene.PeakLane(v.player.View(other)))
		}
		picture.Stage(v.player.View(i), o)
	}, v.point)
	o, height := c.options(surface), 0.0
	o.Compact, o.Group = true, v.groupName()
	for other := range p.Len() {
		height = max(height, scene.StageHeight(p.View(other), o))
	}
	chart, surface := canvas("div.variant-lag", "lag", func(picture *scene.Picture, o *scene.Options) {
		history := v.player.Run(i).History(o.Group)
		picture.LagChart(v.player.View(i), &history, v.player.Run(i).Scenario(), o)
	}, v.drag)
	surface.slow = true
	sentence := narrate.Now(c.text, p.Run(i), p.View(i), v.groupName())
	picture := func(label string) []any {
		return []any{attr{"role", "img"}, attr{"aria-label", c.T(label, "name", name)}}
	}
	return el("section.card.variant#variant-"+id,
		el("h3", name),
		el("p.banner.small."+string(sentence.Tone), sentence.Text),
		add(chart, picture("compare.lag-picture")...),
		add(add(stage, preferredHeight(height)), picture("compare.stage-picture")...),
		when(i == v.focus && v.selection != nil, v.inspectorIf(i == v.focus)),
	)
}

func (v *viewer) inspectorIf(shown bool) node {
	if !shown {
		return nil
	}
	return v.inspector()
}

// scoreColumn is a column of the scoreboard. Its heading is the message "compare.score." + name.
type scoreColumn struct {
	name   string
	better int // -1 if less is, 1 if more is, 0 if neither
	unit   scoreUnit
	value  func(*compare.Score) float64
}

type scoreUnit uint8

const (
	counted scoreUnit = iota
	timed
)

var scoreColumns = [...]scoreColumn{
	{"rebalances", -1, counted, func(s *compare.Score) float64 { return float64(s.Rebalances) }},
	{"paused", -1, timed, func(s *compare.Score) float64 { return float64(s.Paused) }},
	{"moved", -1, counted, func(s *compare.Score) float64 { return float64(s.Moved) }},
	{"peak", -1, counted, func(s *compare.Score) float64 { return float64(s.PeakLag) }},
	{"catch-up", -1, timed, func(s *compare.Score) float64 {
		if s.CatchUp == sim.None {
			return math.Inf(1)
		}
		return float64(s.CatchUp)
	}},
	{"throughput", 1, counted, func(s *compare.Score) float64 { return s.Throughput }},
	{"duplicates", -1, counted, func(s *compare.Score) float64 { return float64(s.Duplicates) }},
	{"skipped", -1, counted, func(s *compare.Score) float64 { return float64(s.Skipped) }},
	{"batches", 0, counted, func(s *compare.Score) float64 { return float64(s.Batches) }},
	{"mean-batch", 0, counted, func(s *compare.Score) float64 { return s.MeanBatch }},
}

func (c *Root) scoreboard(names []string, scores []compare.Score) node {
	head, rows := el("tr", el("th", attr{"scope", "col"}, c.T("compare.variant"))), make([]node, len(names))
	for i, name := range names {
		rows[i] = el("tr", el("th", attr{"scope", "row"}, name))
	}
	for _, column := range scoreColumns {
		key := "compare.score." + column.name
		add(head, el("th", attr{"scope", "col"}, attr{"title", c.T(key + ".about")}, c.T(key)))
		values := make([]float64, len(scores))
		for i := range scores {
			values[i] = column.value(&scores[i])
		}
		for i, value := range values {
			cell := el("td#score-"+column.name+"-"+strconv.Itoa(i), c.scoreText(column.unit, value))
			if isBest(value, values, column.better) {
				add(cell, attr{"class", "best"}, el("span.unseen", " "+c.T("compare.best")))
			}
			add(rows[i], cell)
		}
	}
	return el("section.card.scoreboard", el("div.scroll", attr{"tabindex", "0"}, attr{"role", "region"}, attr{"aria-label", c.T("compare.scoreboard")},
		el("table.data#scoreboard", el("thead", head), el("tbody", rows))))
}

// isBest reports whether a value leads its column, where the spread is wide enough to mean something.
func isBest(value float64, column []float64, better int) bool {
	least, most := slices.Min(column), slices.Max(column)
	return least < 0.95*most && (better < 0 && value == least || better > 0 && value == most)
}

func (c *Root) scoreText(unit scoreUnit, value float64) string {
	switch {
	case math.IsInf(value, 1):
		return c.T("compare.not-yet")
	case unit == timed:
		return c.text.Duration(scenario.Duration(value))
	}
	return c.text.Float(value)
}

// sharedControls is the clock and the actions of runs that are side by side.
func (v *viewer) sharedControls() node {
	c := v.root
	return el("section.card.time-card.shared-controls", attr{"aria-label", c.T("compare.controls")},
		el("div.time-head", when(!c.hidden["controls"], v.transport()), when(!c.hidden["actions"], v.memberBar())))
}
