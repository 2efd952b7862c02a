package assign

import (
	"slices"

	"regroup/core/assign/internal/java"
)

// assignUniform evens out the members' loads and moves little. Where Kafka
// goes by its random topic ids, this goes by topic name.
func assignUniform(g *group) plan {
	order, topicOf, p := g.hashOrder(upTo(len(g.members))), g.topicOf(), g.newPlan()
	alike := true
	for _, m := range order {
		alike = alike && g.subscriptions[m].equals(g.subscriptions[0])
		for _, partition := range g.claims[m] {
			if p[partition] == nobody && g.subscriptions[m].reads(topicOf[partition]) {
				p[partition] = m
			}
		}
	}
	if alike {
		g.fillQuotas(p, order, topicOf)
	} else {
		g.levelTopics(p, order)
	}
	return p
}

// fillQuotas serves members that all read the same topics. An extra partition
// goes to one that already has it, or else to the last in order.
func (g *group) fillQuotas(p plan, order, topicOf []int) {
	var free, vacancies []int
	for partition, m := range p {
		if m == nobody {
			free = append(free, partition)
		}
	}
	held := g.byMember(p)
	share, extras := g.partitions/len(order), g.partitions%len(order)
	for i, m := range order {
		quota := share
		if extras > 0 && (len(held[m]) > share || len(order)-i <= extras) {
			quota++
			extras--
		}
		if len(held[m]) > quota {
			free = append(free, g.storedOrder(held[m], topicOf)[quota:]...)
		}
		for range quota - len(held[m]) {
			vacancies = append(vacancies, m)
		}
	}
	for i, partition := range free {
		p[partition] = vacancies[i]
	}
}

// storedOrder rearranges sorted partitions as the coordinator stores a target:
// in one HashSet of numbers for each topic.
func (g *group) storedOrder(sorted, topicOf []int) []int {
	stored := make([]int, 0, len(sorted))
	for len(sorted) > 0 {
		span := g.topics[topicOf[sorted[0]]]
		n, _ := slices.BinarySearch(sorted, span.end)
		set := java.NewSet(func(partition int) int32 { return int32(partition - span.first) }, nil)
		set.Presize(n)
		for _, partition := range sorted[:n] {
			set.Add(partition)
		}
		stored, sorted = append(stored, set.Keys()...), sorted[n:]
	}
	return stored
}
