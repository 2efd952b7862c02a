// Package history keeps what charts draw: series of a fixed size however long a run lasts, and
// an entry for each rebalance.
package history

import (
	"slices"

	"regroup/core/internal/id"
	"regroup/core/scenario"
)

const (
	mostSamples = 1024
	// laneBudget is the samples that all the partitions of a group share, and likewise its holdings.
	laneBudget = 1 << 17
)

// Holding says who held a partition from one instant until the next Holding.
type Holding struct {
	From scenario.Duration
	Slot int // the member's, or -1 for nobody
}

// Rebalance is one rebalance. End is negative while it is under way.
type Rebalance struct {
	Start, End             scenario.Duration
	Cause                  string
	Client                 id.Client
	Rounds, Revoked, Moved int
}

// Lane is the past of one partition.
type Lane struct {
	Series
	Holders []Holding
}

// Group is the past of one group.
type Group struct {
	Total, Done Series
	Lanes       []Lane // by partition
	Rebalances  []Rebalance
}

func (g *Group) laneLimit() int { return min(mostSamples, max(8, laneBudget/len(g.Lanes))) }

// Lane returns a partition's past, carried on to a time.
func (g *Group) Lane(p id.Partition, until scenario.Duration) *Lane {
	lane := g.lane(p)
	lane.extend(until, g.laneLimit())
	return lane
}

func (g *Group) lane(p id.Partition) *Lane {
	for int(p) >= len(g.Lanes) {
		g.Lanes = append(g.Lanes, Lane{})
	}
	return &g.Lanes[p]
}

// Extend carries the group's totals on to a time.
func (g *Group) Extend(until scenario.Duration) {
	g.Total.extend(until, mostSamples)
	g.Done.extend(until, mostSamples)
}

// Backlog records a partition's backlog, and the group's.
func (g *Group) Backlog(p id.Partition, now scenario.Duration, backlog, total int64) {
	lane := g.lane(p)
	lane.put(now, backlog, g.laneLimit())
	g.Total.put(now, total, mostSamples)
}

// Processed records how many records the group has handled.
func (g *Group) Processed(now scenario.Duration, count int64) { g.Done.put(now, count, mostSamples) }

// Holder records who holds a partition now.
func (g *Group) Holder(p id.Partition, now scenario.Duration, slot int) {
	lane := g.lane(p)
	if limit := g.laneLimit(); len(lane.Holders) >= limit {
		lane.Holders = withoutBrief(lane.Holders, 2*now/scenario.Duration(limit))
	}
	lane.Holders = append(lane.Holders, Holding{now, slot})
}

// withoutBrief keeps only the last of the holdings that begin within one grain of time.
func withoutBrief(holdings []Holding, grain scenario.Duration) []Holding {
	grain = max(1, grain)
	kept := holdings[:0]
	for i, holding := range holdings {
		if i == len(holdings)-1 || holdings[i+1].From/grain != holding.From/grain {
			kept = append(kept, holding)
		}
	}
	return kept
}

// Rebalance records the state of the rebalance with the given number.
func (g *Group) Rebalance(number int, rebalance Rebalance) {
	g.Rebalances = append(g.Rebalances[:number], rebalance)
}

// Truncate forgets everything after now, given the values that hold now.
func (g *Group) Truncate(now scenario.Duration, total, processed int64, rebalances []Rebalance, backlog func(id.Partition) int64) {
	g.Total.truncate(now, total)
	g.Done.truncate(now, processed)
	g.Rebalances = rebalances
	for p := range g.Lanes {
		lane := &g.Lanes[p]
		lane.truncate(now, backlog(id.Partition(p)))
		lane.Holders = slices.DeleteFunc(lane.Holders, func(h Holding) bool { return h.From > now })
	}
}

// Clone returns an independent copy.
func (g *Group) Clone() *Group {
	clone := *g
	clone.Total.Samples, clone.Done.Samples = slices.Clone(g.Total.Samples), slices.Clone(g.Done.Samples)
	clone.Lanes, clone.Rebalances = slices.Clone(g.Lanes), slices.Clone(g.Rebalances)
	for p := range clone.Lanes {
		lane := &clone.Lanes[p]
		lane.Samples, lane.Holders = slices.Clone(lane.Samples), slices.Clone(lane.Holders)
	}
	return &clone
}
