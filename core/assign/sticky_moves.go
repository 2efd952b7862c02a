package assign

import "regroup/core/assign/internal/java"

// moves remembers where the search has taken partitions from, so that two
// members do not end up trading partitions of one topic.
type moves struct {
	topics  []topic
	topicOf []int
	origin  plan // nobody for a partition that is where it started
	byRoute map[route]*java.Set
}

type route struct{ topic, from, to int }

func newMoves(topics []topic, topicOf []int, empty plan) *moves {
	return &moves{topics: topics, topicOf: topicOf, origin: empty, byRoute: map[route]*java.Set{}}
}

// undoInstead returns a partition of the same topic that went the opposite
// way, or else the partition itself.
func (v *moves) undoInstead(partition, from, to int) int {
	if origin := v.origin[partition]; origin != nobody {
		from = origin
	}
	if opposite := v.byRoute[route{v.topicOf[partition], to, from}]; opposite != nil {
		return opposite.First()
	}
	return partition
}

func (v *moves) record(partition, from, to int) {
	t := v.topicOf[partition]
	if origin := v.origin[partition]; origin != nobody {
		old := route{t, origin, from}
		if v.byRoute[old].Remove(partition); v.byRoute[old].Len() == 0 {
			delete(v.byRoute, old)
		}
		from, v.origin[partition] = origin, nobody
	}
	if from == to {
		return
	}
	taken := route{t, from, to}
	if v.byRoute[taken] == nil {
		v.byRoute[taken] = newPartitionSet(v.topics[t])
	}
	v.byRoute[taken].Add(partition)
	v.origin[partition] = from
}

// appendState appends what decides later moves, to recognise a cycle by.
func (v *moves) appendState(state []int, owner plan) []int {
	state = append(state, v.origin...)
	listed := map[route]bool{}
	for partition, origin := range v.origin {
		if r := (route{v.topicOf[partition], origin, owner[partition]}); origin != nobody && !listed[r] {
			listed[r] = true
			state = append(append(state, v.byRoute[r].Capacity()), v.byRoute[r].Keys()...)
		}
	}
	return state
}

// newPartitionSet is a HashSet of one topic's TopicPartitions, whose hashes
// all differ.
func newPartitionSet(span topic) *java.Set {
	name := java.Hash(span.name)
	return java.NewSet(func(partition int) int32 { return 31*(31+int32(partition-span.first)) + name }, nil)
}
