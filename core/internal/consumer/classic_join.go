package consumer

import (
	"slices"

	"regroup/core/assign"
	"regroup/core/internal/fact"
	"regroup/core/internal/protocol"
	"regroup/core/scenario"
)

// prepare commits and gives up what must go before a rejoin. It reports whether that is done.
func (c *classicMember) prepare() bool {
	if c.prepared {
		return true
	}
	if !c.committed && c.settings.Commit == scenario.CommitAuto {
		c.committed = true
		if !c.Cooperative() {
			c.freeze(c.held)
		}
		c.commitAndWait(beforeRevoking, c.positions())
	}
	if c.commit.awaited != nil {
		return false
	}
	if c.generation == protocol.NoGeneration {
		c.lose(c.cause)
	} else if !c.Cooperative() {
		c.revoke(c.held, fact.Eager, c.generation, c.cause)
	}
	c.committed, c.prepared, c.assignedFrom = false, true, nil
	return true
}

func (c *classicMember) sendJoin() {
	subscription := protocol.Subscription{Topics: c.settings.Topics, Owned: c.held, Generation: c.generation}
	if slices.Contains(c.settings.Assignors, assign.Sticky) {
		subscription.Previous, subscription.PreviousGeneration = c.previous, c.previousGeneration
	}
	c.step = joining
	c.cancel(heartbeatTimer)
	c.asked = c.send(&protocol.Message{
		API: protocol.JoinGroup, MemberID: c.memberID, Generation: c.generation, Cause: c.cause,
		Membership: &protocol.Membership{ClientID: c.Name, Reason: c.reason, Subscription: subscription},
	})
}

func (c *classicMember) joinAnswered(response *protocol.Message) {
	switch response.Error {
	case protocol.OK:
	case protocol.MemberIDRequired:
		c.memberID = response.MemberID
		return
	default:
		c.refused(response, response.Cause)
		return
	}
	c.step, c.memberID, c.generation, c.mustRejoin = syncing, response.MemberID, response.Generation, false
	c.commit.ousted = nil
	c.after(heartbeatTimer, max(pollTick, c.settings.HeartbeatInterval))
	body := &protocol.Membership{}
	if response.Membership.Leader == c.memberID {
		body.Plan = c.lead(response.Membership)
	}
	if c.hasCoordinator {
		c.asked = c.send(&protocol.Message{
			API: protocol.SyncGroup, MemberID: c.memberID, Generation: c.generation, Membership: body,
		})
	} else {
		c.requestRejoin(fact.ByRejoin, nil)
	}
}

func (c *classicMember) syncAnswered(response *protocol.Message) {
	if response.Error != protocol.OK {
		c.refused(response, response.Cause)
		return
	}
	c.step, c.unread = joined, response
}

// adopt takes up an assignment. A cooperative member that must give something up rejoins at once,
// so that a second round can hand it on.
func (c *classicMember) adopt(response *protocol.Message) {
	share := response.Membership.Partitions
	c.prepared = false
	for _, p := range share {
		// A static member that returns with other topics is first handed its former share.
		if !slices.Contains(c.settings.Topics, c.env.Log.TopicOf(p).Name) {
			c.requestRejoin(fact.BySubscription, c.since)
			return
		}
	}
	if moving := c.held.Without(share); len(moving) > 0 {
		c.requestRejoin(fact.BySecondRound, c.revoke(moving, fact.Moved, c.generation, response.Cause))
	}
	if response.Membership.Assignor == assign.Sticky {
		c.previous, c.previousGeneration = share, c.generation
	}
	c.gain(share, c.generation, response.Cause)
}
