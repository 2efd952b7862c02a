package assign

import (
	"slices"

	"regroup/core/assign/internal/java"
)

// upTo lists the numbers below n.
func upTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

func sortedNames(byName map[string]int) []string {
	names := make([]string, 0, len(byName))
	for name := range byName {
		names = append(names, name)
	}
	slices.SortFunc(names, java.Compare)
	return names
}

func (g *group) compareIDs(a, b int) int {
	return java.Compare(g.members[a].ID, g.members[b].ID)
}

// staticFirst orders static members by instance id, which outlives a restart,
// and after them the others by member id.
func (g *group) staticFirst() []int {
	order := upTo(len(g.members))
	slices.SortFunc(order, func(a, b int) int {
		x, y := g.members[a].InstanceID, g.members[b].InstanceID
		switch {
		case x == y:
			return g.compareIDs(a, b)
		case x == "":
			return 1
		case y == "":
			return -1
		}
		return java.Compare(x, y)
	})
	return order
}

// hashOrder is the order in which Kafka meets the members after putting them,
// in the given order, into a HashMap by id.
func (g *group) hashOrder(order []int) []int {
	hashes := make([]int32, len(g.members))
	for m := range hashes {
		hashes[m] = java.Hash(g.members[m].ID)
	}
	set := java.NewSet(func(m int) int32 { return hashes[m] }, g.compareIDs)
	for _, m := range order {
		set.Add(m)
	}
	return set.Keys()
}
