package assign

import (
	"fmt"
	"slices"
)

// maxPartitions keeps a mistyped count from exhausting memory.
const maxPartitions = 10_000_000

func validate(in Input) error {
	if err := validateTopics(in.Topics); err != nil {
		return err
	}
	ids, instances := make(map[string]int, len(in.Members)), map[string]int{}
	for i, m := range in.Members {
		if m.ID == "" {
			return fmt.Errorf("members[%d].id: is missing", i)
		}
		if other, taken := ids[m.ID]; taken {
			return fmt.Errorf("members[%d].id: %q is also the id of members[%d]", i, m.ID, other)
		}
		ids[m.ID] = i
		if other, taken := instances[m.InstanceID]; taken {
			return fmt.Errorf("members[%d].instanceId: %q is also that of members[%d]; Kafka would fence one of them",
				i, m.InstanceID, other)
		}
		if m.InstanceID != "" {
			instances[m.InstanceID] = i
		}
	}
	return nil
}

func validateTopics(topics map[string]int) error {
	total := 0
	for _, name := range sortedNames(topics) {
		n := topics[name]
		if n < 0 {
			return fmt.Errorf("topics[%q]: cannot have %d partitions", name, n)
		}
		if n > maxPartitions-total {
			return fmt.Errorf("topics[%q]: passes the limit of %d partitions in all", name, maxPartitions)
		}
		total += n
	}
	return nil
}

// negativeClaim describes a member that owns a partition below zero. Of
// several topics it names the first, so that the message does not vary.
func negativeClaim(member int, owned Partitions) error {
	lowest := map[string]int{}
	for name, numbers := range owned {
		if len(numbers) > 0 && slices.Min(numbers) < 0 {
			lowest[name] = slices.Min(numbers)
		}
	}
	name := sortedNames(lowest)[0]
	return fmt.Errorf("members[%d].owned[%q]: partitions count from 0, so %d is none", member, name, lowest[name])
}
