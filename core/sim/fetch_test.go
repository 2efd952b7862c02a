package sim_test

import "testing"

// The broker caps fetch.min.bytes at fetch.max.bytes, so a full fetch never waits.
func TestFullFetchDoesNotWaitForMinBytes(t *testing.T) {
	_, group := finish(t, `{"version": 1, "duration": "5s", "topics": [{"name": "t", "partitions": 1, "backlog": 100}],
		"groups": [{"id": "g", "consumers": [{"id": "c1"}], "config": {"auto.offset.reset": "earliest",
			"fetch.min.bytes": 100000, "fetch.max.bytes": 1000, "fetch.max.wait.ms": 10000}}]}`)
	within(t, "records handled before the last, short fetch", group.Processed, 90, 99)
}
