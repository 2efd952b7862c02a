package sim_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"

	"regroup/core/scenario"
	"regroup/core/sim"
)

// sizing is the sizing lesson's plan when scale is 4: a member for each partition, and just enough of them.
func sizing(scale int, duration string) string {
	consumers := `{"id": "s0", "concurrency": 100}`
	for server := 1; server < scale; server++ {
		consumers += fmt.Sprintf(`, {"id": "s%d", "concurrency": 100}`, server)
	}
	return fmt.Sprintf(`{"version": 1, "duration": %q, "topics": [{"name": "t", "partitions": %d}],
		"producers": [{"id": "p", "topic": "t", "rate": %d, "partitioner": "roundrobin"}],
		"groups": [{"id": "g", "processing": "3333ms", "config": {"max.poll.records": 80}, "consumers": [%s]}]}`,
		duration, 100*scale, 25*scale, consumers)
}

func firehose(producer string) string {
	return `{"version": 1, "duration": "30s", "topics": [{"name": "t", "partitions": 100}],
		"producers": [{"id": "p", "topic": "t", "rate": 1000000, ` + producer + `}],
		"groups": [{"id": "g", "processing": "10us", "consumers": [{"id": "c", "concurrency": 20}]}]}`
}

// BenchmarkRun plays whole scenarios, and reports their speed as a multiple of real time.
func BenchmarkRun(b *testing.B) {
	for _, c := range []struct{ name, text string }{
		{"sizing", sizing(4, "10m")},
		{"duplicate-loop", duplicateLoop},
		{"million-sticky", firehose(`"partitioner": "sticky"`)},
		{"million-roundrobin", firehose(`"partitioner": "roundrobin"`)},
		{"million-keyed", firehose(`"keys": 10000`)},
		{"scale-base", sizing(2, "3m")},
		{"scale-members-x10", sizing(20, "3m")},
		{"scale-duration-x10", sizing(2, "30m")},
	} {
		b.Run(c.name, func(b *testing.B) {
			var run *sim.Run
			for b.Loop() {
				run = start(b, c.text)
				run.Advance(run.Scenario().Duration, 0)
			}
			b.ReportMetric(float64(run.Now())/1e6*float64(b.N)/b.Elapsed().Seconds(), "x-real-time")
			b.ReportMetric(float64(run.Report().Events), "events")
		})
	}
}

// BenchmarkLook is the simulator's share of a frame.
func BenchmarkLook(b *testing.B) {
	run := start(b, sizing(4, "1m"))
	run.Advance(scenario.Minute, 0)
	var view sim.View
	b.ReportAllocs()
	for b.Loop() {
		run.Look(&view)
	}
}

// BenchmarkSeek jumps about in an hour of the sizing plan.
func BenchmarkSeek(b *testing.B) {
	run, random := start(b, sizing(4, "1h")), rand.New(rand.NewPCG(1, 1))
	run.Advance(scenario.Hour, 0)
	for b.Loop() {
		run.Seek(sim.Time(random.Int64N(int64(scenario.Hour))))
	}
}

// BenchmarkDay reports the memory taken from the system, which in wasm is never given back, at
// three points in a day of the sizing plan.
func BenchmarkDay(b *testing.B) {
	for b.Loop() {
		run := start(b, sizing(4, "24h"))
		for _, hours := range []sim.Time{6, 12, 24} {
			run.Advance(hours*scenario.Hour, 0)
			var stats runtime.MemStats
			runtime.ReadMemStats(&stats)
			b.ReportMetric(float64(stats.Sys)/(1<<20), fmt.Sprintf("MB-at-%dh", hours))
		}
	}
}
