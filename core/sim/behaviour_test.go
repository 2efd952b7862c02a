package sim_test

import (
	"fmt"
	"slices"
	"testing"

	"regroup/core/sim"
)

// trio is three consumers of six partitions, with more to say about the group and a list of actions.
func trio(group, actions string) string {
	return fmt.Sprintf(`{"version": 1, "duration": "3m", "topics": [{"name": "t", "partitions": 6}],
		"producers": [{"id": "p", "topic": "t", "rate": 30, "partitioner": "roundrobin"}],
		"groups": [{"id": "g", %s "consumers": [{"id": "c1"}, {"id": "c2"}, {"id": "c3"}]}],
		"actions": [%s]}`, group, actions)
}

const (
	cooperative = `"config": {"partition.assignment.strategy": "cooperative-sticky"},`
	crash       = `{"at": "1m", "do": "crash", "consumer": "c2"}`
)

func TestFirstAssignmentWaitsForTheInitialDelay(t *testing.T) {
	_, together := finish(t, trio("", ""))
	within(t, "three together", *together.Rebalances[0].EndMs, 6000, 6100)
	_, alone := finish(t, `{"version": 1, "duration": "10s", "topics": [{"name": "t", "partitions": 6}],
		"groups": [{"id": "g", "consumers": [{"id": "c1"}]}]}`)
	within(t, "one alone", *alone.Rebalances[0].EndMs, 3000, 3100)
}

func TestACrashIsNoticedAfterTheSessionAndACloseAtOnce(t *testing.T) {
	for at := int64(60000); at < 66000; at += 700 {
		_, crashed := finish(t, trio("", fmt.Sprintf(`{"at": "%dms", "do": "crash", "consumer": "c2"}`, at)))
		within(t, "crash noticed after", crashed.Rebalances[1].StartMs-at, 42000, 45002)
	}
	_, closed := finish(t, trio("", `{"at": "1m", "do": "close", "consumer": "c2"}`))
	within(t, "close noticed after", closed.Rebalances[1].StartMs-60000, 0, 10)
}

func TestEagerPausesEveryPartitionAndCooperativeOnlyTheOrphans(t *testing.T) {
	_, eager := finish(t, trio("", crash))
	if paused := eager.PausedMs["t"]; slices.Contains(paused, 0) || eager.Rebalances[1].Revoked != 4 {
		t.Errorf("eager: paused %v, rebalance %+v", paused, eager.Rebalances[1])
	}
	run := start(t, trio(cooperative, crash))
	run.Advance(59*second, 0)
	orphans := run.Report().Groups["g"].Assignment["c2"]["t"]
	run.Advance(180*second, 0)
	report := run.Report().Groups["g"]
	for p, paused := range report.PausedMs["t"] {
		if (paused > 0) != slices.Contains(orphans, p) {
			t.Errorf("cooperative: partition %d paused %d ms; c2 had %v", p, paused, orphans)
		}
	}
	if last := report.Rebalances[1]; last.Rounds != 1 || last.Revoked != 0 || last.Moved != 2 {
		t.Errorf("cooperative: %+v", last)
	}
}

func TestJoiningACooperativeGroupTakesTwoRounds(t *testing.T) {
	_, report := finish(t, trio(cooperative, `{"at": "1m", "do": "start", "consumer": "c4", "group": "g"}`))
	if got := report.Rebalances[1]; len(report.Rebalances) != 2 || got.Rounds != 2 || got.Revoked != 1 || got.Moved != 1 {
		t.Errorf("rebalances: %+v", report.Rebalances)
	}
}

func TestTheBarrierWaitsForABusyMember(t *testing.T) {
	run := start(t, `{"version": 1, "duration": "2m", "topics": [{"name": "t", "partitions": 2, "backlog": [500, 0]}],
		"groups": [{"id": "g", "processing": "100ms", "config": {"auto.offset.reset": "earliest"},
		"consumers": [{"id": "c1"}, {"id": "c2"}, {"id": "c3", "start": "10s"}]}]}`)
	run.Advance(30*second, 0)
	members := look(run).Groups[0].Members
	if busy := members[0]; busy.Standing != sim.Awaited || busy.BatchSize != 500 || members[1].Standing != sim.AtBarrier {
		t.Fatalf("members: %+v", members)
	}
	run.Advance(120*second, 0)
	nextPoll := int64(members[0].BatchEnds / 1000)
	within(t, "end of the rebalance", *run.Report().Groups["g"].Rebalances[1].EndMs, nextPoll, nextPoll+50)
}

func TestFiftyKeylessRecords(t *testing.T) {
	for partitioner, want := range map[string][]int64{"sticky": {0, 0, 50}, "roundrobin": {16, 17, 17}} {
		run, _ := finish(t, `{"version": 1, "duration": "1s", "topics": [{"name": "t", "partitions": 3}],
			"producers": [{"id": "p", "topic": "t", "rate": 0, "partitioner": "`+partitioner+`"}],
			"actions": [{"at": "0s", "do": "send", "producer": "p", "count": 50}]}`)
		if got := slices.Sorted(slices.Values(run.Report().EndOffsets["t"])); !slices.Equal(got, want) {
			t.Errorf("%s: %v, want %v", partitioner, got, want)
		}
	}
}

func TestBacklogGrowsByTheDifferenceOfRates(t *testing.T) {
	run := start(t, `{"version": 1, "duration": "20m", "topics": [{"name": "t", "partitions": 1}],
		"producers": [{"id": "p", "topic": "t", "rate": 3}],
		"groups": [{"id": "g", "processing": "1s", "config": {"max.poll.records": 10}, "consumers": [{"id": "c1"}]}]}`)
	run.Advance(100*second, 0)
	before := look(run).Groups[0].Totals.Lag
	run.Advance(1100*second, 0)
	within(t, "growth in 1,000 s", look(run).Groups[0].Totals.Lag-before, 1990, 2010)
}

const duplicateLoop = `{"version": 1, "duration": "5h40m", "topics": [{"name": "t", "partitions": 1, "backlog": 1}],
	"groups": [{"id": "g", "processing": "595s", "config": {"auto.offset.reset": "earliest"}, "consumers": [{"id": "c1"}]}]}`

func TestARecordThatOutlastsThePollIntervalRepeatsForEver(t *testing.T) {
	_, report := finish(t, duplicateLoop)
	if report.Processed != 34 || report.Duplicates != 33 || report.Committed["t"][0] != nil || report.Evictions != 34 {
		t.Errorf("processed %d, duplicates %d, committed %v, evictions %d",
			report.Processed, report.Duplicates, report.Committed, report.Evictions)
	}
}

func TestACrashUnderEachCommitMode(t *testing.T) {
	// The crash comes 35 records into the second batch of 100.
	for mode, want := range map[string]struct{ duplicates, skipped int64 }{
		`"commit": "auto"`:   {35, 0},
		`"commit": "batch"`:  {35, 0},
		`"commit": "before"`: {0, 65},
		`"commit": "record"`: {0, 0},
	} {
		_, report := finish(t, `{"version": 1, "duration": "3m", "topics": [{"name": "t", "partitions": 1, "backlog": 300}],
			"groups": [{"id": "g", `+mode+`, "processing": "100ms",
			"config": {"auto.offset.reset": "earliest", "max.poll.records": 100}, "consumers": [{"id": "c1"}]}],
			"actions": [{"at": "16570ms", "do": "crash", "consumer": "c1"}, {"at": "20s", "do": "start", "consumer": "c1"}]}`)
		if report.Duplicates != want.duplicates || report.Skipped != want.skipped || *report.Lag["t"][0] != 0 {
			t.Errorf("%s: duplicates %d, skipped %d, want %+v", mode, report.Duplicates, report.Skipped, want)
		}
	}
}

func TestAnAsyncPoolLosesItsQueueInACrash(t *testing.T) {
	run := start(t, `{"version": 1, "duration": "1m", "topics": [{"name": "t", "partitions": 1, "backlog": 5000}],
		"groups": [{"id": "g", "commit": "batch", "processing": "1s", "async": {"threads": 8, "queue": 100},
		"config": {"auto.offset.reset": "earliest"}, "consumers": [{"id": "c1"}]}],
		"actions": [{"at": "13500ms", "do": "crash", "consumer": "c1"}]}`)
	run.Advance(13400_000, 0)
	before := look(run).Groups[0]
	run.Advance(60*second, 0)
	report := run.Report().Groups["g"]
	if before.Totals.Skipped != 0 || report.Processed != 80 || report.Skipped == 0 || report.Skipped != before.Members[0].Queued {
		t.Errorf("processed %d, skipped %d, with %d in the pool", report.Processed, report.Skipped, before.Members[0].Queued)
	}
}

func TestRecordsInAddedPartitionsAreSkippedUnderLatest(t *testing.T) {
	for reset, skips := range map[string]bool{"latest": true, "earliest": false} {
		_, report := finish(t, `{"version": 1, "duration": "6m", "topics": [{"name": "t", "partitions": 1, "backlog": 7}],
			"producers": [{"id": "p", "topic": "t", "rate": 10, "partitioner": "roundrobin", "config": {"metadata.max.age.ms": 1000}}],
			"groups": [{"id": "g", "config": {"auto.offset.reset": "`+reset+`"}, "consumers": [{"id": "c1"}]}],
			"actions": [{"at": "200s", "do": "add-partitions", "topic": "t", "to": 2}]}`)
		if skips {
			within(t, "skipped in the 100 s before the leader's refresh", report.Skipped, 495, 505)
			within(t, "from before the start", report.BeforeStart, 37, 38)
		} else if report.Skipped+report.BeforeStart != 0 {
			t.Errorf("earliest: %+v", report)
		}
	}
}

func TestThreadsOfOneProcessFailTogether(t *testing.T) {
	run := start(t, `{"version": 1, "duration": "2m", "topics": [{"name": "t", "partitions": 4}],
		"groups": [{"id": "g", "consumers": [{"id": "c1", "concurrency": 3}, {"id": "c2"}]}],
		"actions": [{"at": "1m", "do": "crash", "consumer": "c1"}]}`)
	run.Advance(30*second, 0)
	if got := run.Report().Groups["g"].Assignment; len(got) != 4 || len(got["c1-2"]["t"]) != 1 {
		t.Errorf("before: %v", got)
	}
	run.Advance(120*second, 0)
	if got := run.Report().Groups["g"]; len(got.Assignment["c2"]["t"]) != 4 || got.Evictions != 3 {
		t.Errorf("after: %+v", got)
	}
}

func TestStaticMembersRollWithoutARebalance(t *testing.T) {
	const roll = `{"at": "30s", "do": "rolling-restart", "group": "g", "down": "10s", "every": "30s"}`
	for group, want := range map[string]int{
		``: 7,
		`"config": {"group.instance.id": "{id}"},`: 1,
	} {
		if _, report := finish(t, trio(group, roll)); len(report.Rebalances) != want || report.Duplicates != 0 {
			t.Errorf("%s %d rebalances and %d duplicates, want %d and 0", group, len(report.Rebalances), report.Duplicates, want)
		}
	}
}

func TestOffsetsAreResetOnlyInAnEmptyGroup(t *testing.T) {
	run, report := finish(t, `{"version": 1, "duration": "2m", "topics": [{"name": "t", "partitions": 1, "backlog": 10}],
		"groups": [{"id": "g", "committed": {"t": [0]}, "consumers": [{"id": "c1"}]}],
		"actions": [{"at": "20s", "do": "reset-offsets", "group": "g", "to": "earliest"},
			{"at": "30s", "do": "restart", "consumer": "c1", "down": "10s"},
			{"at": "35s", "do": "reset-offsets", "group": "g", "to": {"t": [6]}}]}`)
	want := []sim.RefusedAction{{Action: 0, AtMs: 20000, Reason: "group-not-empty"}}
	if got := run.Report().Refused; !slices.Equal(got, want) || report.Duplicates != 4 {
		t.Errorf("refused %v, duplicates %d", got, report.Duplicates)
	}
}
