// Command engine plays the scenario in its argument to the end and prints the digest. The
// benchmarks compile it as the site compiles the page, to time the simulator in a browser.
package main

import (
	"os"

	"regroup/core/scenario"
	"regroup/core/sim"
)

func main() {
	s, err := scenario.Parse([]byte(os.Args[1]))
	if err != nil {
		panic(err)
	}
	run, err := sim.New(s)
	if err != nil {
		panic(err)
	}
	run.Advance(s.Duration, 0)
	if _, err := os.Stdout.WriteString(run.Report().Digest + "\n"); err != nil {
		panic(err)
	}
}
