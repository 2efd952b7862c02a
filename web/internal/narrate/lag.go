package narrate

import (
	"slices"

	"regroup/core/scenario"
	"regroup/core/sim"
	"regroup/web/internal/scene"
)

func idle(m *sim.MemberView) bool {
	return scene.Running(m) && m.Standing == sim.InGroup && len(m.Assigned) == 0
}

// inflow returns the records a second that are written to the group's topics.
func (at *moment) inflow() float64 {
	rate := 0.0
	scene.EachTopic(at.view, at.g, func(topic *sim.TopicView, _ []sim.Lane) {
		for i := range at.view.Producers {
			if p := &at.view.Producers[i]; p.Settings.Topic == topic.Name {
				rate += p.Rate
			}
		}
	})
	return rate
}

// pace returns the most records a second that a member can handle.
func pace(m *sim.MemberView) float64 {
	return float64(max(m.Settings.Async.Threads, 1)) * float64(scenario.Second) / float64(max(m.Settings.Processing, 1))
}

func seconds(n float64) sim.Time { return sim.Time(n*float64(scenario.Second) + 0.5) }

// shares returns the records a second that each partition of a topic gets in the long run, and
// whether that is known to be even. Otherwise it follows what the producers have sent so far.
func (at *moment) shares(topic *sim.TopicView) (rates []float64, even bool) {
	rates, even = make([]float64, len(topic.Ends)), true
	for i := range at.view.Producers {
		p := &at.view.Producers[i]
		if p.Settings.Topic != topic.Name || p.Rate == 0 {
			continue
		}
		uneven, sent := scene.ByKey(p) || p.Settings.Partitioner == "roundrobin-2.4", int64(0)
		for _, n := range p.Sent {
			sent += n
		}
		for index := range min(len(rates), len(p.Sent), p.KnownPartitions) {
			if uneven {
				rates[index] += p.Rate * float64(p.Sent[index]) / float64(max(sent, 1))
			} else {
				rates[index] += p.Rate / float64(p.KnownPartitions)
			}
		}
		even = even && !uneven
	}
	return rates, even
}

// loads returns the records a second that come to each member's partitions.
func (at *moment) loads() (loads []float64, even bool) {
	loads, even = make([]float64, len(at.g.Members)), true
	scene.EachTopic(at.view, at.g, func(topic *sim.TopicView, lanes []sim.Lane) {
		rates, evenly := at.shares(topic)
		for index, rate := range rates {
			if holder := lanes[index].Holder; holder != sim.None {
				loads[holder] += rate
			}
		}
		even = even && evenly
	})
	return loads, even
}

// overload tells of members that get more than they can handle. One's spare time does not help
// another, so lag grows by the sum of their shortfalls.
func (at *moment) overload() Sentence {
	loads, even := at.loads()
	var in, gap, spare float64
	overloaded := 0
	for i, load := range loads {
		in += load
		if short := load - pace(&at.g.Members[i]); short > load/1000 {
			gap, overloaded = gap+short, overloaded+1
		} else if load > 0 {
			spare -= short
		}
	}
	// A hot key is told of once its lag is seen to grow: a short sample of keys proves little.
	if gap == 0 || !even && gap <= spare {
		return Sentence{}
	}
	s := at.say(Trouble, "narrate.lag.overloaded", "in", in, "out", in-gap, "gap", gap)
	if spare > in/100 {
		s = s.then(at.say(Trouble, "narrate.lag.uneven", "n", overloaded))
	}
	return s
}

func (at *moment) lag() Sentence {
	if s := at.overload(); s.Text != "" {
		return s
	}
	worst := at.worstLane()
	if worst == nil || worst.Holder == sim.None {
		return Sentence{}
	}
	m := &at.g.Members[worst.Holder]
	// Less than this is the ordinary give and take of batches.
	if worst.Handled == sim.None || float64(worst.End-worst.Handled) <= max(pace(m)*5, 10) {
		return Sentence{}
	}
	name := at.partitions(worst.Partition)
	if at.rising(worst.Partition, seconds(float64(m.Settings.MaxPollRecords)/pace(m))) {
		return at.say(Trouble, "narrate.lag.hot", "who", m.Name, "partition", name, "n", worst.Backlog, "out", pace(m))
	}
	return at.say(Busy, "narrate.lag.behind", "who", m.Name, "partition", name, "n", worst.End-worst.Handled, "out", pace(m))
}

func (at *moment) worstLane() *sim.Lane {
	var worst *sim.Lane
	for i := range at.g.Lanes {
		if worst == nil || at.g.Lanes[i].Backlog > worst.Backlog {
			worst = &at.g.Lanes[i]
		}
	}
	return worst
}

// laneHistory returns a partition's past, or the zero value.
func laneHistory(h *sim.History, p sim.Partition) sim.LaneHistory {
	for _, lane := range h.Lanes {
		if lane.Partition == p {
			return lane
		}
	}
	return sim.LaneHistory{}
}

// rising reports whether a partition's lag has risen through three windows. It compares their least
// values, and a window outlasts a batch, because lag climbs between commits even when all is well.
func (at *moment) rising(p sim.Partition, batch sim.Time) bool {
	h := at.run.History(at.g.ID)
	lane := laneHistory(&h, p)
	if lane.Step <= 0 {
		return false
	}
	window := int(max(batch, 5*scenario.Second)/lane.Step) + 2
	end := min(int(at.view.Now/lane.Step), len(lane.Samples))
	least := func(windowsAgo int) int64 {
		samples := lane.Samples[end-(windowsAgo+1)*window : end-windowsAgo*window]
		return slices.MinFunc(samples, func(a, b sim.Sample) int { return int(a.Min - b.Min) }).Min
	}
	settled := int(at.g.Rebalance.End / lane.Step)
	return end-3*window >= max(settled, 0) && least(0) > least(1) && least(1) > least(2)
}

func (at *moment) idleness() Sentence {
	names := at.names(idle)
	if names == nil {
		return Sentence{}
	}
	return at.say(Calm, "narrate.idle", "who", names).then(at.idleBecause())
}

func (at *moment) idleBecause() Sentence {
	members := at.count(known)
	switch {
	case members > len(at.g.Lanes):
		return at.say(Calm, "narrate.idle.surplus", "n", members, "partitions", len(at.g.Lanes))
	case at.g.Assignor == "range":
		return at.say(Calm, "narrate.idle.range")
	}
	return at.say(Calm, "narrate.idle.subscription", "assignor", at.g.Assignor)
}

func (at *moment) steadiness() Sentence {
	s := at.say(Calm, "narrate.stable", "n", at.count(known), "partitions", len(at.g.Lanes))
	switch in := at.inflow(); {
	case in > 0:
		return s.then(at.say(Calm, "narrate.stable.flowing", "in", in))
	case at.g.Totals.Backlog > 0:
		return s.then(at.say(Calm, "narrate.stable.draining", "n", at.g.Totals.Backlog))
	}
	return s.then(at.say(Calm, "narrate.stable.quiet"))
}
