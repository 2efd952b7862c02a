package sizing

import (
	"math"
	"testing"

	"regroup/core/scenario"
	"regroup/core/sim"
)

var example = Load{Threads: 100, Throughput: 30, Rate: 100, Margin: 20, Backlog: 72000, PollInterval: 5 * scenario.Minute}

func TestTheArithmetic(t *testing.T) {
	plan := Size(example)
	if plan.Partitions != 400 || plan.Servers != 4 || plan.PollRecords != 89 || math.Round(plan.Drain) != 3600 {
		t.Errorf("%+v", plan)
	}
	tight := example
	tight.Margin, tight.Rate, tight.PollInterval = 0, 90, 3*scenario.Second
	if plan := Size(tight); plan.Servers != 3 || !math.IsInf(plan.Drain, 1) || plan.PollRecords != 0 {
		t.Errorf("with nothing to spare: %+v", plan)
	}
}

func TestOnlyThePlanKeepsUp(t *testing.T) {
	plan := Size(example)
	growth := func(servers int, partitioner string) (records, evictions int64) {
		run, err := sim.New(plan.Scenario(servers, partitioner))
		if err != nil {
			t.Fatal(err)
		}
		var before, after sim.View
		run.Advance(3*scenario.Minute, 0)
		run.Look(&before)
		run.Advance(10*scenario.Minute, 0)
		run.Look(&after)
		return after.Groups[0].Totals.Backlog - before.Groups[0].Totals.Backlog, int64(after.Groups[0].Totals.Evictions)
	}
	if records, evictions := growth(4, "roundrobin"); records > 400 || evictions > 0 {
		t.Errorf("4 servers: lag grew by %d, with %d evictions", records, evictions)
	}
	if records, evictions := growth(3, "roundrobin"); records < 4200 || evictions > 0 {
		t.Errorf("3 servers: lag grew by only %d, with %d evictions", records, evictions)
	}
	if records, _ := growth(4, "sticky"); records < 4200 {
		t.Errorf("sticky: lag grew by only %d", records)
	}
}
