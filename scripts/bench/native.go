package main

import (
	"math"
	"os"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"strings"

	"regroup/core/scenario"
	"regroup/core/sim"
)

// played is a scenario run to its end. The digest shows that tuning has not changed the run.
type played struct {
	seconds, speed float64
	events         float64
	digest         string
}

// play keeps the quickest of a few runs.
func (b *bench) play(name string, s *scenario.Scenario) (best played) {
	const runs = 5
	if b.profiles != "" {
		file := b.createProfile(name + ".pprof")
		defer func() { b.check(file.Close()) }()
		b.check(pprof.StartCPUProfile(file))
		defer pprof.StopCPUProfile()
	}
	best.seconds = math.Inf(1)
	for range runs {
		runtime.GC()
		began := processorTime()
		run, err := sim.New(s)
		b.check(err)
		run.Advance(s.Duration, 0)
		best.seconds = min(best.seconds, (processorTime() - began).Seconds())
		report := run.Report()
		best.events, best.digest = float64(report.Events), report.Digest
	}
	best.speed = float64(s.Duration) / float64(scenario.Second) / best.seconds
	return best
}

func (b *bench) createProfile(name string) *os.File {
	b.check(os.MkdirAll(b.profiles, 0o750))
	file, err := os.Create(filepath.Join(b.profiles, strings.ReplaceAll(name, " ", "-")))
	b.check(err)
	return file
}

func (b *bench) native() {
	const note = "%.0f events, digest %s"
	p := b.play("sizing", b.sizing(4, "10m"))
	row("Sizing without drawing, native", p.speed, atLeast(1000, "x"), note, p.events, p.digest)
	p = b.play("duplicate loop", b.duplicateLoop())
	row("The 5 h 40 min duplicate loop, native", p.seconds*1000, atMost(200, "ms"), note, p.events, p.digest)
	for _, producer := range [][2]string{
		{"sticky", `"partitioner": "sticky"`}, {"round robin", `"partitioner": "roundrobin"`}, {"10,000 keys", `"keys": 10000`},
	} {
		p = b.play("million "+producer[0], b.million(producer[1]))
		row("1,000,000 records a second, "+producer[0], p.speed, atLeast(20, "x"), note, p.events, p.digest)
	}
}

func (b *bench) scaling() {
	base := b.play("scaling base", b.sizing(2, "10m"))
	for _, larger := range []struct {
		what string
		*scenario.Scenario
	}{{"members and partitions", b.sizing(20, "10m")}, {"duration", b.sizing(2, "100m")}} {
		p := b.play("scaling "+larger.what, larger.Scenario)
		row("Ten times the "+larger.what+": events", p.events/base.events, atMost(12, "x"), "%.0f to %.0f", base.events, p.events)
		row("Ten times the "+larger.what+": time", p.seconds/base.seconds, atMost(15, "x"), "%.3f s to %.3f s", base.seconds, p.seconds)
	}
}
