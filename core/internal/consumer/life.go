package consumer

import (
	"regroup/core/internal/fact"
	"regroup/core/internal/log"
	"regroup/core/internal/protocol"
	"regroup/core/internal/queue"
	"regroup/core/scenario"
)

// Start starts a member that is not alive.
func (m *Member) Start(settings *scenario.ConsumerSettings, cause *fact.Fact) {
	m.starts++
	m.incarnation = incarnation{
		life: Running, settings: settings, firstConnection: m.connection,
		metadata: log.Metadata{Fetched: m.env.Now, MaxAge: settings.MetadataMaxAge},
	}
	m.since = &fact.Fact{Kind: fact.Started, Cause: cause}
	if settings.Protocol == "consumer" {
		m.protocol = newConsumerMember(m)
	} else {
		m.protocol = newClassicMember(m)
	}
	m.emit(m.since) // only now is the member whole, should an observer look at it
	m.restartAutoCommit()
	m.run()
}

// Close asks the application to stop, which it does once its batch is done.
func (m *Member) Close(cause *fact.Fact) {
	if m.life == Running {
		m.life, m.since = Closing, cause
		m.leavePoll()
		m.run()
	}
}

// Crash ends the member at once.
func (m *Member) Crash(cause *fact.Fact) {
	if m.Alive() {
		m.stop(Crashed, &fact.Fact{Kind: fact.Crashed, Cause: cause})
	}
}

// fail ends the member as a fatal error from poll() would.
func (m *Member) fail(failure string, cause *fact.Fact) {
	m.failure = failure
	m.stop(Failed, &fact.Fact{Kind: fact.Failed, Reason: failure, Cause: cause})
}

func (m *Member) stop(life Life, end *fact.Fact) {
	m.creditWork()
	end.Partitions = m.held
	m.emit(end)
	for purpose := range isolationTimer {
		m.cancel(purpose)
	}
	m.connection++
	m.incarnation = incarnation{life: life, failure: m.failure, settings: m.settings}
}

// Stall hangs the handling of records: the poll loop or, if there is one, the pool.
func (m *Member) Stall(span scenario.Duration, cause *fact.Fact) {
	if !m.Alive() {
		return
	}
	from := m.env.Now
	if m.stalled {
		from = m.due(stallTimer)
	}
	extra := m.env.Now + span - from
	if extra <= 0 {
		return
	}
	m.delay = m.emit(&fact.Fact{Kind: fact.Stalled, Span: span, Cause: cause})
	m.creditWork()
	m.stalled = true
	m.after(stallTimer, span)
	if m.pooled() {
		m.postponeJobs(extra)
		return
	}
	m.postponeStretch(extra)
	m.leavePoll()
}

// Isolate drops the member's connections and keeps it from making new ones. It outlasts a restart.
func (m *Member) Isolate(span scenario.Duration, cause *fact.Fact) {
	m.emit(&fact.Fact{Kind: fact.Isolated, Span: span, Cause: cause})
	if due := m.due(isolationTimer); due == queue.Never || due < m.env.Now+span {
		m.after(isolationTimer, span)
	}
	m.isolated = true
	m.connection++
	if m.Alive() {
		m.hasCoordinator, m.findingCoordinator = false, false
		m.forgetRequests()
		m.protocol.disconnected()
		m.run()
	}
}

func (m *Member) reconnect() {
	m.isolated = false
	m.emit(&fact.Fact{Kind: fact.Reconnected})
	if m.Alive() && (m.protocol.beating() || m.commit.awaited != nil) {
		m.findCoordinator()
	}
}

func (m *Member) findCoordinator() {
	if !m.hasCoordinator && !m.findingCoordinator && !m.isolated {
		m.findingCoordinator = true
		m.send(&protocol.Message{API: protocol.FindCoordinator})
	}
}

func (m *Member) coordinatorFound() {
	m.hasCoordinator, m.findingCoordinator = true, false
	m.checkPollInterval()
	if m.protocol.beating() && m.due(heartbeatTimer) == queue.Never {
		m.protocol.heartbeat()
	}
	m.sendAwaitedCommit()
}
