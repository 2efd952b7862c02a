package scene

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"regroup/core/scenario"
	"regroup/core/sim"
	"regroup/web/internal/draw"
)

// The least heights of a member's card with one to four lines.
const (
	oneLineCard   = 17
	twoLineCard   = 38
	threeLineCard = 58
	fourLineCard  = 80
)

func (p *Picture) placeMembers() {
	b := &p.band
	column, n := b.memberColumn, float64(max(len(b.group.Members), 1))
	b.memberBoxes = resized(b.memberBoxes, len(b.group.Members))
	gap := math.Round(clamp(column.H/n/9, 3, 12))
	pitch := min((column.H+gap)/n, 90+gap)
	if b.memberGrid = len(b.memberBoxes) > mostMembers || pitch-gap < oneLineCard; b.memberGrid {
		placeGrid(b.memberBoxes, column, openedMember)
		return
	}
	spread := min((column.H+gap)/n, pitch+30)
	top := column.Y + (column.H-spread*(n-1)-(pitch-gap))/2
	for i := range b.memberBoxes {
		b.memberBoxes[i] = rect(column.X, math.Floor(top+spread*float64(i)), column.W, math.Floor(pitch-gap))
	}
}

func (p *Picture) drawMembers() {
	b := &p.band
	column := b.memberColumn
	top := column.Y
	switch {
	case b.group.ID == "":
		p.vacancy(rect(column.X, top, b.coordinator.Right()-column.X, column.H), p.t("stage.no-group"))
		return
	case len(b.memberBoxes) == 0:
		p.vacancy(column, p.t("stage.no-members"))
	default:
		top = b.memberBoxes[0].Y
	}
	p.heading(p.t("stage.group"), b.group.ID, pt(column.X, top-headingHeight+9), min(column.W+24, p.Width-column.X))
	if b.memberGrid {
		p.memberHeatMap()
		return
	}
	for i, box := range b.memberBoxes {
		p.member(box, i)
	}
}

func (p *Picture) member(r draw.Rect, index int) {
	g := p.band.group
	m, target := &g.Members[index], memberTarget(g, index)
	state, color := conditionOf(g, m), p.ink.Member(m.Slot)
	card := outlined(p.ink.Paper, color, 1.6)
	card.Dashed = m.Standing == "" || !Running(m)
	if state.severity == broken {
		card.Fill = p.ink.BadPanel
	} else if !Running(m) && m.Standing == "" {
		card.Stroke = color.Faded(0.45)
	}
	p.Box(r, min(corner, r.H/4), card)
	p.hit(target, r)

	inner := r.Inset(clamp(r.W/17, 6, 10), 0)
	status, statusFont := p.statusWords(m, state), p.statusFont(state)
	if r.H < twoLineCard {
		y := r.Center().Y
		room := inner.W - p.rings(pt(inner.Right(), y), min(r.H/2-3, 7), m, target, false)
		taken := p.nameplate(pt(inner.X, y), room, small, m) + 6
		if statusFont.Size = tiny; statusFont.Width(status) < room-taken {
			p.Text(status, pt(inner.X+taken, y), room-taken, statusFont)
		}
		return
	}
	lines, radius := 2.0, 7.5
	if r.H >= fourLineCard {
		lines, radius = 4, 11
	} else if r.H >= threeLineCard {
		lines, radius = 3, 9
	}
	top := radius + clamp(r.H/12, 4, 8)
	pitch := min((r.H-top-10.5)/(lines-1), 20)
	y := r.Y + top + (r.H-top-10.5-pitch*(lines-1))/2
	room := inner.W - p.rings(pt(inner.Right(), y), radius, m, target, lines == 4)
	p.nameplate(pt(inner.X, y), room, min(large, 9+lines*2), m)
	if lines == 4 {
		y += pitch
		p.snug(p.tags(m), pt(inner.X, y+1), room-6, regular(tiny+0.5, p.ink.Muted))
	}
	taken := p.snug(status, pt(inner.X, y+pitch+1), inner.W, statusFont)
	if left := m.BatchEnds - p.band.view.Now; lines > 2 && m.Activity == sim.Processing && left >= scenario.Second {
		words, font := p.t("stage.member.left", "in", left), regular(tiny+0.5, p.ink.Muted).Flush()
		if taken+6+font.Width(words) <= inner.W {
			p.Text(words, pt(inner.Right(), y+pitch+1), inner.W, font)
		}
	}
	if lines > 2 {
		p.memberDetail(rect(inner.X, y+2*pitch-7, inner.W, 14), m, target)
	} else if taken = max(taken+8, inner.W/2); p.readable(m) && inner.W-taken >= 24 {
		p.meter(rect(inner.X+taken, y+pitch-2, inner.W-taken, 6), ratio(m.BatchDone, m.BatchSize), color)
	}
}

// statusWords blurs polling and processing into one word when they alternate too fast to read.
func (p *Picture) statusWords(m *sim.MemberView, state condition) string {
	if state.severity == fine && !p.readable(m) {
		return p.t("stage.status.consuming")
	}
	return p.t(state.key)
}

func (p *Picture) statusFont(state condition) draw.Font {
	switch state.severity {
	case broken:
		return bold(small, p.ink.Bad)
	case waiting:
		return bold(small, p.ink.Warn)
	case stopped:
		return regular(small, p.ink.Muted)
	default:
		return regular(small, p.ink.Ink)
	}
}

// nameplate writes a member's badge, name and crown, and returns the width taken.
func (p *Picture) nameplate(at draw.Point, width, size float64, m *sim.MemberView) float64 {
	p.badge(pt(at.X+size*0.38, at.Y), size*0.38, m)
	font, crown := bold(size, p.ink.Ink), 0.0
	if !Running(m) {
		font.Color = p.ink.Muted
	}
	if m.Leader {
		crown = 17
	}
	taken := size + 2
	taken += p.snug(m.Name, pt(at.X+taken, at.Y), width-taken-crown, font)
	if m.Leader {
		p.crown(pt(at.X+taken+10, at.Y), p.ink.Member(m.Slot))
	}
	return taken + crown
}

func (p *Picture) tags(m *sim.MemberView) string {
	var held [3]string
	tags := held[:0]
	if m.Leader {
		tags = append(tags, p.t("stage.tag.leader"))
	}
	if serverSide(p.band.group) && m.Standing != "" && m.Epoch != sim.None {
		tags = append(tags, p.t("stage.tag.epoch", "n", m.Epoch))
	}
	if m.Outdated && Running(m) {
		tags = append(tags, p.t("stage.tag.outdated"))
	} else if m.Settings.InstanceID != "" {
		tags = append(tags, p.t("stage.tag.static"))
	}
	return strings.Join(tags, " · ")
}

// rings draws the session and poll timers leftwards from right, and returns the width taken.
func (p *Picture) rings(right draw.Point, radius float64, m *sim.MemberView, target Target, labelled bool) float64 {
	if !Running(m) && m.SessionLeft == sim.None {
		return 0
	}
	pitch := 2*radius + 6
	if labelled {
		pitch = 34
	}
	poll, session := pt(right.X-radius-1, right.Y), pt(right.X-radius-1-pitch, right.Y)
	pollLeft := max(m.PollLeft, 0)
	if !Running(m) {
		pollLeft = sim.None
	}
	silent := m.SessionTimeout-m.SessionLeft > 2*m.Settings.HeartbeatInterval && m.SessionLeft < m.SessionTimeout*4/5
	p.ring(session, radius, m.SessionLeft, m.SessionTimeout, silent || !Running(m), m, target.as(SessionRing))
	p.ring(poll, radius, pollLeft, m.Settings.MaxPollInterval, pollLeft < m.Settings.MaxPollInterval*19/20, m, target.as(PollRing))
	if labelled {
		font := regular(tiny-0.5, p.ink.Muted).Centered()
		p.Text(p.t("stage.ring.session"), pt(session.X, right.Y+radius+9), 42, font)
		p.Text(p.t("stage.ring.poll"), pt(poll.X, right.Y+radius+9), 25, font)
	}
	return pitch + 2*radius + 6
}

// ring draws one timer. While it runs down in earnest it shows the seconds left.
func (p *Picture) ring(at draw.Point, radius float64, left, whole sim.Time, counting bool, m *sim.MemberView, target Target) {
	width, color, share := radius*0.28, p.ink.Member(m.Slot), ratio(left, whole)
	p.Circle(at, radius, draw.Stroked(p.ink.Line, width))
	p.hit(target, rect(at.X, at.Y, 0, 0).Inset(-radius-1, -radius-1))
	if left == sim.None {
		return
	}
	if share < 0.25 {
		color = p.ink.Bad
	}
	p.Arc(at, radius, share, draw.Stroked(color, width))
	seconds := int64((left + scenario.Second - 1) / scenario.Second)
	switch {
	case counting && radius >= 9 && seconds < 100:
		p.Text(strconv.FormatInt(seconds, 10), at, 2*radius, bold(radius*0.9, color).Centered())
	case counting && radius >= 11 && seconds < 1000:
		p.Text(strconv.FormatInt(seconds, 10), at, 2*radius, bold(8.5, color).Centered())
	case radius >= 7 && radius < 11 && target.Kind == SessionRing:
		p.Text("S", at, 2*radius, bold(radius, p.ink.Muted).Centered())
	case radius >= 7 && radius < 11:
		p.Text("P", at, 2*radius, bold(radius, p.ink.Muted).Centered())
	}
}

// memberDetail fills a card's last line with whatever matters most.
func (p *Picture) memberDetail(r draw.Rect, m *sim.MemberView, target Target) {
	now, color := p.band.view.Now, p.ink.Member(m.Slot)
	line, font := "", regular(tiny+0.5, p.ink.Muted)
	progress := func(label string, done, whole int64) {
		taken := p.Text(label, pt(r.Right(), r.Center().Y), r.W*0.7, font.Flush())
		p.meter(rect(r.X, r.Y+4, r.W-max(taken, r.W*0.42)-6, 7), ratio(done, whole), color)
	}
	switch {
	case m.Life == sim.Failed:
		line = m.Error
	case m.StartsAt != sim.None && !m.Ghost:
		line = p.t("stage.member.starts", "in", m.StartsAt-now)
	case !Running(m) && m.SessionLeft != sim.None:
		line = p.t("stage.member.expires", "in", m.SessionLeft)
	case !Running(m):
	case m.StalledUntil != sim.None || m.IsolatedUntil != sim.None:
		line = p.t("stage.member.recovers", "in", max(m.StalledUntil, m.IsolatedUntil)-now)
	case serverSide(p.band.group) && m.Standing != "" && !slices.Equal(m.Held, m.Target):
		line, font = p.partitionList(m.Held)+" → "+p.partitionList(m.Target), bold(tiny+0.5, p.ink.Warn)
	case m.Queued > 0:
		progress(p.t("stage.member.queued", "n", m.Queued), m.Queued, int64(m.Settings.Async.Queue))
	case p.readable(m):
		progress(p.t("stage.fraction", "done", m.BatchDone, "of", m.BatchSize), m.BatchDone, m.BatchSize)
	case len(m.Held) == 0:
		line = p.t("stage.member.empty")
	default:
		line, font = p.partitionList(m.Held), bold(tiny+0.5, color)
	}
	p.snug(line, pt(r.X, r.Center().Y), r.W, font)
	p.hit(target.as(Batch), r.Inset(-4, 0))
}

// partitionList names a few partitions of one topic, and counts any others.
func (p *Picture) partitionList(list []sim.Partition) string {
	if len(list) == 0 {
		return p.t("stage.member.none")
	}
	if len(list) > 6 || len(p.band.topics) > 1 {
		return p.t("stage.partitions", "n", len(list))
	}
	var held [48]byte
	names := held[:0]
	for _, partition := range list {
		names = strconv.AppendInt(append(names, " P"...), int64(partition.Index), 10)
	}
	return string(names[1:])
}
