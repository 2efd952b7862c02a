package ui

import (
	"strconv"
	"strings"

	"regroup/core/assign"
	"regroup/web/internal/reassign"
)

// The fates of a partition, from its member's side. Each is a class and a message.
const (
	fateKept     = "kept"
	fateReturned = "returned" // given up, and given back
	fateGained   = "gained"
	fateGone     = "gone"
)

func (p *assignors) legend() node {
	legend := el("ul.legend")
	for _, fate := range [...]string{fateKept, fateReturned, fateGained, fateGone} {
		add(legend, el("li", el("span.chip."+fate, aria("hidden", true), "0"), p.root.T("assignors.fate."+fate)))
	}
	return legend
}

// memberColour gives c1, c2 and so on the colours that they have on the stage.
func (p *assignors) memberColour(id string) attr {
	return attr{"style", "--member:" + p.root.palette().Member(max(0, whole(strings.TrimPrefix(id, "c"))-1)).CSS()}
}

func (p *assignors) memberName(id string) node { return el("b.member-name", p.memberColour(id), id) }

func (p *assignors) card(name string, o *reassign.Outcome) node {
	c := p.root
	headings := []string{c.T("assignors.member")}
	for _, topic := range p.setup.Topics {
		headings = append(headings, topic.Name)
	}
	var rows [][]any
	for _, m := range p.members() {
		row := []any{p.memberName(m.ID)}
		for t := range p.setup.Topics {
			row = append(row, p.chips(o, t, m.ID))
		}
		rows = append(rows, row)
	}
	figures := el("dl.figures.small")
	for _, figure := range [...][2]string{
		{"kept", strconv.Itoa(o.Kept)}, {"moved", strconv.Itoa(o.Moved)}, {"revoked", strconv.Itoa(o.Revoked)},
		{"balance", strconv.Itoa(o.Fewest) + "–" + strconv.Itoa(o.Most)}, {"together", c.T("assignors.together." + strconv.FormatBool(o.Together))},
	} {
		key := "assignors.figure." + figure[0]
		add(figures, el("div", attr{"title", c.T(key + ".about")}, el("dt", c.T(key)), el("dd#"+name+"-"+figure[0], figure[1])))
	}
	return el("section.card.assignor#assignor-"+name,
		el("div.card-head", el("h2", assign.Describe(name).Choice), el("span.eyebrow", c.T("assignors.kind."+name))),
		el("div.scroll", attr{"tabindex", "0"}, table(".data", c.T("assignors.about."+name), headings, rows)),
		figures, p.rounds(name, o))
}

// chips shows a member's partitions of one topic, and those that it has lost.
func (p *assignors) chips(o *reassign.Outcome, topic int, member string) node {
	chips := el("span.chips", p.memberColour(member))
	for partition, owner := range o.After[topic] {
		fate, had := fateGained, o.Before[topic][partition] == member
		switch {
		case owner != member && !had:
			continue
		case owner != member:
			fate = fateGone
		case had && o.Rounds[0].Revoked[topic][partition] != "":
			fate = fateReturned
		case had:
			fate = fateKept
		}
		add(chips, el("span.chip."+fate, strconv.Itoa(partition), el("span.unseen", " "+p.root.T("assignors.fate."+fate))))
	}
	return chips
}

// rounds tells what happens in each round.
func (p *assignors) rounds(name string, o *reassign.Outcome) node {
	c, list := p.root, el("ol.rounds")
	label, held := "assignors.round", o.Before
	if assign.Describe(name).OnServer {
		label = "assignors.step"
	}
	for i, round := range o.Rounds {
		var said []string
		say := func(key, member string, owned func(t, partition int) bool) {
			if names := p.partitionNames(owned); len(names) > 0 {
				said = append(said, c.T(key, "who", member, "partitions", strings.Join(names, "; ")))
			}
		}
		eager := round.Revoked.Count() > 0 && len(o.Rounds) == 1
		if eager {
			said = append(said, c.T("assignors.round.eager", "n", round.Revoked.Count(), "all", round.Held.Count()))
		}
		for _, m := range p.members() {
			if !eager {
				say("assignors.round.gives", m.ID, func(t, partition int) bool { return round.Revoked[t][partition] == m.ID })
				say("assignors.round.gets", m.ID, func(t, partition int) bool {
					return round.Held[t][partition] == m.ID && held[t][partition] != m.ID
				})
			}
		}
		if held = round.Held; len(said) == 0 {
			said = []string{c.T("assignors.round.nothing")}
		}
		add(list, el("li", el("b", c.T(label, "n", i+1)), " ", strings.Join(said, " ")))
	}
	return list
}

// partitionNames lists partitions as "orders 3, 4", a topic at a time.
func (p *assignors) partitionNames(chosen func(topic, partition int) bool) (names []string) {
	for t, topic := range p.setup.Topics {
		var numbers []string
		for partition := range topic.Partitions {
			if chosen(t, partition) {
				numbers = append(numbers, strconv.Itoa(partition))
			}
		}
		if len(numbers) > 0 {
			names = append(names, topic.Name+" "+strings.Join(numbers, ", "))
		}
	}
	return names
}
