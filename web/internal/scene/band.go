package scene

import (
	"sort"

	"regroup/core/sim"
	"regroup/web/internal/draw"
)

// band is the part of the stage that shows one group. Its slices are reused from frame to frame.
type band struct {
	view  *sim.View
	group *sim.GroupView
	wide  bool

	lanes     []sim.Lane // the group's, then those of topics that no group reads
	topics    []topicSpan
	producers []*sim.ProducerView

	laneColumn, memberColumn, coordinator draw.Rect
	laneGrid, memberGrid                  bool
	producerBoxes, laneBoxes, memberBoxes []draw.Rect
	seats                                 []draw.Point // where each member's requests wait at the coordinator
	seatHeight                            float64
	lastDots                              []int64

	ownLanes []sim.Lane
	readers  map[string]int // by topic: an index in the view's groups
}

// topicSpan is the run of a band's lanes that belong to one topic.
type topicSpan struct {
	name         string
	first, count int
}

// shownGroups returns the groups to draw. With none there are still topics, so it makes one up.
func shownGroups(v *sim.View, o *Options) []sim.GroupView {
	if len(v.Groups) == 0 {
		return make([]sim.GroupView, 1)
	}
	crowded := Crowded(v)
	for i := range v.Groups {
		if v.Groups[i].ID == o.Group || crowded && !v.Groups[i].Brief {
			return v.Groups[i : i+1]
		}
	}
	return v.Groups
}

// gather collects what the band of groups[index] shows. A producer appears in the first band that
// has its topic. The first band must be gathered first.
func (b *band) gather(v *sim.View, groups []sim.GroupView, index int, width float64) {
	b.view, b.group, b.wide = v, &groups[index], width >= wideFrom
	b.lanes = b.group.Lanes
	if index == 0 {
		b.findReaders()
		b.addUnreadTopics()
	}
	b.topics = b.topics[:0]
	for first := 0; first < len(b.lanes); {
		name, rest := b.lanes[first].Topic, b.lanes[first:]
		count := sort.Search(len(rest), func(i int) bool { return rest[i].Topic != name })
		b.topics = append(b.topics, topicSpan{name, first, count})
		first += count
	}
	b.producers = b.producers[:0]
	for i := range v.Producers {
		topic := v.Producers[i].Settings.Topic
		if (index == 0 || b.readers[topic] == index) && b.topic(topic).count > 0 {
			b.producers = append(b.producers, &v.Producers[i])
		}
	}
}

func (b *band) addUnreadTopics() {
	b.ownLanes = b.ownLanes[:0]
	for _, topic := range b.view.Topics {
		if topic.Read {
			continue
		}
		if len(b.ownLanes) == 0 {
			b.ownLanes = append(b.ownLanes, b.group.Lanes...)
		}
		for index, end := range topic.Ends {
			b.ownLanes = append(b.ownLanes, sim.Lane{
				Partition: sim.Partition{Topic: topic.Name, Index: index}, End: end, Backlog: end,
				Committed: sim.None, Position: sim.None, Handled: sim.None, Lag: sim.None,
				Owner: sim.None, Holder: sim.None, Target: sim.None, PausedSince: sim.None,
			})
		}
		b.lanes = b.ownLanes
	}
}

// EachTopic visits the topics that a group reads, with their lanes. A group has all of a topic's
// partitions or none, in the order of the topics, so one lane of each topic tells.
func EachTopic(v *sim.View, g *sim.GroupView, visit func(*sim.TopicView, []sim.Lane)) {
	lanes := g.Lanes
	for i := range v.Topics {
		if topic := &v.Topics[i]; len(lanes) >= len(topic.Ends) && lanes[0].Topic == topic.Name {
			visit(topic, lanes[:len(topic.Ends)])
			lanes = lanes[len(topic.Ends):]
		}
	}
}

// findReaders notes the first group that reads each topic.
func (b *band) findReaders() {
	if clear(b.readers); b.readers == nil {
		b.readers = map[string]int{}
	}
	for g := len(b.view.Groups) - 1; g >= 0; g-- {
		EachTopic(b.view, &b.view.Groups[g], func(topic *sim.TopicView, _ []sim.Lane) { b.readers[topic.Name] = g })
	}
}

func (b *band) topic(name string) topicSpan {
	for _, span := range b.topics {
		if span.name == name {
			return span
		}
	}
	return topicSpan{}
}

// laneOf returns the index of a partition's lane, or None.
func (b *band) laneOf(p sim.Partition) int {
	if span := b.topic(p.Topic); p.Index >= 0 && p.Index < span.count {
		return span.first + p.Index
	}
	return sim.None
}

func peakLane(lanes []sim.Lane) int64 {
	var peak int64
	for i := range lanes {
		peak = max(peak, lanes[i].Backlog)
	}
	return peak
}

// height returns the room that the band would like.
func (b *band) height(o *Options) float64 {
	laneRow, memberRow, least, comfortable := 62.0, 94.0, 330.0, 400.0
	switch {
	case o.Compact && b.wide:
		laneRow, memberRow, least, comfortable = 44, 66, 230, 240
	case o.Compact:
		laneRow, memberRow, least, comfortable = 30, 48, 130, 190
	case !b.wide:
		laneRow, memberRow, least, comfortable = 48, 72, 150, 300
	}
	if len(b.producers) == 0 {
		least = min(least, 200)
	}
	column := func(rows, most int, roomy, tight float64) float64 {
		if rows > most {
			return comfortable
		}
		return max(min(float64(rows)*roomy, comfortable), float64(rows)*tight)
	}
	lanes := column(len(b.lanes), mostLanes, laneRow, 20)
	if len(b.lanes) <= mostLanes {
		lanes += headingHeight * float64(max(len(b.topics)-1, 0))
	}
	height := headingHeight + max(lanes, column(len(b.group.Members), mostMembers, memberRow, 30), least)
	if !b.wide {
		height += float64(min(len(b.producers), mostStrips))*(producerStrip+stripGap) + coordinatorStrip(o) + stripGap
	}
	return height
}

func coordinatorStrip(o *Options) float64 {
	if o.Compact {
		return 46
	}
	return 68
}
