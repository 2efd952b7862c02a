package scene

import (
	"slices"
	"strings"

	"regroup/core/sim"
	"regroup/web/internal/draw"
)

const (
	tallSeat  = 40 // a name, and under it the request that is held
	shortSeat = 18
)

// tally counts the members that the coordinator knows, and those that it is not waiting for.
func tally(g *sim.GroupView) (ready, known int) {
	for i := range g.Members {
		if standing := g.Members[i].Standing; standing != "" {
			known++
			if !holdsUp(standing) {
				ready++
			}
		}
	}
	return ready, known
}

func holdsUp(s sim.Standing) bool {
	return s == sim.Awaited || s == sim.AwaitingSync || s == sim.Unrevoked || s == sim.Unreleased || s == sim.Behind
}

func unsettled(g *sim.GroupView) bool { return g.State != sim.Stable && g.State != sim.Empty }

func (p *Picture) coordinator(r draw.Rect) {
	b, g := &p.band, p.band.group
	ground, stateColor := outlined(p.ink.Panel, p.ink.Line, 1), p.ink.Good
	if unsettled(g) {
		ground, stateColor = outlined(p.ink.WarnPanel, p.ink.WarnLine, 1.5), p.ink.Warn
	} else if g.State == sim.Empty {
		stateColor = p.ink.Muted
	}
	target := Target{Kind: Coordinator, Group: g.ID}
	p.Box(r, corner, ground)
	p.hit(target, r)
	if !b.wide {
		p.coordinatorRow(r, stateColor, target)
		return
	}
	inner, x := r.Inset(8, 0), r.Center().X
	p.snug(p.t("stage.coordinator"), pt(x, r.Y+16), inner.W, bold(normal, p.ink.Ink).Centered())
	// The state keeps Kafka's name, on two lines if it has two words.
	if first, found := strings.CutSuffix(string(g.State), "Rebalance"); found {
		p.twoLines(first+" Rebalance", pt(x, r.Y+35), 80, bold(small+0.5, stateColor).Centered())
	} else {
		p.snug(string(g.State), pt(x, r.Y+42), inner.W, bold(normal, stateColor).Centered())
	}
	if r.H < coordinatorHead {
		return
	}
	note := regular(tiny+0.5, p.ink.Muted).Centered()
	p.snug(p.generation(), pt(x, r.Y+68), inner.W, note)
	p.snug(p.underGeneration(), pt(x, r.Y+82), inner.W+6, note)
	p.hit(target.as(Generation), rect(inner.X, r.Y+60, inner.W, 30))
	p.rule(inner.X, r.Y+94, inner.W)
	p.barrier(rect(inner.X, r.Y+99, inner.W, 26), target)
	for i, seat := range b.seats {
		if seat.Y > r.Y+coordinatorHead {
			p.seat(rect(inner.X, seat.Y-b.seatHeight/2, inner.W, b.seatHeight), i)
		}
	}
}

// coordinatorHead is the height of what stands above the seats.
const coordinatorHead = 130

func (p *Picture) coordinatorRow(r draw.Rect, stateColor draw.Color, target Target) {
	g, inner := p.band.group, r.Inset(9, 0)
	lines := clamp(float64(int(r.H/21)), 1, 3)
	y := r.Center().Y - 9.5*(lines-1)
	taken := p.Text(p.generation(), pt(inner.Right(), y), inner.W/3, regular(tiny+0.5, p.ink.Muted).Flush())
	p.hit(target.as(Generation), rect(inner.Right()-taken, y-7, taken, 14))
	x := inner.X + p.Text(p.t("stage.coordinator"), pt(inner.X, y), inner.W/3, bold(small, p.ink.Ink)) + 5
	p.snug(string(g.State), pt(x, y), inner.Right()-taken-4-x, bold(small, stateColor))
	if lines == 1 {
		return
	}
	y += 19
	p.snug(p.barrierWords(), pt(inner.X, y), inner.W*0.48, medium(tiny+0.5, p.ink.Ink))
	p.gate(rect(inner.Center().X, y-4, inner.W/2, 8))
	p.hit(target.as(Barrier), rect(inner.X-4, y-8, inner.W+8, 16))
	if lines == 3 {
		p.awaitedLine(rect(inner.X, y+12, inner.W, 14))
	}
}

// awaitedLine names whom the coordinator waits for, where there is no room for seats.
func (p *Picture) awaitedLine(r draw.Rect) {
	g, x := p.band.group, r.X
	for i := range g.Members {
		if m := &g.Members[i]; holdsUp(m.Standing) && r.Right()-x > 100 {
			p.badge(pt(x+4, r.Center().Y), 4, m)
			words := m.Name + " " + p.t("stage.standing."+string(m.Standing))
			x += 22 + p.Text(words, pt(x+12, r.Center().Y), r.Right()-x-12, bold(tiny+0.5, p.ink.Warn))
		}
	}
	if x == r.X {
		words := p.underGeneration()
		if words != "" && words == g.Assignor {
			words = p.t("stage.assignor", "name", words)
		}
		p.Text(words, pt(x, r.Center().Y), r.W, regular(tiny+0.5, p.ink.Muted))
	}
}

func (p *Picture) generation() string {
	if serverSide(p.band.group) {
		return p.t("stage.group-epoch", "n", p.band.group.Generation)
	}
	return p.t("stage.generation", "n", p.band.group.Generation)
}

func (p *Picture) underGeneration() string {
	g := p.band.group
	switch {
	case serverSide(g):
		return p.t("stage.assignment-epoch", "n", g.AssignmentEpoch)
	case g.InitialDelayEnds != sim.None:
		return p.t("stage.initial-delay", "in", g.InitialDelayEnds-p.band.view.Now)
	}
	return g.Assignor
}

func (p *Picture) barrierWords() string {
	g := p.band.group
	ready, known := tally(g)
	switch {
	case !unsettled(g):
		return p.t("stage.members", "n", known)
	case serverSide(g):
		return p.t("stage.barrier.target", "done", ready, "of", known)
	case g.State == sim.CompletingRebalance:
		return p.t("stage.barrier.synced", "done", ready, "of", known)
	}
	return p.t("stage.barrier.joined", "done", ready, "of", known)
}

func (p *Picture) barrier(r draw.Rect, target Target) {
	p.snug(p.barrierWords(), pt(r.Center().X, r.Y+7), r.W+4, medium(tiny+0.5, p.ink.Ink).Centered())
	p.gate(rect(r.X, r.Y+17, r.W, 8))
	p.hit(target.as(Barrier), r.Inset(-3, -2))
}

// gate has a segment for each member, which is hollow while the coordinator waits for it.
func (p *Picture) gate(r draw.Rect) {
	g := p.band.group
	ready, known := tally(g)
	if known == 0 || r.W/float64(known) < 6 {
		p.meter(r, ratio(int64(ready), int64(known)), p.ink.Waiting)
		return
	}
	pitch := (r.W + 2) / float64(known)
	segment := rect(r.X, r.Y, pitch-2, r.H)
	for i := range g.Members {
		m := &g.Members[i]
		if m.Standing == "" {
			continue
		}
		if color := p.ink.Member(m.Slot); holdsUp(m.Standing) {
			p.Box(segment.Inset(0.6, 0.6), 2, outlined(p.ink.Paper, color, 1.2))
		} else {
			p.Box(segment, 2, draw.Filled(color))
		}
		segment.X += pitch
	}
}

// placeSeats gives each member a place in the coordinator's list. If they cannot all have one,
// those who are waited for do, and the others share the barrier.
func (p *Picture) placeSeats() {
	b, r := &p.band, p.band.coordinator
	members := b.group.Members
	b.seats = resized(b.seats, len(members))
	room := r.H - coordinatorHead - 6
	b.seatHeight = clamp(room/float64(max(len(members), 1)), shortSeat, tallSeat+10)
	everyone := float64(len(members))*shortSeat <= room
	if !everyone {
		b.seatHeight = tallSeat - 6
	}
	y := r.Y + coordinatorHead + 2
	for i := range members {
		switch {
		case !b.wide:
			// Side by side, so that answers which leave together can all be read.
			pitch := min((r.W-90)/float64(max(len(members)-1, 1)), 88)
			b.seats[i] = pt(r.Right()-50-pitch*float64(len(members)-1-i), r.Center().Y)
		case (everyone || holdsUp(members[i].Standing)) && y+b.seatHeight <= r.Bottom():
			b.seats[i] = pt(r.Center().X, y+b.seatHeight/2)
			y += b.seatHeight
		default:
			b.seats[i] = pt(r.Center().X, r.Y+min(coordinatorHead-10, r.H/2))
		}
	}
}

// heldAPI names the request that the coordinator holds for a member of some standing, if any.
func heldAPI(s sim.Standing) string {
	switch s {
	case sim.AtBarrier:
		return "JoinGroup"
	case sim.Synced:
		return "SyncGroup"
	default:
		return ""
	}
}

// seat shows how the coordinator has one member, and the request of its that is being held.
func (p *Picture) seat(r draw.Rect, index int) {
	m, y := &p.band.group.Members[index], r.Center().Y
	if m.Standing == "" {
		return
	}
	color, font := p.ink.Member(m.Slot), regular(tiny+0.5, p.ink.Muted)
	if holdsUp(m.Standing) {
		font = bold(tiny+0.5, p.ink.Warn)
	}
	tall := r.H >= tallSeat-6
	if tall {
		y -= 8
	}
	dot := draw.Filled(color)
	if holdsUp(m.Standing) {
		dot = draw.Stroked(color, 1.8)
	}
	p.Circle(pt(r.X+5, y), 4.2, dot)
	nameRoom := r.W * 0.4
	if tall {
		nameRoom = r.W - 30
	}
	x := r.X + 14 + p.Text(m.Name, pt(r.X+14, y), nameRoom, bold(small, p.ink.Ink)) + 4
	if tall {
		if m.Leader {
			p.crown(pt(x+6, y), color)
		}
		x, y = r.X+14, y+16
	}
	held := heldAPI(m.Standing)
	if width := pillWidth(held); held != "" && x+width <= r.Right()+4 {
		box := rect(x, y-8, width, 16)
		p.Box(box, 8, draw.Filled(color))
		p.Text(held, box.Center(), width, bold(tiny, p.ink.Paper).Centered())
		p.hit(Target{Kind: Message, Group: p.band.group.ID, Name: held, ID: m.HeldRequest}, box)
		return
	}
	if tall && slices.ContainsFunc(p.band.group.InFlight, func(f sim.Message) bool { return f.Member == m.Name && !f.Routine }) {
		return // its message sets out from this line, or lands on it
	}
	words := p.t("stage.standing." + string(m.Standing))
	if m.Standing == sim.InGroup {
		words = p.partitionList(m.Assigned)
	}
	p.snug(words, pt(x, y), r.Right()+3-x, font)
}
