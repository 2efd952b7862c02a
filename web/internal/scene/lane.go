package scene

import (
	"math"

	"regroup/core/scenario"
	"regroup/core/sim"
	"regroup/web/internal/draw"
)

const (
	leastLanePitch = 15
	twoLineLane    = 36 // the least height with a line of text under the cells
)

func (p *Picture) placeLanes() {
	b := &p.band
	column := b.laneColumn
	b.laneBoxes = resized(b.laneBoxes, len(b.lanes))
	headings := headingHeight * float64(len(b.topics)-1)
	pitch := min((column.H-headings+4)/float64(max(len(b.lanes), 1)), 76)
	if b.laneGrid = len(b.lanes) > mostLanes || pitch < leastLanePitch; b.laneGrid {
		placeGrid(b.laneBoxes, column, openedLane)
		return
	}
	gap := math.Round(clamp(pitch/7, 2, 9))
	pitch = min((column.H-headings+gap)/float64(max(len(b.lanes), 1)), 76)
	y := column.Y + (column.H-headings+gap-pitch*float64(len(b.lanes)))/2
	for _, topic := range b.topics {
		for i := range topic.count {
			b.laneBoxes[topic.first+i] = rect(column.X, math.Floor(y), column.W, math.Floor(pitch-gap))
			y += pitch
		}
		y += headingHeight
	}
}

func (p *Picture) drawLanes(peak int64) {
	b := &p.band
	if b.laneGrid {
		p.laneHeatMap(peak)
		return
	}
	for _, topic := range b.topics {
		first := b.laneBoxes[topic.first]
		y := first.Y - headingHeight + 9
		lag := p.Text(p.t("stage.lag"), pt(first.Right()-9, y), 40, bold(tiny+0.5, p.ink.Muted).Flush())
		p.heading(p.t("stage.topic"), topic.name, pt(first.X, y), first.W-lag-16)
	}
	for i, box := range b.laneBoxes {
		p.lane(box, i, peak)
	}
}

func (p *Picture) lane(r draw.Rect, index int, peak int64) {
	b := &p.band
	l, target := &b.lanes[index], laneTarget(b.group.ID, b.lanes[index].Partition)
	ground := outlined(p.ink.Panel, p.ink.Line, 1)
	if l.PausedSince != sim.None {
		ground = outlined(p.ink.WarnPanel, p.ink.WarnLine, 1)
	}
	p.Box(r, min(corner, r.H/4), ground)
	p.hit(target, r)

	size, pad, tall, y := float64(normal), 9.0, clamp(r.H-8, 6, 16), r.Center().Y
	if r.H < 24 || r.W < 200 {
		size, pad = small, 6
	}
	if r.H >= twoLineLane {
		tall = clamp(r.H-26, 12, 20)
		y -= 7.5
	}
	nameWidth := size * (1.75 + 0.62*math.Floor(math.Log10(float64(max(len(b.lanes)-1, 1)))))
	lagWidth := size * 3.3
	p.snug(partitionName(l.Index), pt(r.X+pad, y), nameWidth, bold(size, p.ink.Ink))
	track := rect(r.X+pad+nameWidth+3, math.Round(y-tall/2), r.W-2*pad-nameWidth-lagWidth-6, tall)
	if r.H < twoLineLane && l.PausedSince != sim.None {
		p.Hatch(rect(track.Right()-7, track.Y, 9, track.H), p.ink.WarnPanel, p.ink.Warn)
	}
	if r.H < twoLineLane {
		track.W -= 9
	}
	p.cells(track, l, target, peak)

	lag, font := "–", bold(size+1, p.ink.Ink)
	switch {
	case l.Lag == sim.None && l.Backlog > 0: // with no commit Kafka shows no lag, though records wait
		lag, font = "("+p.count(l.Backlog)+")", regular(size, p.ink.Muted)
	case l.Lag != sim.None:
		lag = p.count(l.Lag)
		if l.Lag == peak && p.alarming(l) {
			font.Color = p.ink.Bad
		}
	}
	p.snug(lag, pt(r.Right()-pad, y), lagWidth, font.Flush())
	p.hit(target.as(Lag), rect(r.Right()-pad-lagWidth, y-tall/2, lagWidth+2, tall))
	if r.H >= twoLineLane {
		left := track.X
		if r.W < 240 {
			left = r.X + pad
		}
		p.laneCaption(rect(left, track.Bottom()+4, r.Right()-pad-left, 14), index, target)
	}
}

// alarming reports whether a lane's lag is more than commits that are not yet due explain.
func (p *Picture) alarming(l *sim.Lane) bool {
	if l.Holder == sim.None {
		return l.Lag > 0
	}
	return l.PositionLag > int64(p.band.group.Members[l.Holder].Settings.MaxPollRecords)
}

// cells draws the end of a partition's log, oldest on the left.
func (p *Picture) cells(r draw.Rect, l *sim.Lane, target Target, peak int64) {
	if r.W < 20 {
		return
	}
	slots := int64(clamp(r.W/11, 8, 32))
	p.chooseCell(peak, slots)
	color := p.ink.Waiting
	if l.Holder != sim.None {
		color = p.ink.Member(p.band.group.Members[l.Holder].Slot)
	}
	start := l.End - max(l.Backlog, 0)
	position := min(max(l.Position, start), l.End)
	handled := min(max(l.Handled, start), position)
	cellsFor := func(records int64) int64 { return (records + p.perCell - 1) / p.perCell }
	toHandled, toPosition, toEnd := cellsFor(handled-start), cellsFor(position-start), cellsFor(l.End-start)
	done := max(min(cellsFor(start), slots-toEnd), 0)

	pitch := r.W / float64(slots)
	for i := range slots {
		cell := rect(r.X+pitch*float64(i), r.Y, pitch*0.76, r.H)
		switch past := i - done; {
		case past < 0:
			p.Box(cell.Inset(0, r.H/8), 2, draw.Filled(p.ink.Done))
		case past < toHandled:
			p.Box(cell, 2, draw.Filled(color))
		case past < toPosition:
			p.Box(cell.Inset(0.6, 0.6), 2, outlined(color.Faded(0.2), color, 1.2))
		case past < toEnd:
			p.Box(cell, 2, draw.Filled(p.ink.Waiting))
		default:
			p.Box(cell.Inset(0.5, r.H/8+0.5), 2, outlined(p.ink.Paper.Faded(0.7), p.ink.Line.Faded(0.8), 1))
		}
	}
	if l.Committed != sim.None {
		over := min(3, r.H/5)
		mark := rect(r.X+pitch*(float64(done)-0.12)-0.9, r.Y-over, 1.8, r.H+2*over)
		p.Box(mark, 0, draw.Filled(p.ink.Ink))
		p.hit(target.as(Committed), mark.Inset(-2, 0))
	}
}

// chooseCell picks how many records a cell stands for. It grows at once and shrinks reluctantly, so
// that the sawtooth of commits does not make the lanes flicker between two scales.
func (p *Picture) chooseCell(peak, slots int64) {
	needed, now := roundUp((peak+slots-2)/(slots-1)), p.band.view.Now
	if needed >= p.perCell || p.band.view != p.perCellOf || now < p.perCellAt || now-p.perCellAt > 12*scenario.Second {
		p.perCell, p.perCellAt, p.perCellOf = needed, now, p.band.view
	}
}

func (p *Picture) laneCaption(r draw.Rect, index int, target Target) {
	l, y := &p.band.lanes[index], r.Center().Y
	if l.Duplicates > 0 || l.Skipped > 0 {
		note := p.t("stage.lane.duplicates", "n", p.count(l.Duplicates))
		if l.Duplicates == 0 {
			note = p.t("stage.lane.skipped", "n", p.count(l.Skipped))
		}
		if font := medium(tiny, p.ink.Bad).Flush(); font.Width(note) < r.W*0.55 {
			taken := p.Text(note, pt(r.Right(), y), r.W, font)
			p.hit(target.as(Duplicates), rect(r.Right()-taken, r.Y, taken, r.H))
			r.W -= taken + 6
		}
	}
	caption, brief, color := p.laneWords(index)
	font := bold(tiny+0.5, color)
	if font.Width(caption) > r.W {
		caption = brief
	}
	p.snug(caption, pt(r.X, y), r.W, font)
}

// laneWords says who reads a lane, at length and briefly.
func (p *Picture) laneWords(index int) (caption, brief string, color draw.Color) {
	b := &p.band
	l, members := &b.lanes[index], b.group.Members
	switch {
	case index >= len(b.group.Lanes):
		caption = p.t("stage.lane.unread")
		return caption, caption, p.ink.Muted
	case l.Holder != sim.None:
		holder := &members[l.Holder]
		caption = holder.Name
		switch {
		case l.Target != sim.None && l.Target != l.Holder:
			caption = p.t("stage.lane.moving", "who", holder.Name, "to", members[l.Target].Name)
		case Evicted(holder):
			caption = p.t("stage.lane.evicted", "who", holder.Name)
		case holder.Activity == sim.Stalled:
			caption = p.t("stage.lane.stalled", "who", holder.Name)
		case holder.IsolatedUntil != sim.None:
			caption = p.t("stage.lane.isolated", "who", holder.Name)
		case l.Handled < l.Position && p.readable(holder):
			caption = p.t("stage.lane.processing", "who", holder.Name)
		}
		return caption, holder.Name, p.ink.Member(holder.Slot)
	case l.PausedSince == sim.None && b.group.NoticesGrowthAt != sim.None:
		return p.t("stage.lane.unnoticed"), p.t("stage.lane.unowned"), p.ink.Warn
	case l.PausedSince == sim.None:
		caption = p.t("stage.lane.unowned")
		return caption, caption, p.ink.Muted
	}
	brief = p.t("stage.lane.paused", "for", b.view.Now-l.PausedSince)
	why := p.t("stage.lane.unowned")
	if l.Owner != sim.None && !Running(&members[l.Owner]) {
		why = p.t("stage.lane.gone", "who", members[l.Owner].Name)
	} else if l.Target != sim.None {
		why = p.t("stage.lane.meant", "who", members[l.Target].Name)
	}
	return brief + " · " + why, brief, p.ink.Warn
}

// readable reports whether a member's batch lasts long enough on screen to be followed.
func (p *Picture) readable(m *sim.MemberView) bool {
	if m.BatchSize == 0 {
		return false
	}
	glance := p.realTime(0.4)
	whole := sim.Time(m.BatchSize) * m.Settings.Processing
	return whole >= glance || m.Activity == sim.Stalled || m.BatchEnds-p.band.view.Now >= glance
}
