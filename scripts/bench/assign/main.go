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
	"strconv"
	"strings"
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
	fmt.Printf("cooperative-sticky, %d members, %d partitions, one member leaves; median of %d runs\n\n",
		members, partitions, runs)
	fmt.Printf("%6s %12s %20s %20s\n", "topics", "core/assign", "Kafka (Java)", "franz-go")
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
	fmt.Printf("%6d %9.1f ms %9.1f ms %6.1fx %9.1f ms %6.1fx\n", topics, ours, java, java/ours, franz, franz/ours)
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

func medianMillis(run func()) float64 {
	runtime.GC()
	times := make([]time.Duration, warmUp+runs)
	for i := range times {
		start := time.Now()
		run()
		times[i] = time.Since(start)
	}
	slices.Sort(times[warmUp:])
	return times[warmUp+runs/2].Seconds() * 1000
}

func timeOurs(in assign.Input) (float64, error) {
	var answer assign.Assignment
	var err error
	millis := medianMillis(func() { answer, err = assign.Assign(assign.CooperativeSticky, in) })
	if err != nil {
		return 0, err
	}
	return millis, checkComplete("core/assign", answer)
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

func timeJava(in assign.Input) (float64, error) {
	data, err := json.Marshal(struct {
		Assignor string `json:"assignor"`
		assign.Input
	}{assign.CooperativeSticky, in})
	if err != nil {
		return 0, err
	}
	dir, err := os.MkdirTemp("", "regroup-bench")
	if err != nil {
		return 0, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	path := filepath.Join(dir, "input.json")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		return 0, err
	}
	var complaints strings.Builder
	java := exec.Command("../../conformance/vectors/vectors.sh", "time", path)
	java.Stderr = &complaints
	out, err := java.Output()
	if err != nil {
		return 0, fmt.Errorf("timing Kafka's class needs a JDK 17 and Maven: %w\n%s", err, &complaints)
	}
	return strconv.ParseFloat(strings.TrimSpace(string(out)), 64)
}
