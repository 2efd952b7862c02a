package consumer

import (
	"cmp"
	"slices"

	"regroup/core/internal/id"
	"regroup/core/internal/protocol"
	"regroup/core/scenario"
)

// longestStretch keeps the product of records and time for each within an int64.
const longestStretch = 1 << 20

// SlowRecord is a record with its own processing time. It names its partition by topic and index,
// since that partition may not exist yet.
type SlowRecord = scenario.SlowRecord

// CompareSlow is the order in which Spec.Slow is kept.
func CompareSlow(a, b SlowRecord) int {
	return cmp.Or(cmp.Compare(a.Topic, b.Topic), cmp.Compare(a.Partition, b.Partition), cmp.Compare(a.Offset, b.Offset))
}

// stretch returns how many records at the head of a span take the same time, and that time.
func (m *Member) stretch(span protocol.Span) (records int64, each scenario.Duration) {
	records = min(span.Records, longestStretch)
	slow, found := m.nextSlow(span.Partition, span.Offset)
	switch {
	case !found:
	case slow.Offset == span.Offset:
		return 1, slow.Processing
	default:
		records = min(records, slow.Offset-span.Offset)
	}
	return records, m.settings.Processing
}

// pollsAtOnce returns how many polls of so many records to play as one. Records that take no time
// and wait for no commit are all handled in this instant anyway, and there may be millions.
func (m *Member) pollsAtOnce(room int64) int64 {
	const fewPolls = 100
	threadFree := !m.pooled() || !m.stalled && m.pool.busy < int64(m.settings.Async.Threads)
	if m.settings.Processing > 0 || m.settings.Commit != scenario.CommitAuto || room == 0 || !threadFree {
		return 1
	}
	var instant int64
	for _, span := range m.buffer {
		if slow, found := m.nextSlow(span.Partition, span.Offset); found && slow.Offset < span.Offset+span.Records {
			instant += slow.Offset - span.Offset
			break
		}
		instant += span.Records
	}
	if instant/room <= fewPolls {
		return 1
	}
	return instant / room
}

func (m *Member) nextSlow(p id.Partition, from int64) (SlowRecord, bool) {
	if len(m.Slow) == 0 {
		return SlowRecord{}, false
	}
	wanted := SlowRecord{Topic: m.env.Log.TopicOf(p).Name, Partition: m.env.Log.Partitions[p].Index, Offset: from}
	place, _ := slices.BinarySearchFunc(m.Slow, wanted, CompareSlow)
	if place == len(m.Slow) || m.Slow[place].Topic != wanted.Topic || m.Slow[place].Partition != wanted.Partition {
		return SlowRecord{}, false
	}
	return m.Slow[place], true
}

// timeFor returns how long one thread takes over some records.
func (m *Member) timeFor(spans ...protocol.Span) (total scenario.Duration) {
	const ceiling = 1 << 61
	for _, span := range spans {
		for span.Records > 0 {
			records, each := m.stretch(span)
			total = min(ceiling, total+scenario.Duration(records)*each)
			span = skip(span, records)
		}
	}
	return total
}

// head returns the first records of a span.
func head(span protocol.Span, records int64) protocol.Span {
	span.Records = records
	return span
}

// skip returns a span without its first records.
func skip(span protocol.Span, records int64) protocol.Span {
	span.Offset += records
	span.Records -= records
	return span
}
