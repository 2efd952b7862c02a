// Command program does what leans on the runtime's tables: it grows stacks, collects garbage while
// they hold pointers, recovers from a panic and prints a trace.
package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

func descend(depth int) int {
	held := new(depth)
	if depth == 0 {
		runtime.GC()
		return 0
	}
	return descend(depth-1) + *held
}

func main() {
	fmt.Println("sum", descend(10000))
	defer func() { fmt.Printf("recovered: %v\n%s", recover(), debug.Stack()) }()
	var missing []int
	fmt.Println(missing[descend(1)])
}
