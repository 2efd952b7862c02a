package consumer

import (
	"slices"

	"regroup/core/internal/protocol"
	"regroup/core/scenario"
)

// pool is the threads that an async consumer hands its records to. When its queue is full the
// consumer pauses its partitions and polls on, until half of the queue is free.
type pool struct {
	waiting      []protocol.Span
	jobs         []job // by the time they end
	queued, busy int64
	paused       bool
}

// job is records that threads began together, one each.
type job struct {
	records protocol.Span
	ends    scenario.Duration
}

func (m *Member) pooled() bool { return m.settings.Async.Threads > 0 }

func (p *pool) size() int64 { return p.queued + p.busy }

func (p *pool) enqueue(spans []protocol.Span) {
	for _, span := range spans {
		p.waiting, p.queued = append(p.waiting, span), p.queued+span.Records
	}
}

// poolRoom returns how many more records the pool takes now.
func (m *Member) poolRoom() int64 {
	limits := m.settings.Async
	room := int64(limits.Threads+limits.Queue) - m.pool.size()
	m.pool.paused = room <= 0 || m.pool.paused && m.pool.queued > int64(limits.Queue/2)
	if m.pool.paused {
		return 0
	}
	return room
}

func (m *Member) startJobs() {
	p := &m.pool
	emptied := 0
	for threads := int64(m.settings.Async.Threads); !m.stalled && p.busy < threads && emptied < len(p.waiting); {
		span := p.waiting[emptied]
		records, each := m.stretch(span)
		if each > 0 { // One thread does any number of the others in this instant.
			records = min(records, threads-p.busy)
		}
		started := job{head(span, records), m.env.Now + each}
		place := len(p.jobs)
		for place > 0 && p.jobs[place-1].ends > started.ends {
			place--
		}
		p.jobs = slices.Insert(p.jobs, place, started)
		p.queued, p.busy = p.queued-records, p.busy+records
		if p.waiting[emptied] = skip(span, records); records == span.Records {
			emptied++
		}
	}
	p.waiting = p.waiting[emptied:]
	m.awaitJob()
}

func (m *Member) finishJobs() {
	p := &m.pool
	for len(p.jobs) > 0 && p.jobs[0].ends <= m.env.Now {
		p.busy -= p.jobs[0].records.Records
		m.handled(p.jobs[0].records)
		p.jobs = p.jobs[1:]
	}
	m.startJobs()
}

func (m *Member) postponeJobs(by scenario.Duration) {
	for i := range m.pool.jobs {
		m.pool.jobs[i].ends += by
	}
	m.awaitJob()
}

func (m *Member) awaitJob() {
	if len(m.pool.jobs) > 0 {
		m.env.Set(m.timers[poolTimer], m.pool.jobs[0].ends)
	}
}
