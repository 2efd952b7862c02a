package consumer

import (
	"cmp"

	"regroup/core/internal/fact"
	"regroup/core/internal/id"
	"regroup/core/internal/protocol"
)

// joinStep is how far a classic member has come with its group.
type joinStep uint8

const (
	unjoined joinStep = iota
	joining           // JoinGroup sent; the heartbeat loop is off
	syncing
	joined
)

// classicMember is the client's side of JoinGroup, SyncGroup and Heartbeat.
type classicMember struct {
	*Member
	step       joinStep
	memberID   string
	generation int32

	mustRejoin bool
	reason     string
	cause      *fact.Fact
	committed  bool // the auto-commit before this rejoin has been tried
	prepared   bool // partitions have been given up for this rejoin

	asked    int64             // the JoinGroup, SyncGroup or LeaveGroup in flight
	unread   *protocol.Message // an answer to one that waits for the poll loop
	departed bool

	previous           id.Set // the last assignment, which the eager sticky assignor remembers
	previousGeneration int32
	assignedFrom       []topicSize // the leader's metadata when it assigned
}

func newClassicMember(m *Member) *classicMember {
	return &classicMember{
		Member:     m,
		generation: protocol.NoGeneration, previousGeneration: protocol.NoGeneration,
		mustRejoin: true, reason: fact.ByJoin, cause: m.since,
	}
}

func (c *classicMember) poll() {
	if answer := c.unread; answer != nil {
		c.unread = nil
		if answer.API == protocol.JoinGroup {
			c.joinAnswered(answer)
		} else {
			c.adopt(answer)
		}
	}
	if !c.Alive() || !c.hasCoordinator || c.asked != 0 {
		return
	}
	c.watchTopics()
	if c.mustRejoin && c.prepare() {
		c.sendJoin()
	}
}

func (c *classicMember) receive(response *protocol.Message) {
	if response.API == protocol.Heartbeat {
		c.heartbeatAnswered(response)
		return
	}
	if response.Request != c.asked {
		return
	}
	c.asked = 0
	switch response.API {
	case protocol.JoinGroup:
		c.unread = response // with the heartbeat loop off, only poll() reads the connection
	case protocol.SyncGroup:
		c.syncAnswered(response)
	}
}

func (c *classicMember) beating() bool { return c.step == syncing || c.step == joined }

func (c *classicMember) hasNetworkThread() bool { return false }

func (c *classicMember) heartbeat() {
	if c.beating() {
		c.send(&protocol.Message{API: protocol.Heartbeat, Routine: true, MemberID: c.memberID, Generation: c.generation})
		c.after(heartbeatTimer, max(pollTick, c.settings.HeartbeatInterval))
	}
}

func (c *classicMember) heartbeatAnswered(response *protocol.Message) {
	if response.Error == protocol.OK || !c.current(response) {
		return
	}
	if response.Error == protocol.RebalanceInProgress && (c.step != joined || c.mustRejoin) {
		return
	}
	c.refused(response, c.emit(&fact.Fact{Kind: fact.Notified, Reason: response.Error.String(), Cause: response.Cause}))
}

func (c *classicMember) commitRefused(response *protocol.Message) {
	if c.current(response) {
		c.refused(response, response.Cause)
	}
}

// current reports whether a refusal concerns the member as it is now, and not an earlier generation.
func (c *classicMember) current(response *protocol.Message) bool {
	return c.beating() && response.MemberID == c.memberID && response.Generation == c.generation
}

// refused acts on an error from the coordinator.
func (c *classicMember) refused(response *protocol.Message, cause *fact.Fact) {
	switch response.Error {
	case protocol.RebalanceInProgress:
		c.requestRejoin(fact.ByRejoin, cause)
	case protocol.UnknownMemberID:
		c.memberID = ""
		c.dropOut(cause)
	case protocol.IllegalGeneration:
		c.dropOut(cause)
	default:
		c.fail(response.Error.String(), cause)
	}
}

func (c *classicMember) requestRejoin(reason string, cause *fact.Fact) {
	if !c.mustRejoin {
		c.mustRejoin, c.reason, c.cause = true, reason, cause
	}
}

// dropOut forgets the generation, so that the next poll reports the partitions lost and joins anew.
func (c *classicMember) dropOut(cause *fact.Fact) {
	c.step, c.generation, c.asked, c.unread = unjoined, protocol.NoGeneration, 0, nil
	c.mustRejoin, c.reason, c.cause, c.commit.ousted = true, fact.ByRejoin, cause, cause
	c.committed, c.prepared = false, false
	c.cancel(heartbeatTimer)
}

func (c *classicMember) pollTimedOut(cause *fact.Fact) {
	c.sendLeave(fact.ByPollTimeout, cause)
	c.memberID = ""
	c.dropOut(cause)
}

// sendLeave returns the ID of the LeaveGroup, or 0 if there is none to send. A static member never
// sends one, so that its place is kept until its session runs out.
func (c *classicMember) sendLeave(reason string, cause *fact.Fact) int64 {
	if c.settings.InstanceID != "" || c.memberID == "" || c.step == unjoined || !c.hasCoordinator {
		return 0
	}
	return c.send(&protocol.Message{
		API: protocol.LeaveGroup, MemberID: c.memberID, Membership: &protocol.Membership{Reason: reason}, Cause: cause,
	})
}

func (c *classicMember) leave() bool {
	if len(c.held) > 0 && c.step == joined {
		c.revoke(c.held, fact.Closing, c.generation, c.since)
	}
	c.lose(c.since)
	// close() waits for its last request to be answered, which may be at the end of a round.
	if !c.departed {
		c.asked = cmp.Or(c.sendLeave(fact.ByClose, c.since), c.asked)
		c.step, c.departed = unjoined, true
	}
	return c.asked == 0
}

func (c *classicMember) disconnected() {
	if c.asked != 0 && !c.departed {
		c.requestRejoin(fact.ByRejoin, nil)
	}
	c.asked = 0
}

func (c *classicMember) identity() (memberID string, generation int32, refusal string) {
	switch c.step {
	case joined:
	case unjoined:
		refusal = "CommitFailedException"
	default:
		refusal = "RebalanceInProgressException"
	}
	return c.memberID, c.generation, refusal
}

func (c *classicMember) phase() string {
	switch {
	case c.step == unjoined && c.commit.ousted != nil:
		return "out"
	case c.step == unjoined || c.step == joining:
		return "joining"
	case c.mustRejoin:
		return "must-rejoin"
	case c.step == syncing || c.unread != nil:
		return "syncing"
	}
	return "settled"
}

func (c *classicMember) clone(m *Member) membership {
	clone := *c
	clone.Member = m
	return &clone
}
