package consumer

import (
	"regroup/core/assign"
	"regroup/core/internal/fact"
	"regroup/core/internal/protocol"
)

// topicSize is how many partitions a leader knew a topic to have.
type topicSize struct {
	topic, partitions int
}

// lead runs the assignor over the roster, on the leader's own metadata.
func (c *classicMember) lead(round *protocol.Membership) []protocol.Share {
	log := &c.env.Log
	input := assign.Input{Topics: c.groupTopics(round.Roster)}
	if round.KeepsPlan {
		return nil
	}
	for _, peer := range round.Roster {
		owned, generation := peer.Subscription.Owned, peer.Subscription.Generation
		if round.Assignor == assign.Sticky {
			owned, generation = peer.Subscription.Previous, peer.Subscription.PreviousGeneration
		}
		input.Members = append(input.Members, assign.Member{
			ID: peer.MemberID, InstanceID: peer.InstanceID, Topics: peer.Subscription.Topics,
			Owned: log.Named(owned), Generation: int(generation),
		})
	}
	assignment, err := assign.Assign(round.Assignor, input)
	if err != nil {
		panic(err) // the input was built from a valid scenario
	}
	plan := make([]protocol.Share, len(round.Roster))
	for i, peer := range round.Roster {
		plan[i] = protocol.Share{MemberID: peer.MemberID, Partitions: log.Numbered(assignment[peer.MemberID], peer.Subscription.Topics)}
	}
	return plan
}

// groupTopics returns the sizes of all the topics that members read, and remembers them.
func (c *classicMember) groupTopics(roster []protocol.Enrolment) map[string]int {
	sizes := map[string]int{}
	for _, peer := range roster {
		for _, name := range peer.Subscription.Topics {
			sizes[name] = 0
		}
	}
	if len(sizes) > len(c.settings.Topics) {
		c.metadata.Fetched = c.env.Now // it has to ask about the topics that only others read
	}
	c.assignedFrom = nil
	for number := range c.env.Log.Topics {
		topic := &c.env.Log.Topics[number]
		if _, read := sizes[topic.Name]; read {
			sizes[topic.Name] = c.metadata.Count(topic, c.env.Now)
			c.assignedFrom = append(c.assignedFrom, topicSize{number, sizes[topic.Name]})
		}
	}
	return sizes
}

// watchTopics rejoins if the leader's metadata shows partitions that it has not assigned, and
// otherwise wakes the poll loop for the refresh that will show them.
func (c *classicMember) watchTopics() {
	for _, known := range c.assignedFrom {
		topic := &c.env.Log.Topics[known.topic]
		switch {
		case c.mustRejoin || len(topic.Partitions) == known.partitions:
		case c.metadata.Count(topic, c.env.Now) != known.partitions:
			c.requestRejoin(fact.ByGrowth, c.emit(&fact.Fact{Kind: fact.GrowthNoticed, Cause: topic.Grew}))
		default:
			c.env.Set(c.timers[metadataTimer], c.metadata.Next(c.env.Now))
		}
	}
}

// TopicGrew lets a member that is waiting in poll() look ahead to its next metadata refresh.
func (m *Member) TopicGrew() { m.run() }
