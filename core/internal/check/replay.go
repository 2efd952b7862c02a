package check

import (
	"fmt"
	"math/rand/v2"
	"reflect"

	"regroup/core/scenario"
	"regroup/core/sim"
)

// replays checks that the run so far, which was stepped and watched, is the same however else it is played.
func (w *watch) replays() {
	s := w.run.Scenario()
	random := rand.New(rand.NewPCG(uint64(s.Seed), 1))
	middle, want := sim.Time(random.Int64N(int64(s.Duration))), state(w.run)
	same := func(rule string, run *sim.Run, want snapshot) {
		if got := state(run); !reflect.DeepEqual(got, want) {
			w.require(false, rule, "with a pause at %s: %s", middle, difference(fmt.Sprintf("%+v", got), fmt.Sprintf("%+v", want)))
		}
	}

	run := reopen(s)
	for !run.Advance(middle, 1+random.IntN(50)) {
		continue
	}
	atMiddle, clone := state(run), run.Clone()
	run.Advance(s.Duration, 0)
	same("any chunking gives the same run", run, want)
	same("a clone is independent", clone, atMiddle)
	clone.Advance(s.Duration, 0)
	same("a clone runs alike", clone, want)

	run.Seek(middle)
	same("seeking back equals playing", run, atMiddle)
	run.Seek(s.Duration)
	same("seeking on equals playing", run, want)

	// A click in the past makes a new future, which its saved scenario must give again.
	run.Seek(middle)
	for _, a := range s.Actions[:min(2, len(s.Actions))] {
		_ = run.Act(a) // one that is refused must leave the run as it was
	}
	run.Advance(s.Duration+second, 0)
	saved := reopen(run.Scenario())
	saved.Advance(run.Now(), 0)
	same("a replay equals what was seen live", saved, state(run))
}

// reopen goes by way of the file format.
func reopen(s *scenario.Scenario) *sim.Run {
	s, err := scenario.Parse(s.JSON())
	if err != nil {
		panic(err)
	}
	run, err := sim.New(s)
	if err != nil {
		panic(err)
	}
	return run
}

// snapshot is all that can be seen of a run, its digest included.
type snapshot struct {
	view   sim.View
	report sim.Report
}

func state(run *sim.Run) snapshot {
	var view sim.View
	run.Look(&view)
	for i := range view.Groups {
		for j, m := range view.Groups[i].InFlight { // without the pointers inside
			view.Groups[i].InFlight[j] = sim.Message{ID: m.ID, API: m.API, Arrives: m.Arrives, Lost: m.Lost}
		}
	}
	return snapshot{view, run.Report()}
}

func difference(got, want string) string {
	const context = 80
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	from := max(0, at-context)
	return fmt.Sprintf("\n got %s\nwant %s", got[from:min(len(got), at+context)], want[from:min(len(want), at+context)])
}
