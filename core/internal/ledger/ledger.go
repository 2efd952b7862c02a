// Package ledger keeps a group's accounts: lag, duplicates, skipped records, pauses and rebalances.
// It only observes; nothing in a run depends on it.
package ledger

import (
	"slices"

	"regroup/core/internal/env"
	"regroup/core/internal/fact"
	"regroup/core/internal/history"
	"regroup/core/internal/id"
	"regroup/core/internal/protocol"
	"regroup/core/scenario"
)

// None is an offset, slot or time that does not exist.
const None = -1

// Ledger is the accounts of one group. It names members by their slot in the group.
type Ledger struct {
	env   *env.Env
	group id.Group
	// Chart receives what is drawn over time. It is nil while a past stretch is played again.
	Chart *history.Group

	fromStart bool // auto.offset.reset is earliest
	topics    []topic
	lanes     []lane    // by partition
	spare     intervals // memory that Tally reuses

	Processed, Backlog int64
	Evictions          int
	rebalances
}

type topic struct {
	read     bool
	allotted bool // an assignment has covered it
}

type lane struct {
	handled    intervals
	duplicates int64
	start      int64 // offsets below it are from before the group's start; None until that is known
	committed  int64
	backlog    int64

	holders     []int // the latest last; replaced, not changed
	pausedSince scenario.Duration
	paused      scenario.Duration
	owner       int // at the end of the last rebalance

	newPosition bool       // nothing has been polled since a member looked up where to read
	loss        *fact.Fact // why work since the last commit may be done again
}

// New returns empty accounts.
func New(e *env.Env, group id.Group, fromStart bool) *Ledger {
	return &Ledger{env: e, group: group, fromStart: fromStart}
}

// Reads reports whether the group has subscribed to a topic or committed in it.
func (l *Ledger) Reads(topic int) bool { return topic < len(l.topics) && l.topics[topic].read }

// Read starts accounts for a topic, or for the partitions that have been added to it.
func (l *Ledger) Read(number int) {
	for len(l.topics) <= number {
		l.topics = append(l.topics, topic{})
	}
	l.topics[number].read = true
	for _, p := range l.env.Log.Topics[number].Partitions {
		for int(p) >= len(l.lanes) {
			l.lanes = append(l.lanes, lane{start: None, committed: None, pausedSince: None, owner: None})
			if added := len(l.lanes) - 1; l.env.Log.Partitions[added].Topic == number && l.topics[number].allotted {
				l.lanes[added].start = 0
			}
		}
		l.Appended(p)
	}
}

// Allotted marks the group's start in the topics of an assignment. What is missed in partitions
// that this first assignment lacked is skipped, not from before the start.
func (l *Ledger) Allotted(partitions id.Set) {
	for _, p := range partitions {
		number := l.env.Log.Partitions[p].Topic
		if l.topics[number].allotted {
			continue
		}
		l.topics[number].allotted = true
		for _, sibling := range l.env.Log.Topics[number].Partitions {
			if !partitions.Has(sibling) {
				l.begin(sibling, 0)
			}
		}
	}
}

func (l *Ledger) begin(p id.Partition, offset int64) {
	if l.lanes[p].start == None {
		l.lanes[p].start = offset
	}
	l.Appended(p)
}

// Appended brings a partition's backlog up to date.
func (l *Ledger) Appended(p id.Partition) {
	lane, end := &l.lanes[p], l.env.Log.Partitions[p].End
	backlog := end
	switch {
	case lane.committed != None:
		backlog -= lane.committed
	case lane.start != None:
		backlog -= lane.start
	case !l.fromStart:
		backlog = 0
	}
	l.Backlog += backlog - lane.backlog
	lane.backlog = backlog
	if l.Chart != nil {
		l.Chart.Backlog(p, l.env.Now, backlog, l.Backlog)
	}
}

// Positioned notes where a member begins to read.
func (l *Ledger) Positioned(p id.Partition, offset int64) {
	l.lanes[p].newPosition = true
	l.begin(p, offset)
}

// Committed notes a stored offset.
func (l *Ledger) Committed(p id.Partition, offset int64) {
	l.lanes[p].committed, l.lanes[p].loss = offset, nil
	l.begin(p, offset)
}

// Polled emits a fact when a member's first records from a partition have been handled before.
func (l *Ledger) Polled(client id.Client, spans []protocol.Span) {
	for _, span := range spans {
		lane := &l.lanes[span.Partition]
		if !lane.newPosition {
			continue
		}
		lane.newPosition = false
		if lane.handled.count(span.Offset, span.Offset+span.Records) > 0 {
			l.env.Emit(&fact.Fact{
				Kind: fact.Repeating, Group: l.group, Client: client, Partitions: id.Set{span.Partition},
				Count: lane.handled.count(span.Offset, l.env.Log.Partitions[span.Partition].End), Cause: lane.loss,
			})
		}
	}
}

// Handled counts finished records.
func (l *Ledger) Handled(span protocol.Span) {
	lane := &l.lanes[span.Partition]
	lane.duplicates += lane.handled.add(span.Offset, span.Offset+span.Records)
	l.Processed += span.Records
	if l.Chart != nil {
		l.Chart.Processed(l.env.Now, l.Processed)
	}
}

// Note takes in a fact about the member in a slot, or about the group.
func (l *Ledger) Note(f *fact.Fact, slot int) {
	switch f.Kind {
	case fact.Assigned:
		for _, p := range f.Partitions {
			l.setHolders(p, append(slices.Clip(l.lanes[p].holders), slot))
		}
	case fact.Revoked, fact.Lost, fact.Crashed, fact.Failed:
		for _, p := range f.Partitions {
			l.setHolders(p, slices.DeleteFunc(slices.Clone(l.lanes[p].holders), func(s int) bool { return s == slot }))
			if l.lanes[p].loss == nil {
				l.lanes[p].loss = f
			}
		}
	case fact.CommitFailed:
		for _, p := range f.Partitions {
			l.lanes[p].loss = f
		}
	case fact.MemberRemoved:
		if f.Reason != fact.ByClose {
			l.Evictions++
		}
	}
	l.count(f)
}

func (l *Ledger) setHolders(p id.Partition, holders []int) {
	lane := &l.lanes[p]
	lane.paused, lane.pausedSince = lane.pausedBy(l.env.Now), None
	lane.holders = holders
	if len(holders) == 0 {
		lane.pausedSince = l.env.Now
	}
	if l.Chart != nil {
		l.Chart.Holder(p, l.env.Now, lane.holder())
	}
}

func (l *lane) holder() int {
	if len(l.holders) == 0 {
		return None
	}
	return l.holders[len(l.holders)-1]
}

func (l *lane) pausedBy(now scenario.Duration) scenario.Duration {
	if l.pausedSince == None {
		return l.paused
	}
	return l.paused + now - l.pausedSince
}

// Rewrite makes the present the end of a chart, whose later part belonged to another future.
func (l *Ledger) Rewrite(chart *history.Group) {
	chart.Truncate(l.env.Now, l.Backlog, l.Processed, l.Rebalances(), func(p id.Partition) int64 {
		if int(p) >= len(l.lanes) {
			return 0
		}
		return l.lanes[p].backlog
	})
}

// Clone returns an independent copy that lives in e.
func (l *Ledger) Clone(e *env.Env) *Ledger {
	clone := *l
	clone.env, clone.Chart, clone.spare = e, nil, nil
	clone.topics, clone.lanes, clone.finished = slices.Clone(l.topics), slices.Clone(l.lanes), slices.Clip(l.finished)
	// Most lanes have one interval, so one allocation serves them all.
	pool := make(intervals, 0, len(l.lanes))
	for p := range clone.lanes {
		first := len(pool)
		pool = append(pool, l.lanes[p].handled...)
		clone.lanes[p].handled = slices.Clip(pool[first:])
	}
	return &clone
}
