// Package ledger keeps a group's accounts: lag, duplicates, skipped records, pauses and rebalances.
// It only observes; nothing in a run depends on it.
package ledger

import (
	"slices"

	"regroup/core/internal/env"
	"regroup/core/internal/fact"
	"regroup/core/internal/history"
	"regroup/core/internal/id"
	"regroup/core/internal/paged"
	"regroup/core/internal/protocol"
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
	lanes     paged.Table[lane]
	rarities  paged.Table[rarities]
	spare     intervals // memory that handled reuses

	Processed, Backlog int64
	Evictions          int
	rebalances
}

type topic struct {
	lanes    int  // that have accounts; none if the group does not read it
	allotted bool // an assignment has covered it
}

// New returns empty accounts.
func New(e *env.Env, group id.Group, fromStart bool) *Ledger {
	return &Ledger{env: e, group: group, fromStart: fromStart}
}

// Reads reports whether the group has subscribed to a topic or committed in it.
func (l *Ledger) Reads(topic int) bool { return topic < len(l.topics) && l.topics[topic].lanes > 0 }

// Read starts accounts for a topic, or for the partitions that have been added to it.
func (l *Ledger) Read(number int) {
	for len(l.topics) <= number {
		l.topics = append(l.topics, topic{})
	}
	t := &l.topics[number]
	for index, p := range l.env.Log.Topics[number].Partitions {
		if index == t.lanes {
			t.lanes++
			if *l.lane(p) = (lane{start: None, committed: None, holder: None, pausedSince: None, owner: None}); t.allotted {
				l.lane(p).start = 0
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
	if lane := l.lane(p); lane.start == None {
		lane.start = offset
	}
	l.Appended(p)
}

// Appended brings a partition's backlog up to date.
func (l *Ledger) Appended(p id.Partition) {
	lane, end := l.lane(p), l.env.Log.Partitions[p].End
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
	l.lane(p).newPosition = true
	l.begin(p, offset)
}

// Committed notes a stored offset.
func (l *Ledger) Committed(p id.Partition, offset int64) {
	if l.lane(p).committed = offset; l.rare(p).loss != nil {
		l.rarities.Edit(p, nil).loss = nil
	}
	l.begin(p, offset)
}

// Polled emits a fact when a member's first records from a partition have been handled before.
func (l *Ledger) Polled(client id.Client, spans []protocol.Span) {
	for _, span := range spans {
		lane := l.lane(span.Partition)
		if !lane.newPosition {
			continue
		}
		lane.newPosition = false
		if handled := l.handled(span.Partition); handled.count(span.Offset, span.Offset+span.Records) > 0 {
			l.env.Emit(&fact.Fact{
				Kind: fact.Repeating, Group: l.group, Client: client, Partitions: id.Set{span.Partition},
				Count: handled.count(span.Offset, l.env.Log.Partitions[span.Partition].End), Cause: l.rare(span.Partition).loss,
			})
		}
	}
}

// Handled counts finished records.
func (l *Ledger) Handled(span protocol.Span) {
	l.handle(span.Partition, span.Offset, span.Offset+span.Records)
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
			l.setHolders(p, append(l.holders(p), slot))
		}
	case fact.Revoked, fact.Lost, fact.Crashed, fact.Failed:
		for _, p := range f.Partitions {
			l.setHolders(p, slices.DeleteFunc(l.holders(p), func(s int) bool { return s == slot }))
			if l.rare(p).loss == nil {
				l.rarities.Edit(p, nil).loss = f
			}
		}
	case fact.CommitFailed:
		for _, p := range f.Partitions {
			l.rarities.Edit(p, nil).loss = f
		}
	case fact.MemberRemoved:
		if f.Reason != fact.ByClose {
			l.Evictions++
		}
	}
	l.count(f)
}

// Rewrite makes the present the end of a chart, whose later part belonged to another future.
func (l *Ledger) Rewrite(chart *history.Group) {
	chart.Truncate(l.env.Now, l.Backlog, l.Processed, l.Rebalances(), func(p id.Partition) int64 {
		if lane := l.lanes.Peek(p); lane != nil {
			return lane.backlog
		}
		return 0
	})
}

// Clone returns an independent copy that lives in e.
func (l *Ledger) Clone(e *env.Env) *Ledger {
	clone := *l
	clone.env, clone.Chart, clone.spare = e, nil, nil
	clone.topics, clone.finished = slices.Clone(l.topics), slices.Clip(l.finished)
	clone.lanes, clone.rarities = l.lanes.Clone(), l.rarities.Clone()
	return &clone
}
