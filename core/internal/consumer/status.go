package consumer

import (
	"slices"

	"regroup/core/assign"
	"regroup/core/internal/id"
	"regroup/core/internal/protocol"
	"regroup/core/internal/queue"
	"regroup/core/scenario"
)

// Status is a member as observers see it. A time that does not apply is queue.Never.
type Status struct {
	Life     Life
	Failure  string
	Activity string // a sim.Activity
	Phase    string // a sim.Phase
	Epoch    int32

	StalledUntil, IsolatedUntil, NextHeartbeat, NextRefresh, BatchEnds scenario.Duration

	PollLeft                                scenario.Duration
	BatchDone, BatchSize, Queued, Processed int64
}

// Life returns how far the member has come.
func (m *Member) Life() Life { return m.life }

// StartedSince reports whether a connection belonged to an earlier start of the member.
func (m *Member) StartedSince(connection int32) bool { return connection < m.firstConnection }

// Cooperative reports whether the member keeps its partitions while its group rebalances.
func (m *Member) Cooperative() bool {
	return m.settings.Protocol == "consumer" ||
		!slices.ContainsFunc(m.settings.Assignors, func(name string) bool { return !assign.Cooperative(name) })
}

// Settings returns what the member runs with, or last ran with.
func (m *Member) Settings() *scenario.ConsumerSettings { return m.settings }

// Held returns the partitions that the member believes it owns.
func (m *Member) Held() id.Set { return m.held }

// Identity returns the member's id and generation, as it believes them to be.
func (m *Member) Identity() (memberID string, generation int32) {
	if !m.Alive() {
		return "", protocol.NoGeneration
	}
	memberID, generation, _ = m.protocol.identity()
	return memberID, generation
}

// Settled reports whether the member has acted on all that it has been told.
func (m *Member) Settled() bool { return m.Alive() && m.protocol.phase() == "settled" }

// Position returns the next offset that the member will poll, or protocol.NoOffset.
func (m *Member) Position(p id.Partition) int64 {
	if h := m.holding(p); h != nil && h.lookup == located {
		return h.position
	}
	return protocol.NoOffset
}

// InHand visits the records that the member has polled and that no observer has yet been told are
// handled. Those that are finished all the same belong to a stretch that is still under way.
func (m *Member) InHand(visit func(records protocol.Span, finished bool)) {
	for i, span := range m.batch.spans {
		if finished := m.batch.finishedBy(m.env.Now); i == 0 && finished > 0 {
			visit(head(span, finished), true)
			span = skip(span, finished)
		}
		visit(span, false)
	}
	for _, job := range m.pool.jobs {
		visit(job.records, false)
	}
	for _, span := range m.pool.waiting {
		visit(span, false)
	}
}

// Status describes the member.
func (m *Member) Status() Status {
	now := m.env.Now
	status := Status{
		Life: m.life, Failure: m.failure, Epoch: protocol.NoGeneration,
		StalledUntil: m.due(stallTimer), IsolatedUntil: m.due(isolationTimer), NextHeartbeat: m.due(heartbeatTimer),
		NextRefresh: m.due(metadataTimer), BatchEnds: queue.Never, PollLeft: m.settings.MaxPollInterval,
		Queued: m.pool.size(), Processed: m.processed + m.batch.finishedBy(now),
	}
	if !m.Alive() {
		return status
	}
	_, status.Epoch = m.Identity()
	status.Activity, status.Phase = m.activity(), m.protocol.phase()
	if !m.hasCoordinator {
		status.Phase = "finding"
	}
	if m.outsidePoll {
		status.PollLeft -= now - m.polledAt
	}
	if b := &m.batch; len(b.spans) > 0 {
		status.BatchDone, status.BatchSize = b.doneBy(now), b.size
		status.BatchEnds = now + m.timeFor(b.spans...)
		if b.working() {
			status.BatchEnds += b.stretchEnds() - now - m.timeFor(head(b.spans[0], b.stretch))
		}
	}
	return status
}

func (m *Member) activity() string {
	switch {
	case m.stalled:
		return "stalled"
	case m.commit.blocks():
		return "committing"
	case m.batch.working():
		return "processing"
	case m.pool.paused:
		return "pool-full"
	}
	return "polling"
}
