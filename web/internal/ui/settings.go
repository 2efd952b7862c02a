package ui

import (
	"regroup/core/scenario"
)

// pendingChanges offers the two ways of applying what was changed beside the stage.
func (p *playground) pendingChanges() node {
	c := p.root
	if len(p.changes.values) == 0 {
		return when(false, nil)
	}
	return el("div.pending#pending",
		el("div.card-head", el("p", c.T("page.pending")), c.closeButton("discard", func() { p.changes.values = nil })),
		p.applyButtons("", &p.changes))
}

func (p *playground) applyButtons(prefix string, ch *changes) []node {
	c, idle := p.root, flag("disabled", len(ch.values) == 0)
	buttons := []node{button("#"+prefix+"restart-with", c.T("page.restart-with"), func() { p.restartWith(ch) }, idle)}
	switch ch.scope() {
	case scenario.ScopeConsumer:
		return append(buttons, button(".primary#"+prefix+"roll-out", c.T("page.roll-out"), func() { p.rollOut(ch) }, idle))
	case scenario.ScopeProducer:
		return append(buttons, button(".primary#"+prefix+"apply", c.T("page.apply-now"), func() { p.applyToProducer(ch) }, idle))
	}
	return buttons
}

// settingsDialog edits every setting, one scope at a time.
type settingsDialog struct {
	*playground
	scope   string
	byScope map[string]*changes
}

func (p *playground) showSettings() {
	d := &settingsDialog{playground: p, scope: "broker", byScope: map[string]*changes{"broker": {}}}
	scopes := []string{"broker"}
	if producer := p.producer(); producer != nil {
		d.byScope["producer"], scopes = &changes{producer: producer.ID}, []string{"producer", "broker"}
	}
	if g := p.group(); g != nil {
		d.byScope["consumer"], scopes = &changes{group: g.ID}, append([]string{"consumer"}, scopes...)
	}
	d.scope = scopes[0]
	p.root.openDialog(&dialog{
		title: "page.settings", class: ".wide.tall", opener: "all-settings",
		body: func() node {
			return el("div", p.root.tabList("scope", "page.scope.", scopes, &d.scope), tabPanel("scope", d.scope, d.fields()))
		},
		buttons: func() []node { return p.applyButtons("settings-", d.byScope[d.scope]) },
	})
}

func (d *settingsDialog) fields() []node {
	c, ch, s := d.root, d.byScope[d.scope], d.current()
	now, protocol := &options{broker: s.Broker, seed: &s.Seed, latency: &s.Latency}, ""
	var target node
	switch ch.scope() {
	case scenario.ScopeConsumer:
		now = d.consumerOptions(ch.group, ch.consumer)
		settings, _ := now.Settings() // The run has accepted them.
		protocol = settings.Protocol
		if g := d.group(); g != nil {
			target = c.field(Field{
				id: "settings-for", label: c.T("page.settings.for"), class: "inline", value: ch.consumer, set: func(id string) { ch.consumer = id },
				choices: append([]choice{{"", c.T("page.whole-group", "group", ch.group)}}, consumerChoices(g, d.consumer)...),
			})
		}
	case scenario.ScopeProducer:
		now = d.producerOptions(ch.producer)
	}
	list := el("div.settings")
	for i := range allKnobs {
		if k := &allKnobs[i]; k.Scope == ch.scope() && (protocol == "" || k.Protocol == "" || k.Protocol == protocol) {
			f := ch.field(c, k, now)
			f.id, f.live = d.scope+"-"+k.Key, true
			add(list, c.field(f))
		}
	}
	about := c.T("page.scope."+d.scope+".about", "who", ch.producer, "protocol", protocol)
	return []node{el("div.settings-head", el("p.help", about), target), list}
}
