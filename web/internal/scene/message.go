package scene

import (
	"strconv"
	"strings"

	"regroup/core/sim"
	"regroup/web/internal/draw"
)

// messages draws the requests and responses between members and the coordinator.
func (p *Picture) messages() {
	b, g := &p.band, p.band.group
	if !b.memberGrid {
		p.heartbeats()
	}
	for i := range g.InFlight {
		m := &g.InFlight[i]
		if m.Routine || m.API == "Fetch" {
			continue
		}
		member := memberNamed(g, m.Member)
		if member == sim.None {
			continue
		}
		label := messageLabel(p.o.Text, m, g.Members[member].Leader && !b.memberGrid)
		if b.memberGrid {
			p.crowd(g.InFlight[i:], label)
			return
		}
		card, seat := b.memberBoxes[member], b.seats[member]
		if b.wide && b.seatHeight >= tallSeat-6 {
			seat.Y += 8
		}
		from := pt(card.Right()-20, card.Center().Y+card.H/6)
		route := draw.Swoop(from, seat)
		if !b.wide { // along its member's row, then down its seat's column
			route[1], route[2] = pt(seat.X, from.Y), pt(seat.X, from.Y)
		}
		p.travelling(m, label, route, p.ink.Member(g.Members[member].Slot))
	}
}

// crowd draws the first of a large group's messages, with a count of those like it.
func (p *Picture) crowd(messages []sim.Message, label string) {
	first, like := &messages[0], 0
	for i := range messages {
		if m := &messages[i]; !m.Routine && m.API == first.API && m.Response == first.Response {
			like++
		}
	}
	if like > 1 {
		label += " ×" + strconv.Itoa(like)
	}
	p.travelling(first, label, p.band.trunkLine(), p.ink.Waiting)
}

// heartbeats draws a pulse on the wire of each member that has just sent one.
func (p *Picture) heartbeats() {
	b := &p.band
	hop := p.realTime(hopSeconds)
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

// travelling draws a message on its way along a route from its member to the coordinator. A long
// label takes two lines, so that it hides little of what it passes.
func (p *Picture) travelling(m *sim.Message, label string, route draw.Bezier, color draw.Color) {
	share := ratio(p.band.view.Now-m.Sent, m.Arrives-m.Sent)
	if p.o.ReducedMotion {
		share = 0.5
	}
	// A request and a response may be on one wire together, so they keep to different sides.
	style, ink, head, swerve := outlined(color, p.ink.Paper, 1.5), p.ink.Paper, 6.0, -28*share*(1-share)
	if m.Response {
		style, ink, head, swerve, share = outlined(p.ink.Paper, color, 1.6), color, -head, -swerve, 1-share
		style.Dashed = m.Lost
	}
	name, detail, _ := strings.Cut(label, " ")
	if name == "ConsumerGroupHeartbeat" {
		name, detail = "ConsumerGroup", label[len("ConsumerGroup"):]
	}
	name = strings.TrimSuffix(name, ":")
	width, height := min(max(pillWidth(name), pillWidth(detail)), p.Width/2), 19.0
	if detail != "" {
		height = 29
	}
	at := route.At(share)
	box := rect(clamp(at.X-width/2, margin, p.Width-margin-width), clamp(at.Y+swerve-height/2, margin, p.Height-margin-height), width, height)
	p.Box(rect(box.X-2, box.Y, box.W+4, box.H+4), 11, draw.Filled(shadow))
	p.Box(box, 9, style)
	middle, font := box.Center(), bold(tiny, ink).Centered()
	p.arrowhead(pt(middle.X+(width/2+5.5)*head/6, middle.Y), head, color)
	p.Text(name, pt(middle.X, box.Y+9.5), width-10, font)
	font.Face = draw.Medium
	p.Text(detail, pt(middle.X, box.Y+20.5), width-10, font)
	p.hit(messageTarget(m), box)
}

const shadow draw.Color = 0x00000024

func pillWidth(label string) float64 { return bold(tiny, 0).Width(label) + 12 }
