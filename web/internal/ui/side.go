package ui

import (
	"strconv"

	"regroup/core/scenario"
	"regroup/core/sim"
	"regroup/web/internal/narrate"
	"regroup/web/internal/scene"
	"regroup/web/internal/text"
)

const (
	sequenceLength = 60 // messages
	logPage        = 30 // lines
	tableLength    = 24 // rows
)

// sideCard holds the tabs beside the stage, and under them whatever was clicked.
func (v *viewer) sideCard() node {
	c, g := v.root, v.group()
	var panel, unseen node
	switch {
	case g == nil:
		panel = el("p.help", c.T("page.no-group"))
	case v.side == "describe":
		panel = v.describePanel(g)
	case v.side == "log":
		panel = v.log(g)
	case v.side == "table":
		panel = el("div.scroll", attr{"tabindex", "0"}, v.stageTables(g, true))
	default:
		panel = v.sequence()
	}
	if g != nil && v.side != "table" {
		unseen = el("div.unseen", v.stageTables(g, false))
	}
	return el("section.card.side-card", attr{"aria-label", c.T("page.details")},
		c.tabList("side", "page.side.", []string{"protocol", "describe", "log", "table"}, &v.side),
		tabPanel("side", v.side, panel), v.inspector(), unseen)
}

func (v *viewer) sequence() node {
	n, s := v.canvas("div.sequence", "sequence", func(p *scene.Picture, o *scene.Options) {
		said := v.conversation()
		p.Sequence(v.state(), said.messages, said.facts, o)
	})
	// Arrows move only while a hop is slow enough to see.
	speed, _ := v.player.Speed()
	s.slow = speed >= 1
	return add(n, attr{"role", "img"}, attr{"aria-label", v.root.T("page.sequence.picture")})
}

// conversation is what the sequence diagram draws from.
type conversation struct {
	of       conversationKey
	messages []sim.Message
	facts    []sim.Fact
}

type conversationKey struct {
	run           *sim.Run
	group         string
	length        int
	message, fact int64            // the latest IDs
	script        *scenario.Action // The last action. A click replaces it, and its future may use the same IDs.
}

// conversation is kept until more is said, since a large group's runs to thousands of lines.
func (v *viewer) conversation() *conversation {
	run, g := v.run(), v.group()
	// A large group's messages fold into few rows.
	key := conversationKey{run: run, group: g.ID, length: sequenceLength + 8*len(g.Members)}
	if actions := run.Scenario().Actions; len(actions) > 0 {
		key.script = &actions[len(actions)-1]
	}
	for _, m := range run.Messages(g.ID, 1) {
		key.message = m.ID
	}
	for _, f := range run.Facts(g.ID, 1) {
		key.fact = f.ID
	}
	if key != v.said.of {
		v.said = conversation{key, run.Messages(g.ID, key.length), run.Facts(g.ID, key.length)}
	}
	return &v.said
}

// log lists facts and messages together, the newest first.
func (v *viewer) log(g *sim.GroupView) node {
	c, list := v.root, el("ol.log#log")
	facts, messages := v.run().Facts(g.ID, v.logLength), v.run().Messages(g.ID, v.logLength)
	line := func(class string, at sim.Time, words string, do func()) {
		add(list, el("li", button(".line"+class, "", do, el("time", text.Clock(at, 3)), words)))
	}
	for range min(v.logLength, len(facts)+len(messages)) {
		f, m := len(facts)-1, len(messages)-1
		if f < 0 || m >= 0 && messages[m].Sent >= facts[f].At {
			message := &messages[m]
			line(".message", message.Sent, narrate.MessageLine(c.text, message), func() {
				v.choose(scene.Target{Kind: scene.Message, Group: g.ID, ID: message.ID})
			})
			messages = messages[:m]
		} else {
			fact := &facts[f]
			line("."+string(narrate.FactTone(fact)), fact.At, narrate.FactLine(c.text, v.run().Scenario(), fact), func() { v.chooseFact(fact) })
			facts = facts[:f]
		}
	}
	return el("div.scroll", list,
		when(len(facts)+len(messages) > 0, button(".link#log-more", c.T("page.log.more"), func() { v.logLength += logPage })))
}

// stageTables give the stage's state as text. When they are in view, their names ask "why?".
func (v *viewer) stageTables(g *sim.GroupView, inView bool) []node {
	c := v.root
	name := func(label string, target scene.Target) any {
		if !inView {
			return label
		}
		target.Group = g.ID
		return button(".link", label, func() { v.choose(target) })
	}
	var lanes, members [][]any
	for i := range min(len(g.Lanes), tableLength) {
		lane := &g.Lanes[i]
		holder, lag := c.T("page.table.nobody"), "-"
		if lane.Holder != sim.None {
			holder = g.Members[lane.Holder].Name
		} else if lane.PausedSince != sim.None {
			holder = c.T("page.table.paused")
		}
		if lane.Lag != sim.None {
			lag = c.text.Int(lane.Lag)
		}
		target := scene.Target{Kind: scene.Lane, Name: lane.Topic, Index: lane.Index}
		lanes = append(lanes, []any{name(lane.Topic+"-"+strconv.Itoa(lane.Index), target), holder, c.text.Int(lane.End), lag})
	}
	for i := range min(len(g.Members), tableLength) {
		m := &g.Members[i]
		target := scene.Target{Kind: scene.Member, Name: m.Name, Index: i}
		members = append(members, []any{name(m.Name, target), scene.Status(c.text, g, m), strconv.Itoa(len(m.Held))})
	}
	titled := func(kind string, rows [][]any, all int, columns ...string) node {
		caption := c.T("page.table."+kind, "group", g.ID)
		if all > len(rows) {
			caption += " (" + c.T("page.of", "n", len(rows), "all", all) + ")"
		}
		for i, column := range columns {
			columns[i] = c.T("page.table." + column)
		}
		return table(".data#"+kind, caption, columns, rows)
	}
	return []node{
		titled("lanes", lanes, len(g.Lanes), "partition", "holder", "end", "lag"),
		titled("members", members, len(g.Members), "member", "status", "held"),
	}
}
