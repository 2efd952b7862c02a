package consumer

import (
	"slices"

	"regroup/core/internal/fact"
	"regroup/core/internal/id"
	"regroup/core/internal/protocol"
	"regroup/core/internal/queue"
)

// partitions is what a member believes it owns, and what it has fetched of that.
type partitions struct {
	held     id.Set
	holdings []holding // in step with held
	unplaced int       // holdings whose lookup has a request to send

	buffer    []protocol.Span // fetched and not yet polled
	fetching  int64           // ID of the Fetch in flight, or 0
	fetchFrom int             // the holding that the next Fetch names first
}

// lookup is how far the search for a partition's position has come.
type lookup uint8

const (
	needsCommitted lookup = iota
	askedCommitted
	needsReset
	askedReset
	located
)

type holding struct {
	position int64
	lookup   lookup
	revoking bool // about to be given up, so neither fetched nor polled
}

func (h *holding) readable() bool { return h.lookup == located && !h.revoking }

func (p *partitions) holding(partition id.Partition) *holding {
	if place, found := slices.BinarySearch(p.held, partition); found {
		return &p.holdings[place]
	}
	return nil
}

// hold replaces the set of partitions, keeping the positions of those that stay.
func (p *partitions) hold(set id.Set) {
	holdings := make([]holding, len(set))
	p.unplaced = 0
	for i, partition := range set {
		if old := p.holding(partition); old != nil {
			holdings[i] = *old
			holdings[i].revoking = false
		}
		if holdings[i].lookup == needsCommitted || holdings[i].lookup == needsReset {
			p.unplaced++
		}
	}
	p.held, p.holdings, p.fetching, p.fetchFrom = set, holdings, 0, 0
	p.buffer = slices.DeleteFunc(p.buffer, func(s protocol.Span) bool { return !set.Has(s.Partition) })
}

// freeze stops reading partitions that are about to be given up.
func (p *partitions) freeze(set id.Set) {
	for _, partition := range set {
		p.holding(partition).revoking = true
	}
	p.buffer = slices.DeleteFunc(p.buffer, func(s protocol.Span) bool { return set.Has(s.Partition) })
}

// positions returns what a commit of everything polled so far would store.
func (p *partitions) positions() []protocol.Span {
	spans := make([]protocol.Span, 0, len(p.held))
	for i, h := range p.holdings {
		if h.lookup == located {
			spans = append(spans, protocol.Span{Partition: p.held[i], Offset: h.position})
		}
	}
	return spans
}

// revoke runs onPartitionsRevoked.
func (m *Member) revoke(set id.Set, reason string, generation int32, cause *fact.Fact) *fact.Fact {
	m.hold(m.held.Without(set))
	return m.emit(&fact.Fact{Kind: fact.Revoked, Partitions: set, Reason: reason, Generation: generation, Cause: cause})
}

// lose runs onPartitionsLost, if there is anything to lose.
func (m *Member) lose(cause *fact.Fact) {
	if set := m.held; len(set) > 0 {
		m.hold(nil)
		m.emit(&fact.Fact{Kind: fact.Lost, Partitions: set, Cause: cause})
	}
}

// gain runs onPartitionsAssigned with those of the set that are new, even if none is.
func (m *Member) gain(set id.Set, generation int32, cause *fact.Fact) {
	added := set.Without(m.held)
	m.hold(set)
	for _, p := range added {
		// A partition that it has not heard of makes the client refresh its metadata.
		if m.env.Log.Partitions[p].Index >= m.metadata.Count(m.env.Log.TopicOf(p), m.env.Now) {
			m.metadata.Fetched = m.env.Now
		}
	}
	m.restartAutoCommit()
	m.emit(&fact.Fact{Kind: fact.Assigned, Partitions: added, Generation: generation, Cause: cause})
}

// forgetRequests makes the member ask again for whatever it was waiting for.
func (m *Member) forgetRequests() {
	for i := range m.holdings {
		if h := &m.holdings[i]; h.lookup == askedCommitted || h.lookup == askedReset {
			h.lookup--
			m.unplaced++
		}
	}
	m.fetching, m.commit.request = 0, 0
	if m.commit.awaited != nil && m.due(patienceTimer) == queue.Never {
		m.startPatience()
	}
}
