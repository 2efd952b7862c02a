package assign_test

import (
	"fmt"
	"log"

	"regroup/core/assign"
)

// Range gives the first member the longer run of every topic.
func ExampleAssign() {
	both := []string{"orders", "refunds"}
	got, err := assign.Assign(assign.Range, assign.Input{
		Topics:  map[string]int{"orders": 3, "refunds": 3},
		Members: []assign.Member{{ID: "c1", Topics: both}, {ID: "c2", Topics: both}},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("c1:", got["c1"])
	fmt.Println("c2:", got["c2"])
	// Output:
	// c1: map[orders:[0 1] refunds:[0 1]]
	// c2: map[orders:[2] refunds:[2]]
}

// A member that joins a cooperative group gets its partitions in the second
// round, once their owner has given them up.
func ExampleAssign_cooperative() {
	in := assign.Input{
		Topics: map[string]int{"orders": 4},
		Members: []assign.Member{
			{ID: "c1", Topics: []string{"orders"}, Owned: assign.Partitions{"orders": {0, 1, 2, 3}}, Generation: 1},
			{ID: "c2", Topics: []string{"orders"}},
		},
	}
	for generation := 2; generation <= 3; generation++ {
		got, err := assign.Assign(assign.CooperativeSticky, in)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("generation %d: c1 %v, c2 %v\n", generation, got["c1"]["orders"], got["c2"]["orders"])
		for i, m := range in.Members {
			in.Members[i].Owned, in.Members[i].Generation = got[m.ID], generation
		}
	}
	// Output:
	// generation 2: c1 [0 1], c2 []
	// generation 3: c1 [0 1], c2 [2 3]
}
