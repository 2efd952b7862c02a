package consumer

import (
	"regroup/core/internal/fact"
	"regroup/core/internal/id"
	"regroup/core/internal/protocol"
	"regroup/core/scenario"
)

// pollTick is the shortest pace of auto-commits: an interval of 0 still has to wait for poll() to wake.
const pollTick = scenario.Millisecond

// occasion is why a member waits for a commit.
type occasion uint8

const (
	afterWork occasion = iota
	beforeBatch
	onClose
	beforeRevoking // the only one that poll() returns during
)

type commitState struct {
	awaited  []protocol.Span // offsets of the commit being waited for
	occasion occasion
	request  int64 // its ID once sent

	autoDue               bool
	closing, closeExpired bool
	putBack               bool // the last batch was dropped, because the commit before it failed
	// ousted is why the member is out of its group, and so why its commits fail.
	ousted *fact.Fact
}

// blocks reports whether the poll loop is inside commitSync().
func (c *commitState) blocks() bool { return c.awaited != nil && c.occasion != beforeRevoking }

func (m *Member) restartAutoCommit() {
	if m.settings.Commit == scenario.CommitAuto {
		m.commit.autoDue = false
		m.after(autoCommitTimer, max(pollTick, m.settings.AutoCommitInterval))
	}
}

// autoCommit stores the positions if it is time to, without waiting for the answer.
func (m *Member) autoCommit() {
	if !m.commit.autoDue || !m.hasCoordinator {
		return
	}
	m.restartAutoCommit()
	if offsets := m.positions(); len(offsets) > 0 {
		m.sendCommit(offsets, true)
	}
}

// commitAndWait commits offsets; commit.awaited stays set until that has succeeded or failed.
func (m *Member) commitAndWait(why occasion, offsets []protocol.Span) {
	if len(offsets) == 0 {
		return
	}
	m.commit.awaited, m.commit.occasion, m.commit.request = offsets, why, 0
	if !m.hasCoordinator {
		m.startPatience()
		m.findCoordinator()
	}
	m.sendAwaitedCommit()
	m.checkPollInterval() // sending wakes a KIP-848 client's network thread
}

// startPatience bounds the wait for a commit that has no coordinator to go to.
func (m *Member) startPatience() {
	switch {
	case m.commit.closing:
	case m.commit.occasion == beforeRevoking:
		m.after(patienceTimer, m.settings.MaxPollInterval)
	default:
		m.after(patienceTimer, m.settings.APITimeout)
	}
}

func (m *Member) sendAwaitedCommit() {
	c := &m.commit
	if c.awaited == nil || c.request != 0 || !m.hasCoordinator {
		return
	}
	if c.request = m.sendCommit(c.awaited, c.occasion == afterWork || c.occasion == beforeBatch); c.request == 0 {
		m.endWait(false)
	}
}

func (m *Member) commitWouldBeRefused() bool {
	_, _, refusal := m.protocol.identity()
	return refusal != ""
}

// sendCommit returns the ID of the request, or 0 if the client itself refuses to send it.
func (m *Member) sendCommit(offsets []protocol.Span, routine bool) int64 {
	memberID, generation, refusal := m.protocol.identity()
	if refusal != "" {
		m.commitFailed(offsets, refusal)
		return 0
	}
	return m.send(&protocol.Message{
		API: protocol.OffsetCommit, Routine: routine, MemberID: memberID, Generation: generation, Spans: offsets,
	})
}

func (m *Member) commitAnswered(response *protocol.Message) {
	if response.Error != protocol.OK {
		m.commitFailed(response.Spans, response.Error.String())
		m.protocol.commitRefused(response)
	}
	if m.commit.awaited != nil && response.Request == m.commit.request {
		m.endWait(response.Error == protocol.OK)
	}
}

// givenUp ends a wait that has timed out.
func (m *Member) givenUp() {
	m.commit.closeExpired = m.commit.closing
	if m.commit.awaited != nil {
		m.commitFailed(m.commit.awaited, "TimeoutException")
		m.endWait(false)
	}
}

func (m *Member) endWait(stored bool) {
	m.commit.awaited, m.commit.request = nil, 0
	if !m.commit.closing {
		m.cancel(patienceTimer)
	}
	if !stored && m.commit.occasion == beforeBatch {
		m.commit.putBack = true
		m.putBack()
	}
}

func (m *Member) commitFailed(offsets []protocol.Span, reason string) {
	set := make(id.Set, len(offsets))
	for i, span := range offsets {
		set[i] = span.Partition
	}
	m.emit(&fact.Fact{Kind: fact.CommitFailed, Partitions: set, Reason: reason, Cause: m.commit.ousted})
}
