package sim_test

import (
	"reflect"
	"sync"
	"testing"

	"regroup/core/scenario"
	"regroup/core/sim"
)

func TestAClickMayNameWhatTheScriptAddsAtTheSameInstant(t *testing.T) {
	for _, click := range []scenario.Action{
		{Do: scenario.Crash, Consumer: "c"},
		{Do: scenario.AddPartitions, Topic: "late", Partitions: 2},
		{Do: scenario.ResetOffsets, Group: "g", ResetTo: "earliest"},
	} {
		run := start(t, `{"version": 1, "duration": "1m", "topics": [{"name": "t", "partitions": 1}], "actions": [
			{"at": "1s", "do": "add-topic", "add": {"name": "late", "partitions": 1}},
			{"at": "1s", "do": "add-group", "add": {"id": "g", "consumers": [{"id": "c"}]}}]}`)
		run.Advance(second-scenario.Microsecond, 0)
		if err := run.Act(click); err != nil || len(run.Report().Refused) > 0 {
			t.Errorf("%s: error %v, refused %v", click.Do, err, run.Report().Refused)
		}
	}
}

// With -race, this also shows any write to what clones share.
func TestClonesRunSideBySide(t *testing.T) {
	run := start(t, eventful)
	run.Advance(100*second, 0)
	var digests [3]string
	var all sync.WaitGroup
	for i := range digests {
		clone := run.Clone()
		all.Go(func() {
			clone.Seek(50 * second)
			if err := clone.Act(scenario.Action{Do: scenario.SetRate, Producer: "p", Rate: 7}); err != nil {
				t.Error(err)
			}
			clone.Advance(clone.Scenario().Duration, 0)
			look(clone)
			digests[i] = clone.Report().Digest
		})
	}
	all.Wait()
	if digests[0] != digests[1] || digests[0] != digests[2] {
		t.Errorf("the clones ended differently: %v", digests)
	}
}

func TestAnObserverMayReadTheRun(t *testing.T) {
	_, want := finish(t, eventful)
	run, reads := start(t, eventful), 0
	run.Observe(sim.Observer{Fact: func(f sim.Fact) {
		run.Report()
		run.History(f.Group)
		reads++
	}})
	run.Advance(run.Scenario().Duration, 0)
	if got := run.Report().Groups["g"]; reads == 0 || want.Processed == 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("after %d reads the outcome is %+v, and without them %+v", reads, got, want)
	}
}
