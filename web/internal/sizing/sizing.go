// Package sizing works out the partitions and servers that a load needs, and a scenario to try them in.
package sizing

import (
	"math"
	"strconv"

	"regroup/core/scenario"
)

// Load is a load test of one server, and the traffic to plan for.
type Load struct {
	Threads      int               `json:"threads"`
	Throughput   float64           `json:"throughput"` // records a second that those threads handled
	Rate         float64           `json:"rate"`       // records a second that producers send
	Margin       float64           `json:"margin"`     // per cent
	Backlog      int64             `json:"backlog"`
	PollInterval scenario.Duration `json:"pollInterval"`
}

// Plan is what a load needs.
type Plan struct {
	Load
	PerRecord  scenario.Duration // on one thread
	Target     float64           // the rate with its margin
	Partitions int
	Servers    int
	// PollRecords is the largest max.poll.records whose batch ends within the poll interval. It is 0
	// if one record outlasts that.
	PollRecords int64
	Capacity    float64 // records a second with a thread on each partition
	// Drain is the seconds in which the backlog is worked off, or +Inf with no capacity to spare.
	Drain float64
}

// Size plans for a load whose threads, throughput, rate and poll interval are positive.
func Size(load Load) Plan {
	seconds := float64(load.Threads) / load.Throughput
	plan := Plan{Load: load, Target: load.Rate * (1 + load.Margin/100), Drain: math.Inf(1)}
	plan.PerRecord = scenario.Duration(math.Round(seconds * float64(scenario.Second)))
	plan.Partitions = int(roundUp(plan.Target * seconds))
	plan.Servers = (plan.Partitions + load.Threads - 1) / load.Threads
	plan.PollRecords = int64(min(roundUp(float64(load.PollInterval)/float64(scenario.Second)/seconds)-1, math.MaxInt32))
	plan.Capacity = float64(plan.Partitions) / seconds
	if spare := plan.Capacity - load.Rate; spare > load.Rate*tolerance {
		plan.Drain = float64(load.Backlog) / spare
	}
	return plan
}

// tolerance keeps a product such as 120 × (100 / 30) from counting as more than 400.
const tolerance = 1e-12

func roundUp(x float64) float64 { return math.Ceil(x * (1 - tolerance)) }

// Scenario runs the plan's partitions on a number of servers, at the rate without its margin.
func (p *Plan) Scenario(servers int, partitioner string) *scenario.Scenario {
	const topic = "jobs"
	group := scenario.Group{ID: "workers", ConsumerOptions: scenario.ConsumerOptions{
		Topics: []string{topic}, Processing: new(p.PerRecord),
		Config: scenario.Config{
			"auto.offset.reset":    "earliest",
			"max.poll.records":     strconv.FormatInt(max(1, p.PollRecords), 10),
			"max.poll.interval.ms": strconv.FormatInt(int64(p.PollInterval/scenario.Millisecond), 10),
		},
	}}
	for server := range min(servers, scenario.MaxMembers+1) {
		group.Consumers = append(group.Consumers, scenario.Consumer{ID: "s" + strconv.Itoa(server+1), Concurrency: p.Threads})
	}
	s := &scenario.Scenario{
		Seed: 1, Duration: 10 * scenario.Minute,
		Topics: []scenario.Topic{{Name: topic, Partitions: p.Partitions}},
		Producers: []scenario.Producer{
			{ID: "p1", Rate: p.Rate, ProducerOptions: scenario.ProducerOptions{Topic: topic, Partitioner: partitioner}},
		},
		Groups: []scenario.Group{group},
	}
	s.FillDefaults()
	return s
}
