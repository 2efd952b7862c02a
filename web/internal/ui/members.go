package ui

import (
	"regroup/core/scenario"
	"regroup/core/sim"
)

const (
	restartDown = 5 * scenario.Second
	// pastTimeout is how long a one-click stall or isolation outlasts the timeout that it shows.
	pastTimeout = 15 * scenario.Second
	// menuLength bounds a menu of consumers. The rest are reached by clicking them.
	menuLength = 40
)

// memberBar adds a consumer, or acts on the chosen one.
func (v *viewer) memberBar() node {
	c, g := v.root, v.group()
	more := button(".link#more-actions", c.T("page.more-actions"), func() { v.showActions("more-actions") })
	if g == nil {
		return el("div.member-bar", more)
	}
	return el("div.member-bar", button(".primary#add-consumer", c.T("page.add-consumer"), v.addConsumer), when(true, v.memberButtons(g)), more)
}

func (v *viewer) memberButtons(g *sim.GroupView) node {
	c, m := v.root, v.member(g)
	if m == nil {
		return nil
	}
	verbs := el("div.joined", attr{"role", "group"}, attr{"aria-label", c.T("page.member.actions", "who", m.Consumer)},
		attr{"style", "--member:" + c.palette().Member(m.Slot).CSS()},
		c.field(Field{
			id: "member", label: c.T("page.member"), class: "bare member", value: m.Consumer,
			choices: consumerChoices(g, m.Consumer), set: func(id string) { v.consumer = id },
		}))
	for _, a := range memberActions(m) {
		add(verbs, button("#do-"+string(a.Do), c.T("verb."+string(a.Do)), func() {
			v.consumer = a.Consumer
			v.act(a)
		}, attr{"title", c.T("page.member."+string(a.Do), "who", a.Consumer, "span", a.For+a.Down)}))
	}
	return verbs
}

// member is a member of the chosen consumer. Until one is chosen, it is the last that runs.
func (v *viewer) member(g *sim.GroupView) (found *sim.MemberView) {
	for i := range g.Members {
		switch m := &g.Members[i]; {
		case m.Ghost:
		case m.Consumer == v.consumer:
			return m
		case found == nil || m.Life == sim.Running:
			found = m
		}
	}
	return found
}

func consumerChoices(g *sim.GroupView, chosen string) []choice {
	var ids []string
	for i := range g.Members {
		m := &g.Members[i]
		repeated := len(ids) > 0 && ids[len(ids)-1] == m.Consumer
		if !m.Ghost && !repeated && (len(ids) < menuLength || m.Consumer == chosen) {
			ids = append(ids, m.Consumer)
		}
	}
	return plainChoices(ids...)
}

// memberActions lists what can be done to a member's process now.
func memberActions(m *sim.MemberView) []scenario.Action {
	actions := []scenario.Action{{Do: scenario.Start}}
	switch m.Life {
	case sim.Running:
		actions = []scenario.Action{
			{Do: scenario.Close},
			{Do: scenario.Crash},
			{Do: scenario.Stall, For: min(m.Settings.MaxPollInterval+pastTimeout, scenario.Hour)},
			{Do: scenario.Isolate, For: max(m.SessionTimeout, m.Settings.SessionTimeout) + pastTimeout},
			{Do: scenario.Restart, Down: restartDown},
		}
	case sim.Closing:
		actions[0].Do = scenario.Crash
	}
	for i := range actions {
		actions[i].Consumer = m.Consumer
	}
	return actions
}

func (v *viewer) addConsumer() {
	v.consumer = v.unusedName("c")
	v.act(scenario.Action{Do: scenario.Start, Consumer: v.consumer, Group: v.groupName()})
}

// unusedName is the first of prefix1, prefix2 and so on that names nothing in any run, now or later.
func (v *viewer) unusedName(prefix string) string {
	taken := map[string]bool{}
	for i := range v.player.Len() {
		noteNames(v.player.Run(i).Scenario(), taken)
	}
	return firstFree(prefix, func(name string) bool { return taken[name] })
}

func noteNames(s *scenario.Scenario, taken map[string]bool) {
	for _, t := range s.Topics {
		taken[t.Name] = true
	}
	for _, p := range producersOf(s) {
		taken[p.ID] = true
	}
	for _, g := range groupsOf(s) {
		taken[g.ID] = true
		for i := range g.Consumers {
			taken[g.Consumers[i].ID] = true
		}
	}
	for i := range s.Actions {
		if taken[s.Actions[i].Consumer] = true; s.Actions[i].AddTopic != nil {
			taken[s.Actions[i].AddTopic.Name] = true
		}
	}
}

// groupsOf lists a scenario's groups, with those that its actions add.
func groupsOf(s *scenario.Scenario) (groups []*scenario.Group) {
	for i := range s.Groups {
		groups = append(groups, &s.Groups[i])
	}
	for i := range s.Actions {
		if g := s.Actions[i].AddGroup; g != nil {
			groups = append(groups, g)
		}
	}
	return groups
}

// producersOf is like groupsOf.
func producersOf(s *scenario.Scenario) (producers []*scenario.Producer) {
	for i := range s.Producers {
		producers = append(producers, &s.Producers[i])
	}
	for i := range s.Actions {
		if p := s.Actions[i].AddProducer; p != nil {
			producers = append(producers, p)
		}
	}
	return producers
}
