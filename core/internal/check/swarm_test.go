package check

import (
	"flag"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"testing"

	"regroup/core/scenario"
)

var (
	seeds = flag.Uint64("seeds", 300, "how many seeds the swarm runs")
	from  = flag.Uint64("from", 0, "the swarm's first seed")
)

// TestSwarm shrinks and prints one scenario for each rule that is broken. For a long run:
//
//	go test ./core/internal/check -run Swarm -timeout 0 -seeds 100000
func TestSwarm(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(1000)) // the heap is tiny, so it would be collected all the time
	breaches := map[string]int{}
	for seed := *from; seed < *from+*seeds; seed++ {
		broken := Check(Generate(seed))
		if broken == nil {
			continue
		}
		if breaches[broken.Rule]++; breaches[broken.Rule] > 1 {
			continue
		}
		small := Shrink(Generate(seed), func(s *scenario.Scenario) bool {
			again := Check(s)
			return again != nil && again.Rule == broken.Rule
		})
		broken = Check(small)
		text, _ := small.MarshalJSON()
		link, _ := broken.Played.Link()
		t.Errorf("seed %d: %v\n%s\nWatch it at http://127.0.0.1:8080/#%s", seed, broken, text, link)
	}
	if len(breaches) > 0 {
		t.Errorf("seeds by broken rule: %v", breaches)
	}
}

// TestRegressions replays the scenarios in which the swarm has found a bug.
func TestRegressions(t *testing.T) {
	names, err := filepath.Glob("testdata/regressions/*.json")
	if err != nil || len(names) == 0 {
		t.Fatal("no scenarios", err)
	}
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		s, err := scenario.Parse(data)
		if err != nil {
			t.Fatal(name, err)
		}
		if broken := Check(s); broken != nil {
			t.Errorf("%s: %v", name, broken)
		}
	}
}

func TestShrinkLeavesOnlyWhatMatters(t *testing.T) {
	crashes := func(s *scenario.Scenario) bool {
		return slices.ContainsFunc(s.Actions, func(a scenario.Action) bool { return a.Do == scenario.Crash })
	}
	seed := uint64(0)
	for s := Generate(seed); !crashes(s) || len(s.Actions) < 5; s = Generate(seed) {
		seed++
	}
	small := Shrink(Generate(seed), crashes)
	if !crashes(small) || len(small.Actions) > 2 || len(small.Producers) > 0 || small.Topics[0].Partitions != 1 {
		t.Errorf("got %s", small.JSON())
	}
}
