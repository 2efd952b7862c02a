// Package sim runs a scenario: a deterministic simulation of Kafka producers, consumers and their
// group coordinator. A run is a pure function of its scenario, however it is stepped.
//
// Structs in this package may gain fields and its string types may gain values. The settings in a
// View share their lists with the run, so read them only.
package sim

import (
	"strconv"

	"regroup/core/scenario"
)

// Time is an instant counted from the start of a run, or a span, in microseconds.
type Time = scenario.Duration

// None stands for an offset, lag, index or time that does not exist.
const None = -1

// Partition names one partition of a topic.
type Partition struct {
	Topic string
	Index int
}

// String writes a partition as Kafka does: orders-3.
func (p Partition) String() string { return p.Topic + "-" + strconv.Itoa(p.Index) }
