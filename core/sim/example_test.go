package sim_test

import (
	"fmt"
	"log"

	"regroup/core/scenario"
	"regroup/core/sim"
)

func Example() {
	s, err := scenario.Parse([]byte(`{"version": 1, "duration": "2m",
		"topics": [{"name": "orders", "partitions": 4}],
		"groups": [{"id": "packers", "consumers": [{"id": "c1"}, {"id": "c2"}]}]}`))
	if err != nil {
		log.Fatal(err)
	}
	run, err := sim.New(s)
	if err != nil {
		log.Fatal(err)
	}
	run.Advance(30*scenario.Second, 0)
	if err := run.Act(scenario.Action{Do: scenario.Crash, Consumer: "c2"}); err != nil {
		log.Fatal(err)
	}
	run.Advance(s.Duration, 0)

	group := run.Report().Groups["packers"]
	for _, rebalance := range group.Rebalances {
		fmt.Printf("%d s: %s\n", rebalance.StartMs/1000, rebalance.Cause)
	}
	fmt.Println(group.Assignment)
	// Output:
	// 0 s: join
	// 72 s: session-timeout
	// map[c1:map[orders:[0 1 2 3]]]
}
