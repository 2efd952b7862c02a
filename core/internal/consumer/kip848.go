package consumer

import (
	"slices"

	"regroup/core/internal/chance"
	"regroup/core/internal/fact"
	"regroup/core/internal/id"
	"regroup/core/internal/protocol"
	"regroup/core/scenario"
)

// consumerMember is the client's side of KIP-848. Heartbeats bring assignments in the background,
// and the poll loop acts on them.
type consumerMember struct {
	*Member
	memberID string
	epoch    int32
	inGroup  bool // heartbeating: neither new, nor fenced, nor gone
	cause    *fact.Fact

	asked      int64 // the heartbeat in flight
	sendsAll   bool  // the coordinator may have missed what was last sent
	owesAck    bool
	departed   bool
	reconciled bool // with an assignment, since joining

	target    id.Set
	hasTarget bool
	adopting  id.Set // the target being acted on, while its auto-commit is awaited
	committed bool
}

func newConsumerMember(m *Member) *consumerMember {
	memberID := protocol.ConsumerMemberID(chance.Stream(m.env.Seed, m.Name, "member id"), m.starts)
	return &consumerMember{Member: m, memberID: memberID, cause: m.since}
}

func (c *consumerMember) poll() {
	if !c.inGroup {
		c.autoCommit() // it gets out before the callback, and an empty group stores it
		c.lose(c.cause)
		c.inGroup, c.epoch, c.sendsAll, c.reconciled = true, protocol.JoinEpoch, true, false
		if c.hasCoordinator {
			c.heartbeat()
		}
		return
	}
	if c.reconcile() {
		c.reconcile() // a newer target may have come while the first waited for its commit
	}
}

// reconcile commits, gives up what the target lacks, takes what it adds, and tells the coordinator
// at once. It reports whether it got that far.
func (c *consumerMember) reconcile() bool {
	if !c.committed {
		if !c.hasTarget {
			return false
		}
		c.adopting, c.hasTarget, c.committed = c.target, false, true
		c.freeze(c.held.Without(c.adopting))
		if c.settings.Commit == scenario.CommitAuto {
			c.commitAndWait(beforeRevoking, c.positions())
		}
	}
	if c.commit.awaited != nil {
		return false
	}
	if moving := c.held.Without(c.adopting); len(moving) > 0 {
		c.revoke(moving, fact.Moved, c.epoch, c.cause)
	}
	c.gain(c.adopting, c.epoch, c.cause)
	c.committed, c.reconciled, c.owesAck = false, true, true
	if c.hasCoordinator {
		c.heartbeat()
	}
	return true
}

func (c *consumerMember) beating() bool { return c.inGroup }

func (c *consumerMember) hasNetworkThread() bool { return true }

func (c *consumerMember) heartbeat() {
	if !c.inGroup || c.asked != 0 {
		return
	}
	request := &protocol.Message{API: protocol.ConsumerGroupHeartbeat, MemberID: c.memberID, Generation: c.epoch, Cause: c.cause}
	if c.sendsAll || c.owesAck {
		request.Membership = &protocol.Membership{Partitions: c.held, Full: c.sendsAll}
	}
	request.Routine = request.Membership == nil
	c.asked, c.sendsAll, c.owesAck = c.send(request), false, false
	c.after(heartbeatTimer, c.env.Broker.ConsumerHeartbeatInterval)
}

func (c *consumerMember) receive(response *protocol.Message) {
	if response.Request != c.asked {
		return
	}
	c.asked = 0
	if !c.inGroup {
		return
	}
	switch response.Error {
	case protocol.OK:
	case protocol.FencedMemberEpoch, protocol.UnknownMemberID:
		c.dropOut(c.emit(&fact.Fact{Kind: fact.Notified, Reason: response.Error.String(), Cause: response.Cause}))
		return
	default:
		c.fail(response.Error.String(), response.Cause)
		return
	}
	c.epoch, c.commit.ousted = response.Generation, nil
	if share := response.Membership; share != nil && (!c.reconciled || !slices.Equal(share.Partitions, c.target)) {
		c.target, c.hasTarget = share.Partitions, true
		c.cause = c.emit(&fact.Fact{Kind: fact.Notified, Reason: "new-assignment", Generation: c.epoch, Cause: response.Cause})
	}
	if c.owesAck {
		c.heartbeat()
	} else {
		c.after(heartbeatTimer, c.env.Broker.ConsumerHeartbeatInterval)
	}
}

// dropOut stops heartbeats and fetches until the next poll reports the partitions lost and joins anew.
func (c *consumerMember) dropOut(cause *fact.Fact) {
	c.inGroup, c.hasTarget, c.committed, c.owesAck, c.asked = false, false, false, false, 0
	c.epoch, c.cause, c.commit.ousted = protocol.NoGeneration, cause, cause
	c.cancel(heartbeatTimer)
}

func (c *consumerMember) pollTimedOut(cause *fact.Fact) {
	c.sendLeave(fact.ByPollTimeout, cause)
	c.dropOut(cause)
}

func (c *consumerMember) sendLeave(reason string, cause *fact.Fact) int64 {
	if !c.inGroup || !c.hasCoordinator {
		return 0
	}
	var epoch int32 = protocol.LeaveEpoch
	if c.settings.InstanceID != "" {
		epoch = protocol.StaticLeaveEpoch
	}
	return c.send(&protocol.Message{
		API: protocol.ConsumerGroupHeartbeat, MemberID: c.memberID, Generation: epoch,
		Membership: &protocol.Membership{Reason: reason}, Cause: cause,
	})
}

func (c *consumerMember) leave() bool {
	if !c.departed {
		if len(c.held) > 0 && c.inGroup {
			c.revoke(c.held, fact.Closing, c.epoch, c.since)
		}
		c.lose(c.since)
		c.asked = c.sendLeave(fact.ByClose, c.since)
		c.departed, c.inGroup = true, false
	}
	return c.asked == 0
}

func (c *consumerMember) disconnected() { c.asked, c.sendsAll = 0, true }

func (c *consumerMember) identity() (memberID string, generation int32, refusal string) {
	if c.epoch == protocol.JoinEpoch {
		return c.memberID, protocol.NoGeneration, ""
	}
	return c.memberID, c.epoch, ""
}

// commitRefused does nothing: under KIP-848 only a heartbeat tells a member that it is out.
func (c *consumerMember) commitRefused(*protocol.Message) {}

func (c *consumerMember) phase() string {
	switch {
	case !c.inGroup:
		return "out"
	case c.epoch == protocol.JoinEpoch:
		return "joining"
	case c.hasTarget || c.committed:
		return "revoking"
	}
	return "settled"
}

func (c *consumerMember) clone(m *Member) membership {
	clone := *c
	clone.Member = m
	return &clone
}
