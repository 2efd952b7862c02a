package assign

import (
	"slices"
	"sort"
)

func (g *group) staticFirst() []int {
	order := make([]int, len(g.members))
	for i := range order {
		order[i] = i
	}
	sort.Slice(order, func(i, j int) bool {
		a, b := g.members[order[i]], g.members[order[j]]
		if a.InstanceID == b.InstanceID {
			return a.ID < b.ID
		}
		return b.InstanceID == "" || a.InstanceID != "" && a.InstanceID < b.InstanceID
	})
	return order
}

func assignRange(g *group) plan {
	p, order := g.newPlan(), g.staticFirst()
	for t, name := range g.topics {
		readers := slices.DeleteFunc(slices.Clone(order), func(m int) bool { return !slices.Contains(g.members[m].Topics, name) })
		rest := p[g.first[t]:g.first[t+1]]
		for i, m := range readers {
			n := (len(rest) + len(readers) - i - 1) / (len(readers) - i)
			for j := range n {
				rest[j] = m
			}
			rest = rest[n:]
		}
	}
	return p
}

func assignRoundRobin(g *group) plan {
	p, order, turn := g.newPlan(), g.staticFirst(), 0
	for t, name := range g.topics {
		reads := func(m int) bool { return slices.Contains(g.members[m].Topics, name) }
		if !slices.ContainsFunc(order, reads) {
			continue
		}
		for i := g.first[t]; i < g.first[t+1]; i++ {
			for !reads(order[turn%len(order)]) {
				turn++
			}
			p[i] = order[turn%len(order)]
			turn++
		}
	}
	return p
}
