package world

import (
	"slices"

	"regroup/core/internal/fact"
	"regroup/core/internal/protocol"
)

// How much of the recent past a journal keeps.
const (
	keptFacts    = 1000
	keptMessages = 1000
	keptFlows    = 128
)

// Journal is the recent past. It is part of the state, so that a rewind brings back its own.
type Journal struct {
	Facts    Recent[*fact.Fact]
	Messages Recent[Sent]              // all but routine ones
	Flows    Recent[*protocol.Message] // those that carry records
	Refused  []*fact.Fact
	// Notable counts facts, and the sending and arrival of messages that are not routine.
	Notable int64
}

// Sent is a message, and whether it went to a member that could not hear it.
type Sent struct {
	*protocol.Message
	Lost bool
}

// Recent is the end of a sequence. It is only appended to or replaced, so clones share it.
type Recent[T any] []T

func (r *Recent[T]) add(item T, keep int) {
	if len(*r) >= 2*keep {
		*r = append(make([]T, 0, 2*keep), (*r)[len(*r)-keep:]...)
	}
	*r = append(*r, item)
}

func (j *Journal) recordFact(f *fact.Fact) {
	j.Notable++
	f.ID = j.Notable
	j.Facts.add(f, keptFacts)
}

func (j *Journal) recordMessage(m *protocol.Message, lost bool) {
	switch {
	case !m.Routine:
		j.Notable++
		j.Messages.add(Sent{m, lost}, keptMessages)
	case m.API == protocol.Produce || m.API == protocol.Fetch && m.Response:
		j.Flows.add(m, keptFlows)
	}
}

func (j *Journal) cloneJournal() Journal {
	return Journal{slices.Clip(j.Facts), slices.Clip(j.Messages), slices.Clip(j.Flows), slices.Clip(j.Refused), j.Notable}
}
