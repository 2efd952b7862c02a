package player

import (
	"cmp"
	"time"

	"regroup/core/sim"
)

// Reason says why playback has its speed.
type Reason string

// The reasons.
const (
	Chosen      Reason = "chosen"      // by SetSpeed
	Messages    Reason = "messages"    // slow, so that requests can be read as they travel
	Rebalancing Reason = "rebalancing" // between the messages of a rebalance
	Flowing     Reason = "flowing"
	Waiting     Reason = "waiting" // quick, towards a timeout or the next action
	Behind      Reason = "behind"  // the run is too heavy for the speed wanted
)

// SetSpeed fixes the simulated seconds that pass in a second; 0 lets it adapt.
func (p *Player) SetSpeed(speed float64) { p.fixed, p.meter = speed, meter{} }

// ChosenSpeed is what SetSpeed was last given.
func (p *Player) ChosenSpeed() float64 { return p.fixed }

// Speed is the simulated seconds that pass in a second. When Behind, it is the measured speed.
func (p *Player) Speed() (float64, Reason) {
	switch {
	case p.meter.behind:
		return p.meter.speed, Behind
	case p.fixed > 0 || p.cued > 0:
		return cmp.Or(p.fixed, p.cued), Chosen
	case p.pace.reason == "":
		return flowSpeed, Flowing
	}
	return p.pace.speed, p.pace.reason
}

// meter measures the speed that is reached, half a second at a time.
type meter struct {
	played       sim.Time
	wall, missed time.Duration

	speed  float64
	behind bool
}

func (m *meter) add(played sim.Time, wall time.Duration, kept bool) {
	m.played += played
	m.wall += wall
	if !kept {
		m.missed += wall
	}
	if m.wall >= time.Second/2 {
		*m = meter{speed: float64(m.played) / float64(m.wall.Microseconds()), behind: m.missed > m.wall/2}
	}
}
