package scene

import (
	"math"
	"slices"

	"regroup/core/sim"
	"regroup/web/internal/draw"
)

const (
	wideFrom = 580 // narrower than this, producers go above the lanes and the coordinator below

	headingHeight = 22
	bandGap       = 14
	stripGap      = 8
	producerStrip = 72
	mostStrips    = 3
	// A column becomes a heat map when it has more rows than these, or no room for them.
	mostLanes, mostMembers = 36, 18
)

// Stage draws producers, partitions, members and coordinators, from left to right as records flow.
func (p *Picture) Stage(v *sim.View, o *Options) {
	room := p.begin(o)
	groups, b := shownGroups(v, o), &p.band
	if height := tilesHeight(v, o, room.W); height > 0 {
		p.groupTiles(v, room)
		room.Y, room.H = room.Y+height, room.H-height
	}
	legend := legendHeight(room.W, groups, o)
	if room.H < 180+legend {
		legend = 0
	}
	wanted, peak := 0.0, o.LaneScale
	for i := range groups {
		b.gather(v, groups, i, room.W)
		wanted += b.height(o)
		peak = max(peak, peakLane(b.lanes))
	}
	available := room.H - legend - bandGap*float64(len(groups)-1)
	y, cells := room.Y, false
	for i := range groups {
		b.gather(v, groups, i, room.W)
		height := available * b.height(o) / wanted
		p.drawBand(rect(room.X, y, room.W, height), peak)
		cells = cells || !b.laneGrid
		if y += height + bandGap; i < len(groups)-1 {
			p.rule(room.X, y-bandGap/2, room.W)
		}
	}
	if legend > 0 {
		p.legend(rect(room.X, room.Bottom()-legend, room.W, legend), cells)
	}
	p.finish()
}

// PeakLane returns the greatest lag of any partition in a view.
func PeakLane(v *sim.View) int64 {
	var peak int64
	for i := range v.Groups {
		peak = max(peak, peakLane(v.Groups[i].Lanes))
	}
	return peak
}

// StageHeight returns the height at which the stage looks best at o.Width, in CSS pixels.
func StageHeight(v *sim.View, o *Options) float64 {
	var b band
	width := o.Width/o.scale() - 2*margin
	groups := shownGroups(v, o)
	height := 2*margin + tilesHeight(v, o, width) + legendHeight(width, groups, o) - bandGap
	for i := range groups {
		b.gather(v, groups, i, width)
		height += b.height(o) + bandGap
	}
	return math.Ceil(height * o.scale())
}

func (p *Picture) drawBand(r draw.Rect, peak int64) {
	b := &p.band
	if r.H < 90 || r.W < 200 {
		p.bandSummary(r)
		return
	}
	b.producerBoxes = resized(b.producerBoxes, len(b.producers))
	if b.wide {
		p.arrangeWide(r)
	} else {
		p.arrangeNarrow(r)
	}
	p.placeLanes()
	p.placeMembers()
	p.placeSeats()
	p.wires()
	for i, box := range b.producerBoxes {
		if box.H > 0 {
			p.producer(box, b.producers[i])
		}
	}
	p.drawLanes(peak)
	p.drawMembers()
	p.records()
	if b.group.ID != "" {
		p.coordinator(b.coordinator)
		p.messages()
	}
}

// bandSummary stands in for a band that has no room.
func (p *Picture) bandSummary(r draw.Rect) {
	g := p.band.group
	if r.H >= small && g.ID != "" {
		line := p.t("stage.summary", "group", g.ID, "state", string(g.State), "lag", g.Totals.Backlog)
		p.Text(line, pt(r.X, r.Center().Y), r.W, medium(small, p.ink.Ink))
		p.hit(Target{Kind: Coordinator, Group: g.ID}, r)
	}
}

func (p *Picture) arrangeWide(r draw.Rect) {
	b := &p.band
	roomy := clamp((r.W-wideFrom)/320, 0, 1.4)
	width := func(least, more float64) float64 { return math.Round(least + more*roomy) }
	top, height := r.Y+headingHeight, r.H-headingHeight
	producers := rect(r.X, top, width(88, 18), height)
	b.coordinator = rect(r.Right()-width(106, 20), top, width(106, 20), height)
	seats := float64(max(len(b.group.Members), 2)) * (tallSeat + 6)
	if len(b.group.Members) > mostMembers {
		seats = 3 * (tallSeat - 6)
	}
	b.coordinator = b.coordinator.Inset(0, math.Floor(max(height-coordinatorHead-8-seats, 0)/2))
	b.memberColumn = rect(b.coordinator.X-width(26, 74)-width(148, 30), top, width(148, 30), height)
	left := producers.Right() + width(18, 24)
	if len(b.view.Producers) == 0 {
		left = r.X
	}
	b.laneColumn = rect(left, top, b.memberColumn.X-width(24, 28)-left, height)

	shown := min(len(b.producers), int((height+stripGap)/58))
	if shown == 0 {
		return
	}
	pitch := (height + stripGap) / float64(shown)
	for i := range shown {
		tall := min(pitch-stripGap, producerHeight(b.producers[i]))
		b.producerBoxes[i] = rect(r.X, math.Round(top+pitch*float64(i)+(pitch-stripGap-tall)/2), producers.W, tall)
	}
	title := p.t("stage.producers", "n", len(b.producers))
	if shown < len(b.producers) {
		title = p.t("stage.some-producers", "n", shown, "of", len(b.producers))
	}
	p.heading(title, "", pt(r.X, b.producerBoxes[0].Y-headingHeight+9), producers.W+12)
}

func (p *Picture) arrangeNarrow(r draw.Rect) {
	b := &p.band
	strip := min(coordinatorStrip(p.o), max(r.H/5, 28))
	b.coordinator = rect(r.X, r.Bottom()-strip, r.W, strip)
	top := r.Y
	for i := range min(len(b.producers), mostStrips) {
		if b.coordinator.Y-top < producerStrip+140 {
			break
		}
		b.producerBoxes[i] = rect(r.X, top, r.W, producerStrip)
		top += producerStrip + stripGap
	}
	const inlet, rail = 10, 10 // room for the wires from the producer, and to the coordinator
	top += headingHeight
	height := b.coordinator.Y - stripGap - top
	members := math.Round(clamp(r.W*0.42, 90, 190))
	b.memberColumn = rect(r.Right()-rail-members, top, members, height)
	b.laneColumn = rect(r.X+inlet, top, b.memberColumn.X-math.Round(r.W*0.065)-r.X-inlet, height)
}

// heading writes a column's title and the name of what is in it, and returns the width taken.
func (p *Picture) heading(title, name string, at draw.Point, width float64) float64 {
	taken := p.Text(title, at, width, bold(tiny+0.5, p.ink.Muted)) + 4
	return taken + p.Text(name, pt(at.X+taken, at.Y), width-taken, bold(small, p.ink.Ink))
}

// resized returns n zero values in the memory of s.
func resized[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}
