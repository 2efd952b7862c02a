package ui

import (
	"slices"
	"strconv"
	"strings"

	"regroup/core/assign"
	"regroup/web/internal/reassign"
)

// What the Assignors tab can show, and how many changes it remembers.
const (
	mostShownTopics     = 8
	mostShownPartitions = 24
	mostShownMembers    = 30
	mostSteps           = 64
)

// assignors is the tab that puts one group before all the assignors.
type assignors struct {
	root     *Root
	setup    reassign.Setup
	outcomes []reassign.Outcome // by assign.Names
	lookup   keyLookup
}

func newAssignors(c *Root) page {
	p := &assignors{root: c, lookup: keyLookup{"key": "alice", "partitions-now": "6", "partitions-then": "8"}}
	both := []string{"orders", "payments"}
	members := []reassign.Member{{ID: "c1", Topics: both}, {ID: "c2", Topics: both}, {ID: "c3", Topics: both}}
	c.finish(p.open(reassign.Setup{
		Topics: []reassign.Topic{{Name: both[0], Partitions: 5}, {Name: both[1], Partitions: 5}}, Steps: [][]reassign.Member{members[:2], members},
	}))
	return p
}

// open shows a setup. After an error, all is as it was.
func (p *assignors) open(setup reassign.Setup) error {
	if err := checkSetup(&setup); err != nil {
		return err
	}
	var outcomes []reassign.Outcome
	for _, name := range assign.Names() {
		outcome, err := reassign.Play(name, &setup)
		if err != nil {
			return err
		}
		outcomes = append(outcomes, outcome)
	}
	p.setup, p.outcomes = setup, outcomes
	return nil
}

func checkSetup(setup *reassign.Setup) error {
	fits := len(setup.Topics) > 0 && len(setup.Topics) <= mostShownTopics && len(setup.Steps) > 0 && len(setup.Steps) <= mostSteps &&
		!slices.ContainsFunc(setup.Steps, func(members []reassign.Member) bool { return len(members) > mostShownMembers })
	for i, topic := range setup.Topics {
		fits = fits && topic.Partitions > 0 && topic.Partitions <= mostShownPartitions
		if fits && (topic.Name == "" || slices.ContainsFunc(setup.Topics[:i], func(t reassign.Topic) bool { return t.Name == topic.Name })) {
			return &problem{"assignors.error.name", []any{"n", i + 1}}
		}
	}
	if !fits {
		return &problem{"assignors.error.size", []any{"topics", mostShownTopics, "partitions", mostShownPartitions, "members", mostShownMembers}}
	}
	return nil
}

func (p *assignors) members() []reassign.Member { return p.setup.Steps[len(p.setup.Steps)-1] }

// change is a rebalance to other members or subscriptions.
func (p *assignors) change(members []reassign.Member) {
	steps := append(slices.Clone(p.setup.Steps), members)
	p.root.finish(p.open(reassign.Setup{Topics: p.setup.Topics, Steps: steps[max(0, len(steps)-mostSteps):]}))
}

// setTopic replaces a topic, adds one at the end, or with nil removes one. The group starts afresh.
func (p *assignors) setTopic(place int, topic *reassign.Topic) {
	topics, members, former := slices.Clone(p.setup.Topics), slices.Clone(p.members()), ""
	if place < len(topics) {
		former, topics = topics[place].Name, slices.Delete(topics, place, place+1)
	}
	if topic != nil {
		topics = slices.Insert(topics, place, *topic)
	}
	for i, m := range members {
		members[i].Topics = without(m.Topics, former)
		if topic != nil && (former == "" || slices.Contains(m.Topics, former)) {
			members[i].Topics = append(members[i].Topics, topic.Name)
		}
	}
	p.root.finish(p.open(reassign.Setup{Topics: topics, Steps: [][]reassign.Member{members}}))
}

func without(names []string, name string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(other string) bool { return other == name })
}

// firstFree is the first of prefix1, prefix2 and so on that is not taken.
func firstFree(prefix string, taken func(string) bool) string {
	for n := 1; ; n++ {
		if name := prefix + strconv.Itoa(n); !taken(name) {
			return name
		}
	}
}

func (p *assignors) view() node {
	c := p.root
	cards := el("div.assignor-cards")
	for i, name := range assign.Names() {
		add(cards, p.card(name, &p.outcomes[i]))
	}
	return el("div.assignors",
		when(!c.hidden["settings"], el("div.column", p.memberEditor(), p.topicEditor())),
		el("div.stack", el("div.banner.assignors-head", el("p#assignors-change", attr{"role", "status"}, p.lastChange()), p.legend()), cards, p.lookup.card(c)))
}

func (p *assignors) topicEditor() node {
	c := p.root
	rows := el("div.controls")
	for i, topic := range p.setup.Topics {
		id := strconv.Itoa(i)
		add(rows, el("div.topic-row",
			c.field(Field{id: "topic-name-" + id, label: c.T("assignors.topic-name", "n", i+1), class: "bare", value: topic.Name, set: func(name string) {
				p.setTopic(i, &reassign.Topic{Name: strings.TrimSpace(name), Partitions: topic.Partitions})
			}}),
			c.field(Field{id: "topic-size-" + id, label: c.T("assignors.topic-size", "name", topic.Name), class: "bare", value: strconv.Itoa(topic.Partitions), set: func(size string) {
				p.setTopic(i, &reassign.Topic{Name: topic.Name, Partitions: whole(strings.TrimSpace(size))})
			}}),
			button(".quiet.icon#topic-remove-"+id, "×", func() { p.setTopic(i, nil) },
				attr{"aria-label", c.T("assignors.remove", "name", topic.Name)}, flag("disabled", len(p.setup.Topics) == 1))))
	}
	topics := p.setup.Topics
	return el("section.card", el("h2", c.T("assignors.topics")), rows,
		button("#topic-add", c.T("assignors.add-topic"), func() {
			name := firstFree("topic", func(name string) bool {
				return slices.ContainsFunc(topics, func(t reassign.Topic) bool { return t.Name == name })
			})
			p.setTopic(len(topics), &reassign.Topic{Name: name, Partitions: topics[0].Partitions})
		}, flag("disabled", len(topics) == mostShownTopics)),
		el("p.help", c.T("assignors.topics.about")))
}

func (p *assignors) memberEditor() node {
	c, members := p.root, p.members()
	rows := el("div.controls")
	var all []string
	for _, topic := range p.setup.Topics {
		all = append(all, topic.Name)
	}
	for i, m := range members {
		subscription := el("div.row", attr{"role", "group"}, attr{"aria-label", c.T("assignors.subscription", "name", m.ID)})
		for t, name := range all {
			reads := slices.Contains(m.Topics, name)
			add(subscription, button("#reads-"+strconv.Itoa(i)+"-"+strconv.Itoa(t), name, func() {
				next := slices.Clone(members)
				if next[i].Topics = without(m.Topics, name); !reads {
					next[i].Topics = append(next[i].Topics, name)
				}
				p.change(next)
			}, aria("pressed", reads)))
		}
		add(rows, el("div.member-row", p.memberName(m.ID), subscription,
			button(".quiet.icon#member-remove-"+strconv.Itoa(i), "×", func() { p.change(slices.Delete(slices.Clone(members), i, i+1)) },
				attr{"aria-label", c.T("assignors.remove", "name", m.ID)})))
	}
	steps := p.setup.Steps
	return el("section.card", el("h2", c.T("assignors.members")), rows, el("div.pair",
		button(".primary#member-add", c.T("assignors.add-member"), func() {
			id := firstFree("c", func(id string) bool { return hasMember(members, id) })
			p.change(append(slices.Clone(members), reassign.Member{ID: id, Topics: all}))
		}, flag("disabled", len(members) == mostShownMembers)),
		button("#member-undo", c.T("assignors.undo"), func() {
			c.finish(p.open(reassign.Setup{Topics: p.setup.Topics, Steps: steps[:len(steps)-1]}))
		}, flag("disabled", len(steps) == 1))))
}

func hasMember(members []reassign.Member, id string) bool {
	return slices.ContainsFunc(members, func(m reassign.Member) bool { return m.ID == id })
}

// lastChange says what the cards show.
func (p *assignors) lastChange() string {
	c, steps := p.root, p.setup.Steps
	if len(steps) == 1 {
		return c.T("assignors.change.first")
	}
	before := steps[len(steps)-2]
	for _, m := range p.members() {
		if !hasMember(before, m.ID) {
			return c.T("assignors.change.joined", "who", m.ID)
		}
	}
	for _, m := range before {
		if !hasMember(p.members(), m.ID) {
			return c.T("assignors.change.left", "who", m.ID)
		}
	}
	return c.T("assignors.change.subscription")
}
