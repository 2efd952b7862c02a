package assign

import (
	"cmp"
	"slices"
)

// maxLevellingRounds is where Kafka stops, balanced or not.
const maxLevellingRounds = 16

// levelTopics serves members whose subscriptions differ. It works on one topic
// at a time, starting with those that have the most partitions to a reader.
func (g *group) levelTopics(p plan, order []int) {
	readers, loads := g.readers(order), g.loads(p)
	topics := upTo(len(g.topics))
	slices.SortFunc(topics, func(a, b int) int {
		na, nb := int64(len(readers[a])), int64(len(readers[b]))
		return cmp.Or(cmp.Compare(int64(g.topics[b].size())*na, int64(g.topics[a].size())*nb), int(na-nb), a-b)
	})
	owners := func(t int) plan { return p[g.topics[t].first:g.topics[t].end] }
	for _, t := range topics {
		newLadder(readers[t], loads).handOut(owners(t))
	}
	quiet := 0 // topics in a row that needed no move
	for turn := 0; turn < maxLevellingRounds*len(topics) && quiet < len(topics); turn++ {
		t := topics[turn%len(topics)]
		if newLadder(readers[t], loads).level(owners(t)) {
			quiet = 0
		}
		quiet++
	}
}

// ladder is one topic's readers, from lightest to heaviest. Takers are served
// in rounds from the bottom and givers in rounds from the top, and each round
// draws in the members whose load it has reached.
type ladder struct {
	members []int
	loads   []int // of the whole group

	floor, takers, nextTaker int // members[:takers] are rising above floor

	ceiling, firstGiver, endGivers, nextGiver int // members[firstGiver:endGivers] are sinking below ceiling
}

func newLadder(readers, loads []int) *ladder {
	n := len(readers)
	members := upTo(n)
	slices.SortFunc(members, func(a, b int) int { return cmp.Or(loads[readers[a]]-loads[readers[b]], a-b) })
	for i, place := range members {
		members[i] = readers[place]
	}
	return &ladder{
		members: members, loads: loads,
		floor:   loads[members[0]] - 1,
		ceiling: loads[members[n-1]] + 1, firstGiver: n, endGivers: n, nextGiver: n - 1,
	}
}

func (l *ladder) load(place int) int { return l.loads[l.members[place]] }

func (l *ladder) handOut(owners plan) {
	for n, m := range owners {
		if m == nobody {
			owners[n] = l.taker()
			l.loads[owners[n]]++
		}
	}
}

// level moves the heaviest members' highest partitions to the lightest.
func (l *ladder) level(owners plan) (moved bool) {
	if l.load(len(l.members)-1)-l.load(0) <= 1 {
		return false
	}
	held := make([][]int, len(l.loads))
	for n, m := range owners {
		held[m] = append(held[m], n)
	}
	for {
		from := l.giver(held)
		if from == nobody {
			return moved
		}
		to := l.taker()
		if l.ceiling-l.floor <= 1 {
			return moved
		}
		last := len(held[from]) - 1
		owners[held[from][last]], held[from] = to, held[from][:last]
		l.loads[from]--
		l.loads[to]++
		moved = true
	}
}

func (l *ladder) taker() int {
	if l.nextTaker == l.takers {
		l.floor++
		for l.takers < len(l.members) && l.load(l.takers) == l.floor {
			l.takers++
		}
		l.nextTaker = 0
	}
	l.nextTaker++
	return l.members[l.nextTaker-1]
}

// giver returns the next heavy member that has any of the topic left to give.
func (l *ladder) giver(held [][]int) int {
	for {
		if l.nextGiver < l.firstGiver {
			l.lowerCeiling()
		}
		place := l.nextGiver
		if place < 0 {
			return nobody
		}
		l.nextGiver--
		m := l.members[place]
		if len(held[m]) > 0 {
			return m
		}
		l.endGivers--
		l.members[place], l.members[l.endGivers] = l.members[l.endGivers], m
	}
}

func (l *ladder) lowerCeiling() {
	l.ceiling--
	if l.endGivers <= l.firstGiver && l.firstGiver > 0 {
		l.ceiling = l.load(l.firstGiver - 1)
	}
	for l.firstGiver > 0 && l.load(l.firstGiver-1) == l.ceiling {
		l.firstGiver--
	}
	l.nextGiver = l.endGivers - 1
}
