package assign_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"regroup/core/assign"
)

type partition struct {
	topic  string
	number int
}

func flatten(p assign.Partitions) []partition {
	var list []partition
	for topic, numbers := range p {
		for _, n := range numbers {
			list = append(list, partition{topic, n})
		}
	}
	return list
}

// checkValid wants each partition that has a reader given to exactly one. A
// cooperative round may leave out those that somebody still claims.
func checkValid(assignor string, in assign.Input, got assign.Assignment) error {
	if len(got) != len(in.Members) {
		return fmt.Errorf("%d members answered, of %d", len(got), len(in.Members))
	}
	given, claimed := map[partition]bool{}, map[partition]bool{}
	for _, m := range in.Members {
		for topic, numbers := range got[m.ID] {
			if len(numbers) == 0 || !slices.IsSorted(numbers) || !slices.Contains(m.Topics, topic) {
				return fmt.Errorf("%s, reading %v, got %s %v", m.ID, m.Topics, topic, numbers)
			}
		}
		for _, p := range flatten(got[m.ID]) {
			if given[p] || p.number >= in.Topics[p.topic] {
				return fmt.Errorf("%v is given twice or does not exist", p)
			}
			given[p] = true
		}
		for _, p := range flatten(m.Owned) {
			claimed[p] = assign.Cooperative(assignor)
		}
	}
	for topic, size := range in.Topics {
		read := slices.ContainsFunc(in.Members, func(m assign.Member) bool { return slices.Contains(m.Topics, topic) })
		for n := range size {
			if p := (partition{topic, n}); read && !given[p] && !claimed[p] {
				return fmt.Errorf("nobody got %v", p)
			}
		}
	}
	return nil
}

func randomGroup(r *rand.Rand, alike bool) assign.Input {
	in := assign.Input{Topics: map[string]int{}}
	var names []string
	for t := range 1 + r.IntN(5) {
		names = append(names, fmt.Sprint("t", t))
		in.Topics[names[t]] = 1 + r.IntN(20)
	}
	for range 2 + r.IntN(10) {
		m := assign.Member{ID: fmt.Sprintf("c-%x", r.Uint64()), Topics: slices.Clone(names)}
		if !alike {
			r.Shuffle(len(names), func(i, j int) { m.Topics[i], m.Topics[j] = m.Topics[j], m.Topics[i] })
			m.Topics = m.Topics[:1+r.IntN(len(names))]
		}
		in.Members = append(in.Members, m)
	}
	return in
}

// round assigns, checks the answer, and makes it what the members own.
func round(t testing.TB, assignor string, in assign.Input) assign.Assignment {
	t.Helper()
	got, err := assign.Assign(assignor, in)
	if err == nil {
		err = checkValid(assignor, in, got)
	}
	if err != nil {
		t.Fatalf("%v\nin %+v", err, in)
	}
	if again, _ := assign.Assign(assignor, in); !reflect.DeepEqual(got, again) {
		t.Fatalf("two answers to %+v", in)
	}
	generation := in.Members[0].Generation + 1
	for i, m := range in.Members {
		in.Members[i].Owned, in.Members[i].Generation = got[m.ID], generation
	}
	return got
}

func owners(a assign.Assignment) map[partition]string {
	owner := map[partition]string{}
	for id, own := range a {
		for _, p := range flatten(own) {
			owner[p] = id
		}
	}
	return owner
}

func forSeeds(t *testing.T, assignors []string, check func(t *testing.T, assignor string, r *rand.Rand)) {
	t.Helper()
	for _, assignor := range assignors {
		for seed := range uint64(150) {
			t.Run(fmt.Sprintf("%s/seed%d", assignor, seed), func(t *testing.T) {
				check(t, assignor, rand.New(rand.NewPCG(seed, 0)))
			})
		}
	}
}

func TestAnswersStayValidAsMembersComeAndGo(t *testing.T) {
	forSeeds(t, assign.Names(), func(t *testing.T, assignor string, r *rand.Rand) {
		in := randomGroup(r, r.IntN(3) == 0)
		for range 4 {
			// Those left out come back later with outdated claims.
			r.Shuffle(len(in.Members), func(i, j int) { in.Members[i], in.Members[j] = in.Members[j], in.Members[i] })
			round(t, assignor, assign.Input{Topics: in.Topics, Members: in.Members[:1+r.IntN(len(in.Members))]})
			in.Topics["t0"] += r.IntN(3)
		}
	})
}

func TestALeaverMovesOnlyItsOwnPartitions(t *testing.T) {
	assignors := []string{assign.Sticky, assign.CooperativeSticky, assign.Uniform}
	forSeeds(t, assignors, func(t *testing.T, assignor string, r *rand.Rand) {
		in := randomGroup(r, true)
		before := owners(round(t, assignor, in))
		leaver := in.Members[0].ID
		in.Members = in.Members[1:]
		got := round(t, assignor, in)
		after := owners(got)
		for p, id := range before {
			if after[p] == "" || id != leaver && after[p] != id {
				t.Errorf("%v went from %s to %q", p, id, after[p])
			}
		}
		share := len(before) / len(in.Members)
		for id, own := range got {
			if n := len(flatten(own)); n != share && n != share+1 {
				t.Errorf("%s has %d partitions where the share is %d", id, n, share)
			}
		}
	})
}

func TestCooperativeNeverHandsOverWithinARound(t *testing.T) {
	forSeeds(t, []string{assign.CooperativeSticky}, func(t *testing.T, assignor string, r *rand.Rand) {
		in := randomGroup(r, r.IntN(2) == 0)
		before := owners(round(t, assignor, assign.Input{Topics: in.Topics, Members: in.Members[:len(in.Members)/2]}))
		for range 5 {
			got := round(t, assignor, in)
			after := owners(got)
			for p, id := range after {
				if before[p] != "" && before[p] != id {
					t.Fatalf("%v went straight from %s to %s", p, before[p], id)
				}
			}
			if checkValid(assign.Sticky, in, got) == nil {
				return
			}
			before = after
		}
		t.Error("partitions are still withheld after five rounds")
	})
}
