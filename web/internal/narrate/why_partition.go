package narrate

import (
	"slices"

	"regroup/core/scenario"
	"regroup/core/sim"
	"regroup/web/internal/text"
)

func (q *inquiry) lane(p sim.Partition) *sim.Lane {
	for i := range q.g.Lanes {
		if q.g.Lanes[i].Partition == p {
			return &q.g.Lanes[i]
		}
	}
	return nil
}

func (q *inquiry) aboutLane(p sim.Partition) {
	l, name := q.lane(p), q.partitions(p)
	switch {
	case l == nil:
		q.Question = q.c.T("why.ask.pause", "partition", name)
		q.add(q.view.Now, "why.lane.unread", "group", q.g.ID, "topic", p.Topic)
	case l.Holder == sim.None:
		q.Question = q.c.T("why.ask.pause", "partition", name)
		q.pause(l)
	default:
		q.Question = q.c.T("why.ask.lane", "partition", name)
		holder := &q.g.Members[l.Holder]
		q.lagParts(l)
		if silent(holder) || holder.StalledUntil != sim.None {
			q.tell(q.view.Now, q.condition(holder))
		}
		q.chain(q.assignment(p, q.view.Now))
	}
}

// assignment returns the fact by which a partition last came to a member, up to an instant.
func (q *inquiry) assignment(p sim.Partition, by sim.Time) *sim.Fact {
	return q.latest(func(f *sim.Fact) bool {
		return f.Kind == sim.FactAssigned && f.At <= by && slices.Contains(f.Partitions, p)
	})
}

// release returns the fact by which a partition last lost its reader, up to an instant.
func (q *inquiry) release(p sim.Partition, by sim.Time) *sim.Fact {
	assigned := q.assignment(p, by)
	for i := range q.facts {
		f := &q.facts[i]
		if assigned == nil || f.ID <= assigned.ID || f.Member != assigned.Member {
			continue
		}
		switch f.Kind {
		case sim.FactCrashed, sim.FactFailed, sim.FactClosed:
			return f
		case sim.FactRevoked, sim.FactLost, sim.FactMemberRemoved:
			if slices.Contains(f.Partitions, p) {
				return f
			}
		default:
		}
	}
	return nil
}

// pastPause explains the pause that began at from, as it stood at an instant in it.
func (q *inquiry) pastPause(p sim.Partition, from, at sim.Time) {
	q.Question = q.c.T("why.ask.past-pause", "partition", q.partitions(p), "at", text.Clock(from, 1))
	h := q.source.History(q.group)
	for _, next := range laneHistory(&h, p).Holders {
		if next.From > from && next.Slot != sim.None {
			q.add(next.From, "why.pause.ended", "partition", q.partitions(p), "span", next.From-from)
			if at < from || at >= next.From {
				at = (from + next.From) / 2
			}
			break
		}
	}
	q.visit(max(at, from))
	if l := q.lane(p); l != nil {
		q.pause(l)
	}
}

// pause explains why nobody reads a lane at the instant visited.
func (q *inquiry) pause(l *sim.Lane) {
	now, name := q.view.Now, q.partitions(l.Partition)
	if l.PausedSince == sim.None {
		q.add(now, "why.pause.never", "partition", name)
	} else {
		q.add(now, "why.pause.since", "partition", name, "span", now-l.PausedSince)
	}
	switch {
	case q.g.Rebalancing:
		q.tell(now, q.awaited().Text)
		q.busyMember()
	case l.Owner != sim.None:
		q.tell(now, q.condition(&q.g.Members[l.Owner]))
	case q.g.NoticesGrowthAt != sim.None:
		q.tell(now, q.growth().Text)
		q.chain(q.lastAction(0, scenario.AddPartitions))
	default:
		q.tell(now, q.sentence().Text)
	}
	released := q.release(l.Partition, now)
	if removed := q.lastOf("", now, sim.FactMemberRemoved); removed != nil && released != nil && removed.Member == released.Member && removed.ID > released.ID {
		q.chain(removed)
	}
	if q.chain(released); released == nil && q.g.Rebalancing {
		q.chain(q.lastOf("", now, sim.FactRebalanceBegan))
	}
}

// busyMember adds how the member that holds up a rebalance came to be busy.
func (q *inquiry) busyMember() {
	m := q.slowest(func(m *sim.MemberView) bool { return m.Standing == sim.Awaited || m.Standing == sim.Unrevoked })
	if m == nil || q.delay(m) == 0 {
		return
	}
	if !silent(m) && m.StalledUntil == sim.None {
		q.add(q.view.Now, "why.pause.batch", "who", m.Name, "done", m.BatchDone, "total", m.BatchSize)
		return
	}
	q.chain(q.lastOf(m.Name, q.view.Now, sim.FactCrashed, sim.FactStalled, sim.FactIsolated))
}

// lastAction returns the newest action with one of the verbs, from an instant on.
func (q *inquiry) lastAction(from sim.Time, verbs ...scenario.Verb) *sim.Fact {
	actions := q.run.Scenario().Actions
	return q.latest(func(f *sim.Fact) bool {
		return f.Kind == sim.FactAction && f.At >= from && f.Action >= 0 && f.Action < len(actions) && slices.Contains(verbs, actions[f.Action].Do)
	})
}

// lagParts splits a lane's lag into what is yet to be polled and what is yet to be committed.
func (q *inquiry) lagParts(l *sim.Lane) {
	waiting := l.Backlog
	if l.PositionLag != sim.None {
		waiting = min(l.PositionLag, l.Backlog)
	}
	q.add(q.view.Now, "why.lag.parts", "partition", q.partitions(l.Partition), "n", l.Backlog, "waiting", waiting, "polled", l.Backlog-waiting)
	if l.Holder != sim.None && l.Backlog > waiting {
		m := &q.g.Members[l.Holder]
		q.add(q.view.Now, "why.lag.commit."+string(m.Settings.Commit), "who", m.Name, "every", m.Settings.AutoCommitInterval)
	}
}

// spike explains a partition's lag at an instant; with no topic, that of the worst partition then.
func (q *inquiry) spike(p sim.Partition, at sim.Time) {
	q.Question = q.c.T("why.ask.spike", "at", text.Clock(at, 1))
	h := q.source.History(q.group)
	// The peak is just before a commit, which may fall early in the sample.
	q.visit(at - min(h.Step/4, scenario.Millisecond))
	l := q.lane(p)
	if p.Topic == "" {
		q.add(q.view.Now, "why.lag.total", "n", q.g.Totals.Backlog)
		l = q.worstLane()
	}
	if l == nil {
		return
	}
	past := laneHistory(&h, l.Partition)
	began := riseBegan(&past, q.view.Now, l.Backlog)
	q.lagParts(l)
	if from, span := longestPause(&past, began, q.view.Now); span > (q.view.Now-began)/5 {
		partition := l.Partition
		q.add(from, "why.lag.paused", "partition", q.partitions(partition), "span", span)
		q.visit(from + span/2)
		if q.g.Rebalancing {
			q.tell(q.view.Now, q.awaited().Text)
		}
		q.chain(q.release(partition, q.view.Now))
		return
	}
	q.pressure(l, began)
}

// pressure explains a lag that rose from an instant on although the partition had a reader.
func (q *inquiry) pressure(l *sim.Lane, began sim.Time) {
	now := q.view.Now
	overload := q.overload().Text
	q.tell(now, overload)
	if l.Holder != sim.None {
		busy := q.lastOf(q.g.Members[l.Holder].Name, now, sim.FactStalled, sim.FactIsolated)
		if busy == nil || busy.At+busy.Span < began {
			busy = q.lastOf(q.g.Members[l.Holder].Name, now, sim.FactLongBatch)
		}
		if busy != nil && busy.At+busy.Span >= began {
			if q.chain(busy); busy.Kind != sim.FactLongBatch {
				return
			}
		}
	}
	change := q.lastAction(began-(now-began), scenario.Send, scenario.SetRate, scenario.SetProcessing, scenario.ResetOffsets)
	for i := range q.view.Producers {
		if p := &q.view.Producers[i]; p.Settings.Topic == l.Topic && overload == "" && change == nil {
			q.tell(began, q.routing(p))
		}
	}
	q.chain(change)
}

// riseBegan returns when a lag was last at most a fifth of what it came to.
func riseBegan(past *sim.LaneHistory, now sim.Time, peak int64) sim.Time {
	if past.Step <= 0 {
		return 0
	}
	for i := min(int(now/past.Step), len(past.Samples)) - 1; i >= 0; i-- {
		if past.Samples[i].Min <= peak/5 {
			return sim.Time(i) * past.Step
		}
	}
	return 0
}

// longestPause returns the longest time without a reader that reaches into a span, cut at its end.
func longestPause(past *sim.LaneHistory, from, to sim.Time) (start, span sim.Time) {
	for i, holding := range past.Holders {
		end := to
		if i+1 < len(past.Holders) {
			end = min(past.Holders[i+1].From, to)
		}
		if holding.Slot == sim.None && end > from && end-holding.From > span {
			start, span = holding.From, end-holding.From
		}
	}
	return start, span
}

// duplicates explains the latest repeat in a partition, or with no topic in the whole group.
func (q *inquiry) duplicates(p sim.Partition) {
	q.Question = q.c.T("why.ask.duplicates")
	repeat := q.latest(func(f *sim.Fact) bool {
		return f.Kind == sim.FactRepeating && (p.Topic == "" || slices.Contains(f.Partitions, p))
	})
	if repeat == nil || len(repeat.Partitions) == 0 {
		if q.g.Totals.Duplicates == 0 {
			q.add(q.view.Now, "why.duplicates.none")
		}
		return
	}
	if p.Topic == "" {
		p = repeat.Partitions[0]
	}
	q.tell(repeat.At, FactLine(q.c, q.run.Scenario(), repeat))
	assigned := q.assignment(p, repeat.At)
	if assigned == nil {
		q.chain(repeat.Cause)
		return
	}
	q.add(assigned.At, "why.duplicates.resumed", "who", assigned.Member, "partition", q.partitions(p))
	released := q.release(p, assigned.At-1)
	if released == nil {
		return
	}
	if reset := q.lastAction(released.At, scenario.ResetOffsets); reset != nil && reset.At <= assigned.At {
		q.chain(reset)
		return
	}
	q.add(released.At, "why.duplicates.uncommitted", "who", released.Member)
	if refused := q.lastOf(released.Member, q.view.Now, sim.FactCommitFailed); refused != nil && refused.At >= released.At-scenario.Second {
		q.told = append(q.told, refused.ID)
		q.tell(refused.At, FactLine(q.c, q.run.Scenario(), refused))
	}
	q.chain(released)
}
