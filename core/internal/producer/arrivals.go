package producer

import (
	"math"
	"math/bits"

	"regroup/core/scenario"
)

const (
	// rateScale turns records a second into an integer.
	rateScale = 1e9
	// recordWork is the work between two evenly spaced records. A microsecond does `rate` of it.
	recordWork = rateScale * int64(scenario.Second)
)

// arrivals is the application that hands records to the producer.
type arrivals struct {
	random bool
	gaps   draws
	rate   int64             // records a second, times rateScale
	clock  scenario.Duration // the first instant not yet counted
	owed   int64             // work from clock to the next record
	ready  int64             // records counted but not yet taken
}

func (a *arrivals) setRate(now scenario.Duration, rate float64) {
	a.countUntil(now)
	a.rate = int64(math.Round(rate * rateScale))
}

// next returns when there will be a record to take.
func (a *arrivals) next() (scenario.Duration, bool) {
	if a.ready > 0 || a.rate == 0 {
		return a.clock, a.ready > 0
	}
	return a.clock + scenario.Duration(a.owed/a.rate), true
}

// take returns how many records have arrived up to and including now.
func (a *arrivals) take(now scenario.Duration) int64 {
	a.countUntil(now + 1)
	count := a.ready
	a.ready = 0
	return count
}

func (a *arrivals) countUntil(end scenario.Duration) {
	for a.clock < end {
		span := min(int64(end-a.clock), math.MaxInt64/2/max(a.rate, 1)) // so that the work fits
		a.clock += scenario.Duration(span)
		a.owed -= span * a.rate
		for a.random && a.owed < 0 {
			a.ready++
			a.owed += a.randomGap()
		}
		if a.owed < 0 {
			count := (recordWork - 1 - a.owed) / recordWork
			a.ready += count
			a.owed += count * recordWork
		}
	}
}

// randomGap draws -ln(uniform) records' worth of work, which makes arrivals a Poisson process.
// It works in 16-bit fixed point, because floating-point logarithms differ by platform.
func (a *arrivals) randomGap() int64 {
	const (
		one = 1 << 16
		ln2 = 693147180559945 / one // ln 2 times recordWork, for each fixed-point unit
		// log2(1+f) is within 0.006 of f + bend*f*(1-f), and this bend keeps its mean exact.
		bend = 22533
	)
	uniform := a.gaps.next() | 1
	halvings := bits.LeadingZeros64(uniform) + 1
	f := int64(uniform << halvings >> 48)
	return ln2 * (int64(halvings)*one - f - bend*f*(one-f)>>32)
}
