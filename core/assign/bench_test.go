package assign_test

import (
	"fmt"
	"testing"

	"regroup/core/assign"
)

// largeGroup has 2,000 members on 100 topics. Each reads all but skipped of them.
func largeGroup(partitions, skipped int) assign.Input {
	const members, topics = 2000, 100
	in := assign.Input{Topics: map[string]int{}}
	for m := range members {
		member := assign.Member{ID: fmt.Sprint("consumer-", m)}
		for t := skipped; t < topics; t++ {
			name := fmt.Sprint("topic-", (t+m*skipped)%topics)
			in.Topics[name] = partitions / topics
			member.Topics = append(member.Topics, name)
		}
		in.Members = append(in.Members, member)
	}
	return in
}

func benchmarkOneLeaves(b *testing.B, partitions, skipped int) {
	for _, assignor := range assign.Names() {
		b.Run(assignor, func(b *testing.B) {
			in := largeGroup(partitions, skipped)
			round(b, assignor, in)
			in.Members = in.Members[1:]
			b.ReportAllocs()
			for b.Loop() {
				if _, err := assign.Assign(assignor, in); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkOneLeavesEqualSubscriptions(b *testing.B) { benchmarkOneLeaves(b, 100_000, 0) }

func BenchmarkOneLeavesUnequalSubscriptions(b *testing.B) { benchmarkOneLeaves(b, 10_000, 31) }
