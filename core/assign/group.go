package assign

import (
	"slices"

	"regroup/core/assign/internal/java"
)

const nobody = -1

// group is an Input with its names turned into dense numbers. A member is its
// place in the input. Topics are those that exist and that somebody reads, by
// name, and partitions are numbered straight through them.
type group struct {
	members       []Member
	subscriptions []*subscription // by member
	claims        [][]int         // by member: the partitions it owned, in no order
	topics        []topic
	topicIndex    map[string]int
	partitions    int
}

// topic spans the partitions from first up to, but without, end.
type topic struct {
	name       string
	first, end int
}

func (t topic) size() int { return t.end - t.first }

// subscription is shared by neighbours that list the same topics, which in
// most groups is everybody.
type subscription struct {
	names  []string // sorted, each once, unknown topics included
	topics []int    // sorted
}

func (s *subscription) equals(other *subscription) bool {
	return s == other || slices.Equal(s.names, other.names)
}

func (s *subscription) reads(topic int) bool {
	_, found := slices.BinarySearch(s.topics, topic)
	return found
}

// plan gives each partition's member, or nobody.
type plan []int

func newGroup(in Input) *group {
	g := &group{members: in.Members, subscriptions: make([]*subscription, len(in.Members))}
	var distinct []*subscription
	sizes := map[string]int{}
	for m, member := range in.Members {
		if m > 0 && slices.Equal(member.Topics, in.Members[m-1].Topics) {
			g.subscriptions[m] = g.subscriptions[m-1]
			continue
		}
		names := slices.Clone(member.Topics)
		slices.SortFunc(names, java.Compare)
		g.subscriptions[m] = &subscription{names: slices.Compact(names)}
		distinct = append(distinct, g.subscriptions[m])
		for _, name := range member.Topics {
			if size := in.Topics[name]; size > 0 {
				sizes[name] = size
			}
		}
	}
	g.topicIndex = make(map[string]int, len(sizes))
	for t, name := range sortedNames(sizes) {
		g.topicIndex[name] = t
		g.topics = append(g.topics, topic{name: name, first: g.partitions, end: g.partitions + sizes[name]})
		g.partitions += sizes[name]
	}
	for _, s := range distinct {
		for _, name := range s.names {
			if t, exists := g.topicIndex[name]; exists {
				s.topics = append(s.topics, t)
			}
		}
	}
	return g
}

func (g *group) readClaims() error {
	g.claims = make([][]int, len(g.members))
	all := make([]int, 0, g.partitions)
	for m, member := range g.members {
		start := len(all)
		for name, numbers := range member.Owned {
			var span topic
			if t, exists := g.topicIndex[name]; exists {
				span = g.topics[t]
			}
			for _, n := range numbers {
				if n < 0 {
					return negativeClaim(m, member.Owned)
				}
				if n < span.size() {
					all = append(all, span.first+n)
				}
			}
		}
		g.claims[m] = all[start:]
	}
	return nil
}

// readers lists each topic's subscribers, in the given order of members.
func (g *group) readers(order []int) [][]int {
	readers := make([][]int, len(g.topics))
	for _, m := range order {
		for _, t := range g.subscriptions[m].topics {
			readers[t] = append(readers[t], m)
		}
	}
	return readers
}

// topicOf gives each partition's topic.
func (g *group) topicOf() []int {
	of := make([]int, g.partitions)
	for t, span := range g.topics {
		fill(of[span.first:span.end], t)
	}
	return of
}

func (g *group) newPlan() plan {
	p := make(plan, g.partitions)
	fill(p, nobody)
	return p
}

// loads counts each member's partitions.
func (g *group) loads(p plan) []int {
	loads := make([]int, len(g.members))
	for _, m := range p {
		if m != nobody {
			loads[m]++
		}
	}
	return loads
}

// byMember lists each member's partitions in ascending order.
func (g *group) byMember(p plan) [][]int {
	lists, room := make([][]int, len(g.members)), make([]int, len(p))
	for m, load := range g.loads(p) {
		lists[m], room = room[:0:load], room[load:]
	}
	for partition, m := range p {
		if m != nobody {
			lists[m] = append(lists[m], partition)
		}
	}
	return lists
}

// assignment turns numbers back into names. Building the maps is most of the
// work in a large group, so each is made once, at its final size.
func (g *group) assignment(p plan) Assignment {
	type run struct{ topic, end int } // one topic's stretch of a member's list
	var runs []run
	out := make(Assignment, len(g.members))
	for m, list := range g.byMember(p) {
		runs = runs[:0]
		for i, t := 0, 0; i < len(list); t++ {
			if span := &g.topics[t]; list[i] < span.end {
				for ; i < len(list) && list[i] < span.end; i++ {
					list[i] -= span.first
				}
				runs = append(runs, run{t, i})
			}
		}
		own, start := make(Partitions, len(runs)), 0
		for _, r := range runs {
			own[g.topics[r.topic].name], start = list[start:r.end:r.end], r.end
		}
		out[g.members[m].ID] = own
	}
	return out
}

func fill(list []int, value int) {
	for i := range list {
		list[i] = value
	}
}
