package sim

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"regroup/core/internal/id"
	"regroup/core/internal/ledger"
	"regroup/core/internal/protocol"
	"regroup/core/internal/world"
)

// lanes yields the partitions that a group reads, by topic and index.
func (r *Run) lanes(g *world.Group) iter.Seq[id.Partition] {
	return func(yield func(id.Partition) bool) {
		for number, topic := range r.world.Log.Topics {
			if !g.Ledger.Reads(number) {
				continue
			}
			for _, p := range topic.Partitions {
				if !yield(p) {
					return
				}
			}
		}
	}
}

// inHand is what a group's members have polled and the ledger has yet to hear of, by partition.
type inHand struct {
	records []ledger.InHand
}

func (r *Run) inHand(g *world.Group) inHand {
	var all []ledger.InHand
	for _, client := range g.Clients {
		r.world.Members[client].InHand(func(records protocol.Span, finished bool) {
			all = append(all, ledger.InHand{Span: records, Finished: finished, Slot: r.world.Members[client].Slot})
		})
	}
	sort.Slice(all, func(a, b int) bool { return all[a].Partition < all[b].Partition })
	return inHand{all}
}

func (h inHand) of(p id.Partition) []ledger.InHand {
	from, _ := slices.BinarySearchFunc(h.records, p, func(r ledger.InHand, p id.Partition) int { return cmp.Compare(r.Partition, p) })
	to := from
	for to < len(h.records) && h.records[to].Partition == p {
		to++
	}
	return h.records[from:to]
}

func (r *Run) lookAtLanes(v *GroupView, g *world.Group, seats []seated) {
	hands := r.inHand(g)
	places := make([]int32, len(r.world.Log.Partitions))
	for p := range r.lanes(g) {
		places[p] = int32(len(v.Lanes))
		v.Lanes = append(v.Lanes, r.lane(g, p, hands.of(p), &v.Totals))
	}
	for _, seat := range seats {
		for _, p := range seat.Assigned {
			v.Lanes[places[p]].Owner = seat.place
		}
		for _, p := range seat.Target {
			v.Lanes[places[p]].Target = seat.place
		}
	}
}

// lane describes one partition, and adds it to the totals.
func (r *Run) lane(g *world.Group, p id.Partition, hands []ledger.InHand, totals *Totals) Lane {
	tally := g.Ledger.Tally(p, hands)
	lane := Lane{
		Partition: r.namer().partition(p), End: r.world.Log.Partitions[p].End, Committed: g.Coordinator.Committed(p),
		Position: None, Lag: None, PositionLag: None, Backlog: tally.Backlog, Owner: None, Holder: tally.Holder, Target: None,
		PausedSince: tally.PausedSince, PausedTime: tally.PausedTime, Duplicates: tally.Duplicates, Skipped: tally.Skipped,
	}
	if lane.Committed != None {
		lane.Lag = lane.End - lane.Committed
		totals.Lag += lane.Lag
	}
	if lane.Holder != None {
		lane.Position = r.world.Members[g.Clients[lane.Holder]].Position(p)
	}
	if lane.Handled = lane.Position; lane.Position != None {
		lane.PositionLag = lane.End - lane.Position
	}
	for _, records := range hands {
		if records.Finished {
			totals.Processed += records.Records
		} else if records.Slot == lane.Holder {
			lane.Handled = min(lane.Handled, records.Offset)
		}
	}
	if lane.PausedSince != None {
		totals.PausedPartitions++
	}
	totals.Duplicates, totals.Skipped = totals.Duplicates+tally.Duplicates, totals.Skipped+tally.Skipped
	totals.BeforeStart, totals.PausedTime = totals.BeforeStart+tally.BeforeStart, totals.PausedTime+tally.PausedTime
	return lane
}
