package sim_test

import "testing"

// The broker caps fetch.min.bytes at fetch.max.bytes, so a full fetch never waits.
func TestFullFetchDoesNotWaitForMinBytes(t *testing.T) {
	_, group := finish(t, `{"version": 1, "duration": "5s", "topics": [{"name": "t", "partitions": 1, "backlog": 100}],
		"groups": [{"id": "g", "consumers": [{"id": "c1"}], "config": {"auto.offset.reset": "earliest",
			"fetch.min.bytes": 100000, "fetch.max.bytes": 1000, "fetch.max.wait.ms": 10000}}]}`)
	within(t, "records handled before the last, short fetch", group.Processed, 90, 99)
}

// A crash after an auto-commit repeats records under the classic protocol, and loses some under
// KIP-848, whose commit covers the batch that the same poll() returns.
func TestAutoCommitAndTheBatchInHand(t *testing.T) {
	for protocol, want := range map[string][2]int64{"classic": {2, 0}, "consumer": {0, 3}} {
		_, group := finish(t, `{"version": 1, "duration": "2m", "broker": {"group.initial.rebalance.delay.ms": 0},
			"topics": [{"name": "t", "partitions": 1, "backlog": 15}],
			"groups": [{"id": "g", "processing": "1s", "consumers": [{"id": "c1"}], "config": {"group.protocol": "`+protocol+`",
				"auto.offset.reset": "earliest", "max.poll.records": 5, "auto.commit.interval.ms": 3000}}],
			"actions": [{"at": "7500ms", "do": "crash", "consumer": "c1"}, {"at": "1m", "do": "start", "consumer": "c1"}]}`)
		if got := [2]int64{group.Duplicates, group.Skipped}; got != want {
			t.Errorf("%s: duplicates and skipped = %v, want %v", protocol, got, want)
		}
	}
}

func TestRecordsThatTakeNoTimeDoNotHoldUpTheClock(t *testing.T) {
	for _, options := range []string{
		``, `"async": {"threads": 1, "queue": 1},`, `"async": {"threads": 2, "queue": 1000000000},`,
		`"slow": [{"topic": "t", "partition": 0, "offset": 5000000, "processing": "1s"}],`,
	} {
		run := start(t, `{"version": 1, "duration": "20s", "topics": [{"name": "t", "partitions": 2, "backlog": 10000000}],
			"groups": [{"id": "g", "processing": "0s", `+options+` "consumers": [{"id": "c"}], "config": {"auto.offset.reset": "earliest",
				"max.poll.records": 1, "fetch.max.bytes": 2000000000, "max.partition.fetch.bytes": 2000000000}}]}`)
		if !run.Advance(20*second, 1000) {
			t.Fatalf("with %s a thousand events reach only %v", options, run.Now())
		}
		if g := run.Report().Groups["g"]; g.Processed != 20_000_000 || g.Duplicates+g.Skipped > 0 {
			t.Errorf("with %s: %+v", options, g)
		}
	}
}
