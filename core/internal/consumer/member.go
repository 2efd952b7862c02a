// Package consumer is one member of a group: the Java client, and the application that polls it.
//
// A member has two loops. The poll loop is the application's thread, which alone runs callbacks,
// rejoins and handles records. The heartbeat loop runs beside it, whatever that thread is doing.
package consumer

import (
	"slices"

	"regroup/core/internal/env"
	"regroup/core/internal/fact"
	"regroup/core/internal/id"
	"regroup/core/internal/log"
	"regroup/core/internal/protocol"
	"regroup/core/internal/queue"
	"regroup/core/scenario"
)

// Life is how far a member's process has come.
type Life string

// The lives.
const (
	NotStarted Life = "not-started"
	Running    Life = "running"
	Closing    Life = "closing"
	Closed     Life = "closed"
	Crashed    Life = "crashed"
	Failed     Life = "failed"
)

// What a member's timers are for. All but the last end with the process.
const (
	heartbeatTimer uint8 = iota
	pollTimer
	workTimer
	poolTimer
	autoCommitTimer
	patienceTimer
	metadataTimer
	stallTimer
	isolationTimer
	timerCount
)

// membership is the client's side of one of the two group protocols.
type membership interface {
	// poll does what the protocol does inside poll(): callbacks and rejoining.
	poll()
	receive(response *protocol.Message)
	// heartbeat runs when one is due and the coordinator is known.
	heartbeat()
	// beating reports whether the heartbeat loop is on, and so watches the poll interval.
	beating() bool
	// hasNetworkThread reports whether a thread other than the application's sends every request.
	hasNetworkThread() bool
	pollTimedOut(cause *fact.Fact)
	// leave works towards leaving the group, and reports whether that is done.
	leave() bool
	disconnected()
	// identity returns what a commit bears, or why the client itself refuses to send one.
	identity() (memberID string, generation int32, refusal string)
	commitRefused(response *protocol.Message)
	phase() string
	clone(m *Member) membership
}

// Spec is what stays the same over all of a member's starts.
type Spec struct {
	Client id.Client
	Group  id.Group
	Name   string
	Slow   []SlowRecord // sorted by partition and offset
}

// Member is one consumer.
type Member struct {
	Spec
	env    *env.Env
	timers [timerCount]queue.Timer

	connection int32
	isolated   bool
	starts     uint64
	processed  int64
	incarnation
}

// incarnation is the state that a start begins anew.
type incarnation struct {
	life            Life
	firstConnection int32
	failure         string
	settings        *scenario.ConsumerSettings
	protocol        membership
	metadata        log.Metadata
	since           *fact.Fact // its start, or the close that is under way

	hasCoordinator, findingCoordinator bool

	outsidePoll bool
	polledAt    scenario.Duration
	delay       *fact.Fact // the long batch or stall that keeps it from polling
	stalled     bool

	partitions
	batch  batch
	pool   pool
	commit commitState
}

// New returns a member that has not started.
func New(e *env.Env, spec Spec, settings *scenario.ConsumerSettings) *Member {
	m := &Member{Spec: spec, env: e, incarnation: incarnation{life: NotStarted, settings: settings}}
	for purpose := range timerCount {
		m.timers[purpose] = e.NewTimer(queue.Alarm{Owner: queue.Member, Purpose: purpose, Actor: int32(spec.Client)})
	}
	return m
}

// Alive reports whether the member is running or closing.
func (m *Member) Alive() bool { return m.life == Running || m.life == Closing }

// Hears reports whether a response will reach the member.
func (m *Member) Hears(response *protocol.Message) bool { return response.Connection == m.connection }

// Receive handles a response.
func (m *Member) Receive(response *protocol.Message) {
	if !m.Hears(response) {
		return
	}
	switch response.API {
	case protocol.FindCoordinator:
		m.coordinatorFound()
	case protocol.Fetch:
		m.fetched(response)
	case protocol.OffsetFetch, protocol.ListOffsets:
		m.located(response)
	case protocol.OffsetCommit:
		m.commitAnswered(response)
	default:
		m.protocol.receive(response)
		if response.Routine && response.Error == protocol.OK {
			return
		}
	}
	m.run()
}

// Ring handles one of the member's timers.
func (m *Member) Ring(purpose uint8) {
	switch purpose {
	case heartbeatTimer:
		if m.hasCoordinator {
			m.checkPollInterval()
			m.protocol.heartbeat()
		}
		return
	case pollTimer:
		// A network thread sleeps until the next heartbeat or commit, and may miss a short overrun.
		if !m.protocol.hasNetworkThread() {
			m.checkPollInterval()
		}
		return
	case workTimer:
		m.finishStretch()
	case poolTimer:
		m.finishJobs()
	case autoCommitTimer:
		m.commit.autoDue = true
	case patienceTimer:
		m.givenUp()
	case stallTimer:
		m.stalled = false
		m.emit(&fact.Fact{Kind: fact.Resumed, Cause: m.delay})
		m.startJobs()
	case isolationTimer:
		m.reconnect()
	}
	m.run()
}

func (m *Member) send(request *protocol.Message) int64 {
	request.Group, request.Client, request.Connection, request.Settings = m.Group, m.Client, m.connection, m.settings
	return m.env.Send(request)
}

func (m *Member) emit(f *fact.Fact) *fact.Fact {
	f.Group, f.Client = m.Group, m.Client
	return m.env.Emit(f)
}

func (m *Member) after(purpose uint8, span scenario.Duration) { m.env.After(m.timers[purpose], span) }
func (m *Member) cancel(purpose uint8)                        { m.env.Stop(m.timers[purpose]) }
func (m *Member) due(purpose uint8) scenario.Duration         { return m.env.When(m.timers[purpose]) }

// Clone returns an independent copy that lives in e.
func (m *Member) Clone(e *env.Env) *Member {
	clone := *m
	clone.env = e
	clone.holdings, clone.buffer = slices.Clone(m.holdings), slices.Clone(m.buffer)
	clone.batch.spans = slices.Clone(m.batch.spans)
	clone.pool.waiting, clone.pool.jobs = slices.Clone(m.pool.waiting), slices.Clone(m.pool.jobs)
	if m.protocol != nil {
		clone.protocol = m.protocol.clone(&clone)
	}
	return &clone
}
