package consumer

import (
	"slices"

	"regroup/core/internal/fact"
	"regroup/core/internal/id"
	"regroup/core/internal/protocol"
)

// locate asks where to read partitions that have no position: first the committed offset, then
// what auto.offset.reset says.
func (m *Member) locate() {
	if m.unplaced == 0 || !m.hasCoordinator {
		return
	}
	m.unplaced = 0
	if spans := m.ask(needsCommitted); len(spans) > 0 {
		m.send(&protocol.Message{API: protocol.OffsetFetch, Spans: spans})
	}
	switch spans := m.ask(needsReset); {
	case len(spans) == 0:
	case m.settings.AutoOffsetReset == "none":
		m.fail("NoOffsetForPartitionException", nil)
	default:
		m.send(&protocol.Message{
			API: protocol.ListOffsets, Routine: true, Spans: spans, Earliest: m.settings.AutoOffsetReset == "earliest",
		})
	}
}

// ask moves the holdings at one step of their lookup to the next, and returns their partitions.
func (m *Member) ask(step lookup) (spans []protocol.Span) {
	for i := range m.holdings {
		if h := &m.holdings[i]; h.lookup == step {
			h.lookup++
			spans = append(spans, protocol.Span{Partition: m.held[i]})
		}
	}
	return spans
}

// located takes in an OffsetFetch or ListOffsets response.
func (m *Member) located(response *protocol.Message) {
	asked := askedCommitted
	if response.API == protocol.ListOffsets {
		asked = askedReset
	}
	var reset id.Set
	var passedOver int64
	for _, span := range response.Spans {
		switch h := m.holding(span.Partition); {
		case h == nil || h.lookup != asked:
		case span.Offset == protocol.NoOffset:
			h.lookup = needsReset
			m.unplaced++
		default:
			h.position, h.lookup, m.fetching = span.Offset, located, 0
			m.env.Observer.Positioned(m.Group, span.Partition, span.Offset)
			reset, passedOver = append(reset, span.Partition), passedOver+span.Offset
		}
	}
	if asked == askedReset && len(reset) > 0 {
		m.emit(&fact.Fact{Kind: fact.OffsetReset, Partitions: reset, Reason: m.settings.AutoOffsetReset, Count: passedOver})
	}
}

// fetch asks for more records once all that were fetched have been polled.
func (m *Member) fetch() {
	if m.fetching != 0 || len(m.buffer) > 0 || m.isolated || m.pool.paused {
		return
	}
	var wanted []protocol.Span
	for turn := range m.holdings {
		place := (m.fetchFrom + turn) % len(m.holdings)
		if h := &m.holdings[place]; h.readable() {
			if wanted == nil {
				wanted = make([]protocol.Span, 0, len(m.holdings)-turn)
			}
			wanted = append(wanted, protocol.Span{Partition: m.held[place], Offset: h.position})
		}
	}
	if len(wanted) > 0 {
		m.fetching = m.send(&protocol.Message{API: protocol.Fetch, Routine: true, Spans: wanted})
	}
}

func (m *Member) fetched(response *protocol.Message) {
	if response.Request != m.fetching {
		return
	}
	m.fetching = 0
	if response.Expired && m.outsidePoll {
		return // the real fetch came back empty, and only poll() sends another
	}
	for _, span := range response.Spans {
		place, _ := slices.BinarySearch(m.held, span.Partition)
		if h := &m.holdings[place]; h.readable() && h.position == span.Offset {
			m.buffer = append(m.buffer, span)
		}
		m.fetchFrom = place + 1 // partitions that had records go to the back, so that none starves
	}
}

// takeBatch hands out buffered records, emptying one partition's share before the next.
func (m *Member) takeBatch() {
	room := int64(m.settings.MaxPollRecords)
	if m.pooled() {
		room = min(room, m.poolRoom())
	}
	room *= m.pollsAtOnce(room)
	m.batch.size, m.batch.done = 0, 0
	emptied := 0
	for emptied < len(m.buffer) && room > 0 {
		rest := &m.buffer[emptied]
		taken := protocol.Span{Partition: rest.Partition, Offset: rest.Offset, Records: min(rest.Records, room)}
		rest.Offset, rest.Records, room = rest.Offset+taken.Records, rest.Records-taken.Records, room-taken.Records
		m.holding(taken.Partition).position = rest.Offset
		m.batch.spans, m.batch.size = append(m.batch.spans, taken), m.batch.size+taken.Records
		if rest.Records == 0 {
			emptied++
		}
	}
	m.buffer = slices.Delete(m.buffer, 0, emptied)
}

// putBack seeks to the start of a batch that will not be handled.
func (m *Member) putBack() {
	for _, span := range slices.Backward(m.batch.spans) {
		m.holding(span.Partition).position = span.Offset
	}
	m.batch, m.buffer, m.fetching = batch{}, nil, 0
}
