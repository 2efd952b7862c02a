package scene

import (
	"math"

	"regroup/core/scenario"
	"regroup/core/sim"
	"regroup/web/internal/draw"
)

const (
	hopSeconds  = 0.55 // of real time, for a record to cross a wire
	dotsOnAWire = 3
)

// inlet returns the wire from a producer to a lane.
func (b *band) inlet(producer, lane int) draw.Bezier {
	from, to := b.producerBoxes[producer], pt(b.laneColumn.X, b.laneBoxes[lane].Center().Y)
	if b.wide {
		return draw.Swoop(pt(from.Right(), clamp(from.Center().Y+(to.Y-from.Center().Y)/8, from.Y+8, from.Bottom()-8)), to)
	}
	x := from.X + 2
	return draw.Bezier{pt(x+4, from.Bottom()), pt(x-3, to.Y), pt(x-3, to.Y), to}
}

// outlet returns the wire from a lane to a member.
func (b *band) outlet(lane, member int) draw.Bezier {
	from, to := pt(b.laneColumn.Right(), b.laneBoxes[lane].Center().Y), b.memberBoxes[member]
	fan := clamp((from.Y-to.Center().Y)/7, -to.H/3, to.H/3)
	return draw.Swoop(from, pt(b.memberColumn.X, to.Center().Y+fan))
}

// line returns the wire from a member to the coordinator.
func (b *band) line(member int) draw.Bezier {
	from := pt(b.memberColumn.Right(), b.memberBoxes[member].Center().Y)
	if b.wide {
		return draw.Swoop(from, pt(b.coordinator.X, b.seats[member].Y))
	}
	x := b.coordinator.Right()
	return draw.Bezier{from, pt(x+1, from.Y), pt(x+1, from.Y), pt(x-5, b.coordinator.Y)}
}

// wires draws who writes to, reads and belongs to what.
func (p *Picture) wires() {
	b := &p.band
	if !b.laneGrid {
		p.inlets()
	}
	if b.memberGrid {
		return
	}
	if !b.laneGrid {
		p.outlets()
	}
	for i := range b.group.Members {
		m, wire := &b.group.Members[i], b.line(i)
		cut := m.IsolatedUntil != sim.None || m.Standing != "" && !Running(m)
		if m.Standing != "" || Running(m) && !Evicted(m) {
			p.Curve(dashed(p.ink.Member(m.Slot).Faded(0.7), 1.2), wire)
		}
		if cut {
			at := wire.At(0.5)
			p.Circle(at, 5.5, draw.Filled(p.ink.Paper))
			p.cross(at, 3.5, p.ink.Bad)
		}
	}
}

func (p *Picture) inlets() {
	b := &p.band
	for i, producer := range b.producers {
		span := b.topic(producer.Settings.Topic)
		for lane := span.first; lane < span.first+span.count && b.producerBoxes[i].H > 0; lane++ {
			switch index := b.lanes[lane].Index; {
			case index == producer.Sticky && sticks(producer):
				p.Curve(draw.Stroked(p.ink.Ink, 1.5), b.inlet(i, lane))
			case index < producer.KnownPartitions:
				p.Curve(draw.Stroked(p.ink.Line, 1.2), b.inlet(i, lane))
			}
		}
	}
}

func (p *Picture) outlets() {
	b, members := &p.band, p.band.group.Members
	for i := range b.lanes {
		l := &b.lanes[i]
		if l.Target != sim.None && l.Target != l.Holder {
			p.Curve(dashed(p.ink.Member(members[l.Target].Slot), 1.3), b.outlet(i, l.Target))
		}
		if l.Owner != sim.None && l.Owner != l.Holder && !Running(&members[l.Owner]) {
			p.Curve(dashed(p.ink.Member(members[l.Owner].Slot).Faded(0.6), 1.3), b.outlet(i, l.Owner))
		}
		if l.Holder != sim.None && !Evicted(&members[l.Holder]) {
			p.Curve(draw.Stroked(p.ink.Member(members[l.Holder].Slot), 1.7), b.outlet(i, l.Holder))
		}
	}
	for i := range members {
		for _, partition := range members[i].Held {
			if lane := b.laneOf(partition); lane != sim.None && Evicted(&members[i]) {
				p.Curve(dashed(p.ink.Bad, 1.7), b.outlet(lane, i))
			}
		}
	}
}

// hop returns for how much simulated time a record is drawn on its wire.
func (p *Picture) hop() sim.Time {
	v := p.band.view
	hop := sim.Time(hopSeconds * p.o.Speed * float64(scenario.Second))
	// The view keeps only the latest flows, and they must fill the whole wire.
	if len(v.Flows) >= 200 {
		hop = min(hop, v.Now-v.Flows[0].Sent)
	}
	return hop
}

// records draws a dot for the records on each wire, thinned to a few that keep their places.
func (p *Picture) records() {
	b := &p.band
	if b.laneGrid {
		return
	}
	hop := p.hop()
	b.lastDots = resized(b.lastDots, 2*len(b.lanes))
	for i := range b.view.Flows {
		flow := &b.view.Flows[i]
		lasts := max(hop, flow.Arrives-flow.Sent, dotsOnAWire)
		age := b.view.Now - flow.Sent
		if age < 0 || age > lasts+lasts/dotsOnAWire || flow.Producer == "" && flow.Group != b.group.ID {
			continue
		}
		lane := b.laneOf(flow.Partition)
		if lane == sim.None {
			continue
		}
		last, beat := &b.lastDots[2*lane], int64(flow.Sent/(lasts/dotsOnAWire))+1
		if flow.Producer == "" {
			last = &b.lastDots[2*lane+1]
		}
		if p.o.ReducedMotion {
			beat = 1
		}
		if *last == beat {
			continue
		}
		*last = beat
		if age < lasts || p.o.ReducedMotion {
			p.dot(flow, lane, float64(age)/float64(lasts))
		}
	}
}

func (p *Picture) dot(flow *sim.Flow, lane int, share float64) {
	b := &p.band
	var wire draw.Bezier
	var color draw.Color
	for i, producer := range b.producers {
		if producer.ID == flow.Producer && b.producerBoxes[i].H > 0 {
			wire, color = b.inlet(i, lane), p.ink.Ink
		}
	}
	if flow.Producer == "" && !b.memberGrid {
		if member := memberNamed(b.group, flow.Member); member != sim.None {
			wire, color = b.outlet(lane, member), p.ink.Member(b.group.Members[member].Slot)
		}
	}
	switch {
	case color == 0:
	case p.o.ReducedMotion:
		p.Curve(draw.Stroked(color.Faded(0.25), 5), wire)
	default:
		radius := min(2.8+math.Log10(float64(max(flow.Records, 1)))*1.1, 5)
		p.Circle(wire.At(max(share-0.09, 0)), radius*0.7, draw.Filled(color.Faded(0.3)))
		p.Circle(wire.At(share), radius, outlined(color, p.ink.Paper, 1))
	}
}

// messages draws the requests and responses between members and the coordinator.
func (p *Picture) messages() {
	b, g := &p.band, p.band.group
	if b.memberGrid {
		return
	}
	p.heartbeats()
	for i := range g.InFlight {
		m := &g.InFlight[i]
		member := memberNamed(g, m.Member)
		if member == sim.None || m.Routine || m.API == "Fetch" {
			continue
		}
		share := ratio(b.view.Now-m.Sent, m.Arrives-m.Sent)
		if m.Response {
			share = 1 - share
		}
		if p.o.ReducedMotion {
			share = 0.5
		}
		p.travelling(m, member, share)
	}
}

// heartbeats draws a pulse on the wire of each member that has just sent one.
func (p *Picture) heartbeats() {
	b := &p.band
	hop := sim.Time(hopSeconds * p.o.Speed * float64(scenario.Second))
	for i := range b.group.Members {
		m := &b.group.Members[i]
		if p.o.ReducedMotion || !Running(m) || m.IsolatedUntil != sim.None || m.SessionLeft == sim.None || m.NextHeartbeat == sim.None {
			continue
		}
		// The session restarts when a heartbeat arrives, so its age is that of the last one.
		age := m.SessionTimeout - m.SessionLeft
		if age > 0 && age < hop && hop < m.SessionTimeout/10 && m.Phase != sim.Joining && m.Phase != sim.Syncing {
			p.Circle(b.line(i).At(ratio(age, hop)), 3, outlined(p.ink.Paper, p.ink.Member(m.Slot), 1.6))
		}
	}
}

// travelling draws a message the given share of the way from its member to the coordinator.
func (p *Picture) travelling(m *sim.Message, member int, share float64) {
	b := &p.band
	label := messageLabel(p.o.Text, m, b.group.Members[member].Leader)
	width := min(pillWidth(label), p.Width/2+40)
	card := b.memberBoxes[member]
	from := pt(card.Right()-min(width/2-6, card.W/2), card.Center().Y+card.H/5)
	to := b.seats[member]
	if b.wide && b.seatHeight >= tallSeat-6 {
		to.Y += 8
	}
	at := draw.Swoop(from, to).At(share)
	// A request and a response may be on one wire together.
	if swerve := 36 * share * (1 - share); m.Response {
		at.Y += swerve
	} else {
		at.Y -= swerve
	}
	box := rect(clamp(at.X-width/2, margin, p.Width-margin-width), clamp(at.Y-9, margin, p.Height-margin-18), width, 18)
	color := p.ink.Member(b.group.Members[member].Slot)
	style, ink := outlined(color, p.ink.Paper, 1.5), p.ink.Paper
	if m.Response {
		style, ink = outlined(p.ink.Paper, color, 1.5), color
		style.Dashed = m.Lost
	}
	p.pill(box, label, style, ink)
	if m.Response {
		p.arrowhead(pt(box.X-5.5, box.Center().Y), -6, color)
	} else {
		p.arrowhead(pt(box.Right()+5.5, box.Center().Y), 6, color)
	}
	p.hit(messageTarget(m), box)
}

func pillWidth(label string) float64 { return bold(tiny, 0).Width(label) + 12 }

func (p *Picture) pill(r draw.Rect, label string, style draw.Style, ink draw.Color) {
	p.Box(r, r.H/2, style)
	p.Text(label, r.Center(), r.W-10, bold(tiny, ink).Centered())
}
