package ui

import (
	"maps"
	"slices"

	"regroup/core/scenario"
	"regroup/core/sim"
)

// A roll-out restarts consumers this far apart, so that each rebalance can be seen by itself.
const (
	rolloutDown  = 2 * scenario.Second
	rolloutEvery = 10 * scenario.Second
)

// changes are settings that have been typed but not applied. They are for a group, or one consumer
// of it, or a producer, or else the broker.
type changes struct {
	group, consumer, producer string
	values                    map[string]string
}

func (ch *changes) scope() scenario.Scope {
	switch {
	case ch.group != "":
		return scenario.ScopeConsumer
	case ch.producer != "":
		return scenario.ScopeProducer
	}
	return scenario.ScopeBroker
}

// field is a knob's control, showing its change if it has one.
func (ch *changes) field(c *Root, k *knob, now *options) Field {
	current := k.read(now)
	value, changed := ch.values[k.Key]
	if !changed {
		value = current
	}
	f := k.field(c, value, func(value string) {
		if ch.values == nil {
			ch.values = map[string]string{}
		}
		if ch.values[k.Key] = value; value == current || current == "" && value == k.Default && k.Choices != nil {
			delete(ch.values, k.Key)
		}
	})
	if changed {
		f.class += " changed"
	}
	return f
}

// options reads the changes as overrides.
func (ch *changes) options(c *Root) (*options, error) {
	o, f := &options{}, &form{root: c, values: maps.Clone(ch.values)}
	for i := range allKnobs {
		if _, changed := ch.values[allKnobs[i].Key]; changed && allKnobs[i].Scope == ch.scope() {
			allKnobs[i].write(o, f)
		}
	}
	return o, f.err
}

// consumerOptions are what a group, or one consumer of it, would start with now.
func (v *viewer) consumerOptions(group, consumer string) *options {
	s, o := v.run().Scenario(), &options{}
	for _, g := range groupsOf(s) {
		if g.ID != group {
			continue
		}
		o.ConsumerOptions = g.ConsumerOptions
		for i := range g.Consumers {
			if g.Consumers[i].ID == consumer {
				o.ConsumerOptions = o.With(g.Consumers[i].ConsumerOptions)
			}
		}
	}
	for _, a := range v.actionsSoFar() {
		switch {
		case a.Group != group && (consumer == "" || a.Consumer != consumer):
		case a.Do == scenario.SetConfig:
			o.ConsumerOptions = o.With(a.ConsumerOptions)
		case a.Do == scenario.SetProcessing:
			o.Processing = &a.Processing
		}
	}
	return o
}

func (v *viewer) producerOptions(id string) *options {
	o := &options{}
	for _, p := range producersOf(v.run().Scenario()) {
		if p.ID == id {
			o.producer = p.ProducerOptions
		}
	}
	for _, a := range v.actionsSoFar() {
		if a.Do == scenario.SetProducer && a.Producer == id {
			o.producer = o.producer.With(a.ProducerOptions)
		}
	}
	return o
}

// actionsSoFar lists the changes of settings up to now, in order.
func (v *viewer) actionsSoFar() (done []*scenario.Action) {
	actions, now := v.run().Scenario().Actions, v.run().Now()
	for i := range actions {
		a := &actions[i]
		if a.At <= now && (a.Do == scenario.SetConfig || a.Do == scenario.SetProcessing || a.Do == scenario.SetProducer) {
			at := len(done)
			for at > 0 && done[at-1].At > a.At {
				at--
			}
			done = slices.Insert(done, at, a)
		}
	}
	return done
}

func (p *playground) applyToProducer(ch *changes) {
	o, err := ch.options(p.root)
	if err != nil {
		p.root.finish(err)
		return
	}
	p.act(scenario.Action{Do: scenario.SetProducer, Producer: ch.producer, ProducerOptions: o.producer})
}

// rollOut changes consumers' settings as an operator would: it sets them, then restarts each in turn.
func (p *playground) rollOut(ch *changes) {
	c := p.root
	o, err := ch.options(c)
	if err != nil {
		c.finish(err)
		return
	}
	set := scenario.Action{Do: scenario.SetConfig, Group: ch.group, ConsumerOptions: o.ConsumerOptions}
	restart := scenario.Action{Do: scenario.RollingRestart, Group: ch.group, Down: rolloutDown, Every: rolloutEvery}
	said := c.T("page.rolling", "span", rolloutEvery)
	if ch.consumer != "" {
		set.Group, set.Consumer = "", ch.consumer
		restart = scenario.Action{Do: scenario.Restart, Consumer: ch.consumer, Down: rolloutDown}
		said = c.T("page.rolling.one", "who", ch.consumer)
	} else if next, err := p.consumerOptions(ch.group, "").With(o.ConsumerOptions).Settings(); err == nil && !mayJoin(p.group(), &next) {
		restart.Down, restart.Every = rolloutEvery, scenario.Millisecond
		said = c.T("page.rolling.together")
	}
	if p.act(set, restart) {
		p.changes.values = nil
		p.player.Play()
		c.notify(said)
	}
}

// mayJoin reports whether a member with these settings shares an assignor with each that runs.
func mayJoin(g *sim.GroupView, next *scenario.ConsumerSettings) bool {
	for i := range g.Members {
		m := &g.Members[i]
		shared := slices.ContainsFunc(m.Settings.Assignors, func(name string) bool { return slices.Contains(next.Assignors, name) })
		if m.Life == sim.Running && g.Protocol == "classic" && !shared {
			return false
		}
	}
	return true
}
