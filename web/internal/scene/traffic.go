package scene

import (
	"math"

	"regroup/core/scenario"
	"regroup/core/sim"
	"regroup/web/internal/draw"
)

// hopSeconds is the real time that a record takes to cross a wire.
const hopSeconds = 0.55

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
	return b.lineFrom(b.memberBoxes[member].Center().Y, b.seats[member].Y)
}

// trunkLine stands for the wires of all the members of a heat map.
func (b *band) trunkLine() draw.Bezier {
	return b.lineFrom(b.memberBoxes[len(b.memberBoxes)/2].Y, b.coordinator.Center().Y)
}

func (b *band) lineFrom(memberY, seatY float64) draw.Bezier {
	from := pt(b.memberColumn.Right(), memberY)
	if b.wide {
		return draw.Swoop(from, pt(b.coordinator.X, seatY))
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
		p.Curve(dashed(p.ink.Muted, 1.5), b.trunkLine())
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

// realTime returns the simulated time that passes in so many seconds of watching.
func (p *Picture) realTime(seconds float64) sim.Time {
	return sim.Time(seconds * p.o.Speed * float64(scenario.Second))
}

// hop returns for how much simulated time a record is drawn on its wire.
func (p *Picture) hop() sim.Time {
	v := p.band.view
	hop := p.realTime(hopSeconds)
	// The view keeps only the latest flows, and they must fill the whole wire.
	if len(v.Flows) >= 200 {
		hop = min(hop, v.Now-v.Flows[0].Sent)
	}
	return hop
}

// records draws a dot for the records on each wire, thinned to a few that keep their places.
func (p *Picture) records() {
	b := &p.band
	hop, dotsOnAWire := p.hop(), sim.Time(2)
	if !b.wide || len(b.lanes) > 12 {
		dotsOnAWire = 1
	}
	// Wires into a heat map are not drawn, and neighbouring lanes share their dots.
	wires := min(len(b.lanes), mostLanes)
	if b.laneGrid {
		wires = min(wires, 6)
	}
	b.lastDots = resized(b.lastDots, 2*wires)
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
		wire := lane * wires / len(b.lanes)
		last, beat := &b.lastDots[2*wire], int64(flow.Sent/(lasts/dotsOnAWire))+1
		if flow.Producer == "" {
			last = &b.lastDots[2*wire+1]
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
	if flow.Producer == "" {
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
