package main

import (
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"regroup/core/assign"
)

// timeFranz times the balancing alone: the members' metadata is decoded
// beforehand, and the plan is not encoded.
func timeFranz(in assign.Input) (timing, error) {
	strategy := kgo.CooperativeStickyBalancer()
	var joined []kmsg.JoinGroupResponseMember
	for _, m := range in.Members {
		owned := map[string][]int32{}
		for topic, numbers := range m.Owned {
			for _, n := range numbers {
				owned[topic] = append(owned[topic], int32(n))
			}
		}
		metadata := strategy.JoinGroupMetadata(m.Topics, owned, int32(m.Generation))
		joined = append(joined, kmsg.JoinGroupResponseMember{MemberID: m.ID, ProtocolMetadata: metadata})
	}
	topics := map[string]int32{}
	for name, n := range in.Topics {
		topics[name] = int32(n)
	}
	balancer, _, err := strategy.MemberBalancer(joined)
	if err != nil {
		return timing{}, err
	}
	var plan kgo.IntoSyncAssignment
	took := measure(func() { plan, err = balancer.(kgo.GroupMemberBalancerOrError).BalanceOrError(topics) })
	if err != nil {
		return timing{}, err
	}
	return took, checkComplete("franz-go", plan.(*kgo.BalancePlan).AsMemberIDMap())
}
