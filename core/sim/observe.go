package sim

import (
	"regroup/core/internal/fact"
	"regroup/core/internal/history"
	"regroup/core/internal/id"
	"regroup/core/internal/protocol"
)

// Observer hears a run as it is played. Any of its functions may be nil. They may read the run,
// and then see it part of the way through an event, but must not move it, act on it or clone it.
type Observer struct {
	Fact      func(Fact)
	Message   func(Message) // when sent, routine ones too; a Produce has no Group, and its producer as Member
	Handled   func(Handled)
	Committed func(Commit)
}

// Handled is records that a member has finished, the last of them at At or shortly before. Records
// that take equally long are heard of together, when the last is done or the work is interrupted.
type Handled struct {
	At            Time
	Group, Member string
	Partition     Partition
	From, To      int64 // To is the offset after the last
}

// Commit is an offset that the coordinator has stored. Member is empty for a reset.
type Commit struct {
	At            Time
	Group, Member string
	Partition     Partition
	Offset        int64
}

// Observe replaces the run's observer. If no event has been played yet, the observer first hears
// the facts and messages of the consumers that start at time 0.
func (r *Run) Observe(o Observer) {
	r.observer = o
	if r.world.Events > 0 {
		return
	}
	for _, f := range r.world.Facts {
		tap{r}.Fact(f)
	}
	for _, m := range r.world.InFlight() {
		tap{r}.Sent(m)
	}
}

// tap connects the world to a run's observer and charts.
type tap struct{ *Run }

func (t tap) Fact(f *fact.Fact) {
	if t.observer.Fact != nil {
		t.observer.Fact(t.namer().fact(f, t.order, nil))
	}
}

func (t tap) Sent(m *protocol.Message) {
	if t.observer.Message != nil {
		t.observer.Message(t.namer().message(m, t.world.Unheard(m)))
	}
}

func (t tap) Handled(c id.Client, records protocol.Span) {
	if t.observer.Handled != nil {
		names := t.namer()
		t.observer.Handled(Handled{
			At: t.Now(), Group: names.group(t.world.Members[c].Group), Member: names.member(c),
			Partition: names.partition(records.Partition), From: records.Offset, To: records.Offset + records.Records,
		})
	}
}

func (t tap) Committed(g id.Group, c id.Client, p id.Partition, offset int64) {
	if t.observer.Committed != nil {
		names := t.namer()
		t.observer.Committed(Commit{t.Now(), names.group(g), names.member(c), names.partition(p), offset})
	}
}

func (t tap) Chart(g id.Group) *history.Group {
	if int(g) < len(t.charts) {
		return nil
	}
	t.charts = append(t.charts, &history.Group{})
	return t.charts[g]
}
