package paged

import (
	"math/rand/v2"
	"slices"
	"testing"

	"regroup/core/internal/id"
)

func TestClonesAgreeWithDeepCopies(t *testing.T) {
	const partitions = 5 * pageSize
	type pair struct {
		table Table[[]int]
		plain [partitions][]int
	}
	detach := func(lists [][]int) { Pool(lists, 2, func(list *[]int) *[]int { return list }) }
	random, pairs := rand.New(rand.NewPCG(1, 1)), []*pair{{}}
	for step := range 5000 {
		chosen, p := pairs[random.IntN(len(pairs))], id.Partition(random.IntN(partitions))
		if step%100 == 0 {
			clone := &pair{table: chosen.table.Clone()}
			for i, list := range chosen.plain {
				clone.plain[i] = slices.Clone(list)
			}
			pairs = append(pairs, clone)
		}
		for _, list := range []*[]int{chosen.table.Edit(p, detach), &chosen.plain[p]} {
			*list = append(*list, step)
			(*list)[0]++
		}
	}
	for number, pair := range pairs {
		for p, want := range pair.plain {
			var got []int
			if list := pair.table.Peek(id.Partition(p)); list != nil {
				got = *list
			}
			if !slices.Equal(got, want) {
				t.Fatalf("clone %d, partition %d: got %v, want %v", number, p, got, want)
			}
		}
	}
}
