package sim_test

import (
	"testing"

	"regroup/core/scenario"
	"regroup/core/sim"
)

const second = scenario.Second

func start(tb testing.TB, text string) *sim.Run {
	tb.Helper()
	s, err := scenario.Parse([]byte(text))
	if err != nil {
		tb.Fatal(err)
	}
	run, err := sim.New(s)
	if err != nil {
		tb.Fatal(err)
	}
	return run
}

// finish plays a scenario to its end, and returns the outcome for its group "g".
func finish(tb testing.TB, text string) (*sim.Run, sim.GroupReport) {
	tb.Helper()
	run := start(tb, text)
	run.Advance(run.Scenario().Duration, 0)
	return run, run.Report().Groups["g"]
}

func look(run *sim.Run) *sim.View {
	var view sim.View
	run.Look(&view)
	return &view
}

func within(tb testing.TB, what string, got, least, most int64) {
	tb.Helper()
	if got < least || got > most {
		tb.Errorf("%s = %d, want %d to %d", what, got, least, most)
	}
}
