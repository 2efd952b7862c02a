package consumer

import (
	"regroup/core/internal/fact"
	"regroup/core/internal/queue"
	"regroup/core/scenario"
)

// closeTimeout is how long close() waits for the broker.
const closeTimeout = 30 * scenario.Second

// run lets the poll loop go on until it has to wait for something.
func (m *Member) run() {
	for m.Alive() && !m.blocked() {
		switch {
		case len(m.batch.spans) > 0:
			m.work()
		case m.life == Closing:
			m.shutDown()
			return
		case !m.poll():
			return
		}
	}
}

func (m *Member) blocked() bool {
	return m.batch.working() || m.commit.blocks() || m.stalled && !m.pooled()
}

// poll is one turn of the loop inside poll(). It reports whether poll() returned records.
func (m *Member) poll() bool {
	if m.outsidePoll {
		m.outsidePoll = false
		m.cancel(pollTimer)
	}
	m.findCoordinator()
	m.protocol.poll()
	if !m.Alive() {
		return false
	}
	if !m.stalled {
		m.delay = nil
	}
	if !m.protocol.hasNetworkThread() {
		m.autoCommit()
	}
	m.locate()
	if !m.Alive() {
		return false
	}
	if m.commit.putBack && m.commitWouldBeRefused() {
		return false // a real application would spin here, polling the batch and putting it back
	}
	m.commit.putBack = false
	m.takeBatch()
	// poll() only asks a network thread to auto-commit, and usually has buffered records out before
	// that thread reads the positions. The commit then covers records that are yet to be handled.
	m.autoCommit()
	m.fetch()
	if len(m.batch.spans) == 0 {
		return false
	}
	m.leavePoll()
	m.announceBatch()
	if m.settings.Commit == scenario.CommitBefore {
		m.commitAndWait(beforeBatch, m.positions())
	}
	return true
}

// leavePoll starts the clock of max.poll.interval.ms, which never runs out inside poll().
func (m *Member) leavePoll() {
	if !m.outsidePoll {
		m.outsidePoll = true
		m.resetPollInterval()
	}
}

func (m *Member) resetPollInterval() {
	m.polledAt = m.env.Now
	if m.outsidePoll {
		m.after(pollTimer, m.settings.MaxPollInterval)
	}
}

// checkPollInterval is the heartbeat loop noticing that the application has not polled in time.
func (m *Member) checkPollInterval() {
	if !m.outsidePoll || m.due(pollTimer) != queue.Never || !m.hasCoordinator || !m.protocol.beating() {
		return
	}
	m.protocol.pollTimedOut(m.emit(&fact.Fact{
		Kind: fact.PollTimeout, Count: m.batch.doneBy(m.env.Now), Total: m.batch.size,
		Span: m.settings.MaxPollInterval, Cause: m.delay,
	}))
}

// shutDown is close(): it waits for the pool, commits if auto-commit is on, and leaves.
func (m *Member) shutDown() {
	if m.pool.size() > 0 {
		return
	}
	if !m.commit.closing {
		m.commit.closing, m.commit.awaited = true, nil
		m.after(patienceTimer, closeTimeout)
		if m.settings.Commit == scenario.CommitAuto {
			m.commitAndWait(onClose, m.positions())
		}
		if m.commit.blocks() {
			return
		}
	}
	if m.protocol.leave() || m.commit.closeExpired {
		m.stop(Closed, &fact.Fact{Kind: fact.Closed, Cause: m.since})
	}
}
