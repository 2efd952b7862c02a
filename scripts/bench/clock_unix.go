//go:build unix

package main

import (
	"syscall"
	"time"
)

// processorTime counts all threads, the collector's too. Other programs disturb it less than the clock.
func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only for bad arguments.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
