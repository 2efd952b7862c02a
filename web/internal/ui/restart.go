package ui

import (
	"cmp"
	"slices"

	"regroup/core/scenario"
)

// restartWith plays from the start as if the settings had always been so.
func (p *playground) restartWith(ch *changes) {
	o, err := ch.options(p.root)
	if err == nil {
		err = p.restart(func(s *scenario.Scenario) { ch.apply(s, o) })
	}
	if p.root.finish(err); err == nil {
		p.root.notify(p.restarted())
	}
}

// restart plays an edited scenario from the start. The clicks so far are replayed, so that the
// same trouble can be seen under other settings.
func (p *playground) restart(edit func(*scenario.Scenario)) error {
	next, plain := p.current().Clone(), p.loaded[0].Clone()
	edit(next)
	edit(plain)
	if err := p.load(next); err != nil {
		return err
	}
	p.loaded[0], p.changes.values = plain, nil
	p.player.Play()
	return nil
}

func (p *playground) restarted() string {
	if clicks := len(p.current().Actions) - len(p.loaded[0].Actions); clicks > 0 {
		return p.root.T("page.restarted.clicks", "n", clicks)
	}
	return p.root.T("page.restarted")
}

// apply overrides the settings wherever the scenario gives them.
func (ch *changes) apply(s *scenario.Scenario, o *options) {
	switch ch.scope() {
	case scenario.ScopeConsumer:
		eachConsumerOptions(s, ch.group, ch.consumer, func(target *scenario.ConsumerOptions) { *target = target.With(o.ConsumerOptions) })
	case scenario.ScopeProducer:
		for _, p := range producersOf(s) {
			if p.ID == ch.producer {
				p.ProducerOptions = p.With(o.producer)
			}
		}
		for i := range s.Actions {
			if a := &s.Actions[i]; a.Do == scenario.SetProducer && a.Producer == ch.producer {
				a.ProducerOptions = a.ProducerOptions.With(o.producer)
			}
		}
	default:
		s.Broker = scenario.ConsumerOptions{Config: s.Broker}.With(scenario.ConsumerOptions{Config: o.broker}).Config
		s.Seed, s.Latency = *cmp.Or(o.seed, &s.Seed), *cmp.Or(o.latency, &s.Latency)
	}
}

// eachConsumerOptions visits every place that gives settings to one consumer or, if that is "",
// to any in a group.
func eachConsumerOptions(s *scenario.Scenario, group, consumer string, visit func(*scenario.ConsumerOptions)) {
	concerned := map[string]bool{}
	for _, g := range groupsOf(s) {
		if g.ID != group {
			continue
		}
		if consumer == "" {
			visit(&g.ConsumerOptions)
		}
		for i := range g.Consumers {
			c := &g.Consumers[i]
			concerned[c.ID] = consumer == "" || c.ID == consumer
			overrides := c.Topics != nil || c.Config != nil || c.Commit != "" || c.Async != nil
			if c.ID == consumer || consumer == "" && overrides {
				visit(&c.ConsumerOptions)
			}
		}
	}
	for i := range s.Actions {
		a := &s.Actions[i]
		if a.Do == scenario.Start && a.Group == group {
			concerned[a.Consumer] = consumer == "" || a.Consumer == consumer
		}
		if a.Do == scenario.SetConfig && (concerned[a.Consumer] || consumer == "" && a.Group == group) {
			visit(&a.ConsumerOptions)
		}
	}
}

// switchProtocol restarts the run with the group on KIP-848 or off it, without the settings that
// Kafka's consumer would then reject.
func (p *playground) switchProtocol(kip848 bool) {
	c, protocol := p.root, "classic"
	if kip848 {
		protocol = "consumer"
	}
	var dropped []string
	err := p.restart(func(s *scenario.Scenario) { dropped = append(dropped, useProtocol(s, p.groupName(), protocol)...) })
	if c.finish(err); err != nil {
		return
	}
	said := "group.protocol=" + protocol + ". " + p.restarted()
	if slices.Sort(dropped); len(dropped) > 0 {
		said += " " + c.T("page.dropped", "settings", slices.Compact(dropped))
	}
	c.notify(said)
}

// useProtocol puts a group on a protocol, and returns the settings that had to go.
func useProtocol(s *scenario.Scenario, group, protocol string) (dropped []string) {
	eachConsumerOptions(s, group, "", func(o *scenario.ConsumerOptions) {
		over := scenario.Config{keyProtocol: protocol}
		for _, k := range allKnobs {
			if k.Protocol != "" && k.Protocol != protocol && o.Config[k.Key] != "" {
				over[k.Key], dropped = "", append(dropped, k.Key)
			}
		}
		*o = o.With(scenario.ConsumerOptions{Config: over})
	})
	return dropped
}
