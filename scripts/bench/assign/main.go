// Command assign times one cooperative-sticky rebalance of a large group in
// core/assign, in franz-go and in Kafka's Java class. It is a module of its
// own so that franz-go stays out of the product's go.mod.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"regroup/core/assign"
)

const (
	members    = 2_000
	partitions = 100_000
	warmUp     = 5
	runs       = 51
)

func main() {
	log.SetFlags(0)
	fmt.Printf("cooperative-sticky, %d members, %d partitions, one member leaves; %d runs\n\n", members, partitions, runs)
	fmt.Printf("%6s %-9s %12s %20s %20s\n", "topics", "time", "core/assign", "Kafka (Java)", "franz-go")
	for _, topics := range []int{1, 10, 100} {
		if err := compare(topics); err != nil {
			log.Fatal(err)
		}
	}
}

func compare(topics int) error {
	in, err := afterOneLeaves(topics)
	if err != nil {
		return err
	}
	ours, err := timeOurs(in)
	if err != nil {
		return err
	}
	franz, err := timeFranz(in)
	if err != nil {
		return err
	}
	java, err := timeJava(in)
	if err != nil {
		return err
	}
	const row = "%6d %-9s %9.1f ms %9.1f ms %6.1fx %9.1f ms %6.1fx\n"
	fmt.Printf(row, topics, "clock", ours.clock, java.clock, java.clock/ours.clock, franz.clock, franz.clock/ours.clock)
	fmt.Printf(row, topics, "processor", ours.cpu, java.cpu, java.cpu/ours.cpu, franz.cpu, franz.cpu/ours.cpu)
	return nil
}

// afterOneLeaves is a settled group less one member.
func afterOneLeaves(topics int) (assign.Input, error) {
	in := assign.Input{Topics: map[string]int{}}
	var names []string
	for t := range topics {
		names = append(names, fmt.Sprint("topic-", t))
		in.Topics[names[t]] = partitions / topics
	}
	random := rand.New(rand.NewPCG(1, 1))
	for m := range members {
		id := fmt.Sprintf("consumer-%d-%016x%016x", m, random.Uint64(), random.Uint64())
		in.Members = append(in.Members, assign.Member{ID: id, Topics: names})
	}
	settled, err := assign.Assign(assign.CooperativeSticky, in)
	if err != nil {
		return in, err
	}
	for i, m := range in.Members {
		in.Members[i].Owned, in.Members[i].Generation = settled[m.ID], 1
	}
	in.Members = in.Members[1:]

	// Through JSON, so that members share no strings, as the rivals' decoded inputs share none.
	data, err := json.Marshal(in)
	if err != nil {
		return in, err
	}
	var decoded assign.Input
	err = json.Unmarshal(data, &decoded)
	return decoded, err
}

// timing is the milliseconds that one call takes. The processor time is a mean
// over all threads, the collector's too; a busy machine disturbs it less than
// it does the median on the clock.
type timing struct{ clock, cpu float64 }

func measure(run func()) timing {
	for range warmUp {
		run()
	}
	runtime.GC()
	times, before := make([]time.Duration, runs), processorTime()
	for i := range times {
		start := time.Now()
		run()
		times[i] = time.Since(start)
	}
	slices.Sort(times)
	return timing{clock: times[runs/2].Seconds() * 1000, cpu: (processorTime() - before).Seconds() * 1000 / runs}
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		log.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func timeOurs(in assign.Input) (timing, error) {
	var answer assign.Assignment
	var err error
	took := measure(func() { answer, err = assign.Assign(assign.CooperativeSticky, in) })
	if err != nil {
		return timing{}, err
	}
	return took, checkComplete("core/assign", answer)
}

func checkComplete[N any, P ~map[string][]N](who string, answer map[string]P) error {
	given := 0
	for _, own := range answer {
		for _, numbers := range own {
			given += len(numbers)
		}
	}
	if given != partitions {
		return fmt.Errorf("%s assigned %d of %d partitions", who, given, partitions)
	}
	return nil
}

func timeJava(in assign.Input) (timing, error) {
	data, err := json.Marshal(struct {
		Assignor string `json:"assignor"`
		assign.Input
	}{assign.CooperativeSticky, in})
	if err != nil {
		return timing{}, err
	}
	dir, err := os.MkdirTemp("", "regroup-bench")
	if err != nil {
		return timing{}, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	path := filepath.Join(dir, "input.json")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		return timing{}, err
	}
	var complaints strings.Builder
	java := exec.Command("../../conformance/vectors/vectors.sh", "time", path)
	java.Stderr = &complaints
	out, err := java.Output()
	if err != nil {
		return timing{}, fmt.Errorf("timing Kafka's class needs a JDK 17 and Maven: %w\n%s", err, &complaints)
	}
	var took timing
	_, err = fmt.Sscan(string(out), &took.clock, &took.cpu)
	return took, err
}
