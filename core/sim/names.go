package sim

import (
	"slices"
	"sort"

	"regroup/core/internal/fact"
	"regroup/core/internal/history"
	"regroup/core/internal/id"
	"regroup/core/internal/protocol"
	"regroup/core/internal/world"
)

// namer turns the engine's values, which use numbers, into public ones, which use names.
type namer struct{ world *world.World }

func (r *Run) namer() namer { return namer{r.world} }

func (n namer) group(g id.Group) string {
	if g == fact.NoGroup {
		return ""
	}
	return n.world.Groups[g].Name
}

// member returns nothing for a client that a rewound run has yet to meet.
func (n namer) member(c id.Client) string {
	if c == id.Nobody || int(c) >= len(n.world.Members) {
		return ""
	}
	return n.world.Members[c].Name
}

func (n namer) partition(p id.Partition) Partition {
	return Partition{n.world.Log.TopicOf(p).Name, n.world.Log.Partitions[p].Index}
}

// partitions appends a set to a list, by topic and index.
func (n namer) partitions(list []Partition, set id.Set) []Partition {
	byTopic := func(a, b id.Partition) int { return n.world.Log.Partitions[a].Topic - n.world.Log.Partitions[b].Topic }
	if !slices.IsSortedFunc(set, byTopic) {
		set = slices.Clone(set)
		sort.SliceStable(set, func(a, b int) bool { return byTopic(set[a], set[b]) < 0 })
	}
	for _, p := range set {
		list = append(list, n.partition(p))
	}
	return list
}

func (n namer) rebalance(r history.Rebalance) Rebalance {
	return Rebalance{
		Start: r.Start, End: r.End, Cause: r.Cause, Member: n.member(r.Client), Rounds: r.Rounds, Revoked: r.Revoked, Moved: r.Moved,
	}
}

func (n namer) fact(f *fact.Fact, order []int) Fact {
	named := Fact{
		ID: f.ID, At: f.At, Kind: FactKind(f.Kind), Group: n.group(f.Group), Member: n.member(f.Client),
		Reason: f.Reason, Partitions: n.partitions(nil, f.Partitions), Generation: int(f.Generation),
		Count: f.Count, Total: f.Total, Span: f.Span, Action: None,
	}
	if f.Kind == fact.Action || f.Kind == fact.Refused {
		named.Action = order[f.Action]
	}
	if f.Cause != nil {
		cause := n.fact(f.Cause, order)
		named.Cause = &cause
	}
	return named
}

func (n namer) message(m *protocol.Message, lost bool) Message {
	named := Message{
		ID: m.ID, Request: m.Request, Response: m.Response, API: m.API.String(), Error: m.Error.String(),
		Group: n.group(m.Group), Sent: m.Sent, Arrives: m.Sent + n.world.Latency, Routine: m.Routine, Lost: lost,
		wire: m, names: n,
	}
	if m.API == protocol.Produce {
		named.Member = n.world.Producers[m.Client].Name
	} else {
		named.Member = n.member(m.Client)
	}
	return named
}

// Facts returns up to n of the latest facts, oldest first: those of one group and those that
// concern no group or, with an empty name, all. At least the run's last 1,000 are kept.
func (r *Run) Facts(group string, n int) []Fact {
	names := r.namer()
	var facts []Fact
	for _, f := range slices.Backward(r.world.Facts) {
		if len(facts) >= n {
			break
		}
		if group == "" || f.Group == fact.NoGroup || names.group(f.Group) == group {
			facts = append(facts, names.fact(f, r.order))
		}
	}
	slices.Reverse(facts)
	return facts
}

// Messages returns up to n of the latest messages that are not routine, oldest first: those of one
// group or, with an empty name, all. At least the run's last 1,000 are kept.
func (r *Run) Messages(group string, n int) []Message {
	names := r.namer()
	messages := make([]Message, 0, max(0, min(n, len(r.world.Messages))))
	for _, m := range slices.Backward(r.world.Messages) {
		if len(messages) >= n {
			break
		}
		if group == "" || names.group(m.Group) == group {
			messages = append(messages, names.message(m.Message, m.Lost))
		}
	}
	slices.Reverse(messages)
	return messages
}
