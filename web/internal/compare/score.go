// Package compare scores runs that are played side by side.
package compare

import (
	"regroup/core/scenario"
	"regroup/core/sim"
)

// Variant is one of the runs of a comparison.
type Variant struct {
	Name     string             `json:"name"`
	Scenario *scenario.Scenario `json:"scenario"`
}

// Score is how a group has done so far.
type Score struct {
	Rebalances, Moved int
	Paused            sim.Time // summed over partitions
	PeakLag           int64
	// CatchUp is the longest that a partition took to get from its highest lag down to a tenth of
	// that, or sim.None while one has yet to.
	CatchUp             sim.Time
	Throughput          float64 // distinct records a second
	Duplicates, Skipped int64
	Batches             int64 // sent by all producers
	MeanBatch           float64
}

// Measure scores a group at the instant of a view. The history may reach further.
func Measure(view *sim.View, group *sim.GroupView, history *sim.History) Score {
	totals := &group.Totals
	score := Score{
		Rebalances: totals.Rebalances, Moved: totals.Moved, Paused: totals.PausedTime,
		Duplicates: totals.Duplicates, Skipped: totals.Skipped,
	}
	_, score.PeakLag = peak(upTo(history.Total, history.Step, view.Now))
	for _, lane := range history.Lanes {
		took := catchUp(upTo(lane.Samples, lane.Step, view.Now), lane.Step)
		if score.CatchUp = max(score.CatchUp, took); took == sim.None {
			score.CatchUp = sim.None
			break
		}
	}
	if view.Now > 0 {
		score.Throughput = float64(totals.Processed-totals.Duplicates) / (float64(view.Now) / float64(scenario.Second))
	}
	var records int64
	for i := range view.Producers {
		records, score.Batches = records+view.Producers[i].Records, score.Batches+view.Producers[i].Batches
	}
	if score.Batches > 0 {
		score.MeanBatch = float64(records) / float64(score.Batches)
	}
	return score
}

func upTo(samples []sim.Sample, step, now sim.Time) []sim.Sample {
	return samples[:min(len(samples), int(now/max(step, 1))+1)]
}

// peak returns the first place of the highest value.
func peak(samples []sim.Sample) (place int, value int64) {
	for i, sample := range samples {
		if sample.Max > value {
			place, value = i, sample.Max
		}
	}
	return place, value
}

func catchUp(samples []sim.Sample, step sim.Time) sim.Time {
	top, highest := peak(samples)
	if highest == 0 {
		return 0
	}
	// The lowest value of the peak's own sample may have come before the peak, so start after it.
	for i, sample := range samples[top+1:] {
		if sample.Min <= highest/10 {
			return sim.Time(i) * step
		}
	}
	return sim.None
}
