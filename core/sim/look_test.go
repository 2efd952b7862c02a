package sim_test

import (
	"reflect"
	"testing"

	"regroup/core/sim"
)

func TestLookingAtOneGroupAgreesWithLookingAtAll(t *testing.T) {
	run := start(t, eventful)
	var view sim.View
	for step := range 36 {
		run.Advance(sim.Time(step)*10*second, 0)
		name, chosen := [...]string{"g", "h", "no such"}[step%3], step%3%2
		run.LookAt(&view, name)
		whole := look(run)
		if !reflect.DeepEqual(view.Topics, whole.Topics) {
			t.Fatalf("topics at %v: %v, want %v", run.Now(), view.Topics, whole.Topics)
		}
		for i, want := range whole.Groups {
			got := view.Groups[i]
			if got.Brief != (i != chosen) || got.State != want.State || got.Generation != want.Generation || got.Totals.Backlog != want.Totals.Backlog {
				t.Fatalf("%s at %v, looking at %s:\n got %+v\nwant %+v", want.ID, run.Now(), name, got, want)
			}
			if got.Brief && len(got.Lanes)+len(got.Members) > 0 || !got.Brief && (got.Totals != want.Totals || !reflect.DeepEqual(got.Lanes, want.Lanes)) {
				t.Fatalf("%s at %v, looking at %s, has other lanes or totals: %+v", want.ID, run.Now(), name, got)
			}
		}
	}
}
