package consumer

import (
	"slices"

	"regroup/core/internal/fact"
	"regroup/core/internal/protocol"
	"regroup/core/scenario"
)

// longBatch is the time from which a batch is worth a fact: others may have to wait for it.
const longBatch = 5 * scenario.Second

// batch is what one poll() returned. The poll loop works through it in stretches of records that
// take equally long, with one event for each stretch.
type batch struct {
	spans      []protocol.Span // not yet credited as handled
	size, done int64

	stretch int64 // records at the head of spans that are under way
	each    scenario.Duration
	began   scenario.Duration // when the first of them did
}

func (b *batch) working() bool { return b.stretch > 0 }

func (b *batch) stretchEnds() scenario.Duration { return b.began + scenario.Duration(b.stretch)*b.each }

// finishedBy returns how many records of the stretch are finished but not yet credited. The last
// one is finished only by its event.
func (b *batch) finishedBy(now scenario.Duration) int64 {
	if !b.working() || b.each == 0 || now < b.began {
		return 0
	}
	return min(b.stretch-1, int64((now-b.began)/b.each))
}

func (b *batch) doneBy(now scenario.Duration) int64 { return b.done + b.finishedBy(now) }

func (m *Member) announceBatch() {
	m.env.Observer.Polled(m.Client, m.batch.spans)
	if m.pooled() {
		return
	}
	if span := m.timeFor(m.batch.spans...); span >= min(longBatch, m.settings.MaxPollInterval) {
		m.delay = m.emit(&fact.Fact{Kind: fact.LongBatch, Count: m.batch.size, Span: span})
	}
}

// work starts the next stretch of the batch, or hands the batch to the pool.
func (m *Member) work() {
	b := &m.batch
	if m.pooled() {
		m.pool.enqueue(b.spans)
		b.spans, b.size = b.spans[:0], 0
		m.startJobs()
		if m.settings.Commit == scenario.CommitBatch || m.settings.Commit == scenario.CommitRecord {
			m.commitAndWait(afterWork, m.positions())
		}
		return
	}
	b.stretch, b.each = m.stretch(b.spans[0])
	if m.settings.Commit == scenario.CommitRecord {
		b.stretch = 1
	}
	b.began = m.env.Now
	m.env.Set(m.timers[workTimer], b.stretchEnds())
}

func (m *Member) finishStretch() {
	next := skip(m.batch.spans[0], m.batch.stretch)
	m.credit(m.batch.stretch)
	switch {
	case m.settings.Commit == scenario.CommitRecord:
		m.commitAndWait(afterWork, []protocol.Span{head(next, 0)})
	case m.settings.Commit == scenario.CommitBatch && len(m.batch.spans) == 0:
		m.commitAndWait(afterWork, m.positions())
	}
}

// credit counts the first records of the stretch as handled.
func (m *Member) credit(records int64) {
	b := &m.batch
	m.handled(head(b.spans[0], records))
	b.stretch, b.done, b.began = b.stretch-records, b.done+records, b.began+scenario.Duration(records)*b.each
	if b.spans[0] = skip(b.spans[0], records); b.spans[0].Records == 0 {
		b.spans = slices.Delete(b.spans, 0, 1)
	}
}

// creditWork credits what is finished of a stretch that is about to be interrupted.
func (m *Member) creditWork() {
	if finished := m.batch.finishedBy(m.env.Now); finished > 0 {
		m.credit(finished)
	}
}

func (m *Member) handled(records protocol.Span) {
	m.processed += records.Records
	m.env.Observer.Handled(m.Client, records)
}

func (m *Member) postponeStretch(by scenario.Duration) {
	if m.batch.working() {
		m.batch.began += by
		m.env.Set(m.timers[workTimer], m.batch.stretchEnds())
	}
}

// SetProcessing changes the time for one record, from the next record on.
func (m *Member) SetProcessing(each scenario.Duration) {
	settings := *m.settings
	settings.Processing = each
	m.settings = &settings
	if m.batch.working() {
		m.creditWork()
		m.batch.stretch = 1
		m.env.Set(m.timers[workTimer], m.batch.stretchEnds())
	}
}
