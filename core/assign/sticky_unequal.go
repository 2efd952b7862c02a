package assign

import (
	"cmp"
	"slices"
)

// search serves members whose subscriptions differ. It hands out the free
// partitions and then moves partitions, one at a time, from members that have
// at least two more than another reader.
type search struct {
	*sticky
	// careful leaves out the two habits through which Kafka's search can fail:
	// undoing an earlier move in place of the one at hand, and returning a
	// partition to a former owner that no longer reads its topic.
	careful bool
	topicOf []int
	readers [][]int // by topic, in order of member id
	former  plan    // the newest of the claims from before the latest generation
	reach   []int   // by member: the partitions of all its topics
	idle    []bool  // by member: shares no topic, and so takes no part
	owner   plan
	loads   []int
	moves   *moves
	// lightest remembers its last answer until a load changes.
	lightTopic, lightMember int
}

func (s *sticky) assignUnequal() plan {
	p, ended := newSearch(s, false).run()
	if !ended {
		p, _ = newSearch(s, true).run()
	}
	return p
}

func newSearch(s *sticky, careful bool) *search {
	byID := upTo(len(s.members))
	slices.SortFunc(byID, s.compareIDs)
	b := &search{
		sticky: s, careful: careful, topicOf: s.topicOf(), readers: s.readers(byID), former: s.formerOwners(),
		reach: make([]int, len(s.members)), idle: make([]bool, len(s.members)),
		owner: slices.Clone(s.holder), lightTopic: -1,
	}
	b.moves = newMoves(s.topics, b.topicOf, s.newPlan())
	for m, subscription := range s.subscriptions {
		b.idle[m] = true
		for _, t := range subscription.topics {
			b.reach[m] += s.topics[t].size()
			b.idle[m] = b.idle[m] && len(b.readers[t]) == 1
		}
	}
	return b
}

func (s *sticky) formerOwners() plan {
	former, latest := s.newPlan(), 0
	for m := range s.members {
		latest = max(latest, s.generation(m))
	}
	for _, m := range s.order {
		if s.generation(m) == latest {
			continue
		}
		for _, partition := range s.claims[m] {
			if other := former[partition]; other == nobody || s.generation(m) > s.generation(other) {
				former[partition] = m
			}
		}
	}
	return former
}

// run reports false where Kafka would throw or go round for ever.
func (b *search) run() (plan, bool) {
	unsubscribed := b.dropUnsubscribed()
	fresh := slices.Max(b.loads) == 0
	shared, handedOut := b.handOut()
	before, spreadBefore := slices.Clone(b.owner), b.spread()
	// Moving what was free a moment ago costs nobody anything, so that is tried first.
	if !unsubscribed {
		if _, ended := b.settle(handedOut); !ended {
			return nil, false
		}
	}
	moved, ended := b.settle(shared)
	if moved && !fresh && b.spread() >= spreadBefore {
		return before, ended
	}
	return b.owner, ended
}

func (b *search) reads(m, partition int) bool {
	return b.subscriptions[m].reads(b.topicOf[partition])
}

func (b *search) dropUnsubscribed() (dropped bool) {
	for partition, m := range b.owner {
		if m != nobody && !b.reads(m, partition) {
			b.owner[partition], dropped = nobody, true
		}
	}
	b.loads = b.group.loads(b.owner)
	return dropped
}

// handOut gives each free partition to its lightest reader, starting with the
// topics that have the fewest. It lists, in that order, the partitions that
// have a choice of readers, and those of them that were free.
func (b *search) handOut() (shared, handedOut []int) {
	order := upTo(len(b.topics))
	slices.SortFunc(order, func(x, y int) int {
		return cmp.Or(len(b.readers[x])-len(b.readers[y]), x-y)
	})
	for _, t := range order {
		for partition := b.topics[t].first; partition < b.topics[t].end; partition++ {
			free := b.owner[partition] == nobody
			if free {
				b.give(partition, b.lightest(t))
			}
			if len(b.readers[t]) == 1 {
				continue
			}
			shared = append(shared, partition)
			if free {
				handedOut = append(handedOut, partition)
			}
		}
	}
	return shared, handedOut
}

func (b *search) give(partition, m int) {
	if from := b.owner[partition]; from != nobody {
		b.loads[from]--
	}
	b.owner[partition] = m
	b.loads[m]++
	b.lightTopic = -1
}

func (b *search) lightest(t int) int {
	if b.lightTopic != t {
		best := b.readers[t][0]
		for _, m := range b.readers[t] {
			if b.loads[m] < b.loads[best] {
				best = m
			}
		}
		b.lightTopic, b.lightMember = t, best
	}
	return b.lightMember
}

// settle sweeps until nothing moves. It notices a cycle by Brent's method: the
// state is compared with one that is saved after 1, 2, 4 ... sweeps.
func (b *search) settle(partitions []int) (moved, ended bool) {
	var saved []int
	for sweeps := 1; ; sweeps++ {
		changed, ok := b.sweep(partitions)
		if !changed || !ok {
			return sweeps > 1, ok
		}
		state := b.moves.appendState(slices.Clone(b.owner), b.owner)
		if slices.Equal(state, saved) {
			return true, false
		}
		if sweeps&(sweeps-1) == 0 {
			saved = state
		}
	}
}

func (b *search) sweep(partitions []int) (changed, ok bool) {
	for _, partition := range partitions {
		from, to := b.owner[partition], b.former[partition]
		if b.careful && to != nobody && !b.reads(to, partition) {
			to = nobody
		}
		if to != nobody && b.idle[to] {
			return changed, b.balanced() // Kafka throws, unless it has stopped by now
		}
		if to == nobody || !b.outweighs(from, to) {
			to = b.lightest(b.topicOf[partition])
		}
		if !b.outweighs(from, to) {
			continue
		}
		// Nearly always this very move disproves balance, and spares the full check.
		if (!b.reads(to, partition) || !b.hasRoom(to)) && b.balanced() {
			break
		}
		if !b.careful {
			partition = b.moves.undoInstead(partition, from, to)
			b.moves.record(partition, b.owner[partition], to)
		}
		b.give(partition, to)
		changed = true
	}
	return changed, true
}

func (b *search) outweighs(heavy, light int) bool { return b.loads[heavy] > b.loads[light]+1 }

func (b *search) hasRoom(m int) bool { return b.loads[m] != b.reach[m] }

// balanced reports that no reader could take a partition from a member that
// outweighs it.
func (b *search) balanced() bool {
	for t, span := range b.topics {
		heaviest := b.owner[span.first]
		for _, m := range b.owner[span.first:span.end] {
			if b.loads[m] > b.loads[heaviest] {
				heaviest = m
			}
		}
		for _, m := range b.readers[t] {
			if b.hasRoom(m) && b.outweighs(heaviest, m) {
				return false
			}
		}
	}
	return true
}

// spread sums the differences in load over all pairs of members that take
// part. It wraps at 32 bits, as Kafka's does.
func (b *search) spread() int32 {
	var loads []int
	for m, load := range b.loads {
		if !b.idle[m] {
			loads = append(loads, load)
		}
	}
	slices.SortFunc(loads, func(x, y int) int { return x - y })
	var sum int32
	for i, load := range loads {
		sum += int32(load * (2*i + 1 - len(loads)))
	}
	return sum
}
