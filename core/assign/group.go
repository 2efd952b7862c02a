package assign

import (
	"fmt"
	"sort"
)

// group is an Input with names turned into dense numbers.
type group struct {
	members []Member
	topics  []string
	first   []int
}

// plan gives each partition's member.
type plan []int

func newGroup(in Input) (*group, error) {
	g := &group{members: in.Members, first: []int{0}}
	for name, n := range in.Topics {
		if n < 0 || n > 1<<22 {
			return nil, fmt.Errorf("topics[%q]: cannot have %d partitions", name, n)
		}
		g.topics = append(g.topics, name)
	}
	sort.Strings(g.topics)
	for t, name := range g.topics {
		g.first = append(g.first, g.first[t]+in.Topics[name])
	}
	return g, nil
}

func (g *group) newPlan() plan {
	p := make(plan, g.first[len(g.topics)])
	for i := range p {
		p[i] = -1
	}
	return p
}

func (g *group) assignment(p plan) Assignment {
	out := make(Assignment, len(g.members))
	for _, m := range g.members {
		out[m.ID] = Partitions{}
	}
	for t, name := range g.topics {
		for n, m := range p[g.first[t]:g.first[t+1]] {
			if m >= 0 {
				own := out[g.members[m].ID]
				own[name] = append(own[name], n)
			}
		}
	}
	return out
}
