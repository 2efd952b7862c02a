package ui

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"regroup/core/scenario"
	"regroup/core/sim"
	"regroup/web/internal/player"
)

// playground is the tab where anything can be changed.
type playground struct {
	*viewer
	starters []string       // the paths of the starting scenarios
	opening  *player.Player // of the first starting scenario, as it came
	starter  string         // the one that is open, or ""
	task     func() string  // what the lesson that opened this scenario asks for, or nil

	producerID string
	changes    changes // to consumers' settings, not yet applied
	editor     editor
}

func newPlayground(c *Root) page {
	p := &playground{viewer: newViewer(c, "playground"), starters: c.browser.ListData("scenarios")}
	p.start(p.starters[0])
	return p
}

func (c *Root) playground() *playground {
	p, _ := c.page("playground").(*playground)
	return p
}

// openScenario plays a scenario in the playground. After an error, all is as it was.
func (c *Root) openScenario(s *scenario.Scenario) error {
	if err := c.playground().open(s); err != nil {
		return err
	}
	c.show("playground")
	return nil
}

// current is the scenario with the clicks so far. It must not be changed.
func (p *playground) current() *scenario.Scenario { return p.run().Scenario() }

func (p *playground) open(s *scenario.Scenario) error {
	if err := p.load(s); err != nil {
		return err
	}
	p.starter, p.task, p.changes = "", nil, changes{}
	p.player.Play()
	return nil
}

func (p *playground) openJSON(data []byte) error {
	s, err := scenario.Parse(data)
	if err != nil {
		return err
	}
	return p.open(s)
}

func (p *playground) start(starter string) {
	if starter != "" {
		p.root.finish(p.openJSON(p.root.bundled(starter)))
		if p.starter = starter; starter == p.starters[0] {
			p.opening = p.player
		}
	}
}

// starterKey is the message that names scenarios/01-joins.json: start.joins.
func starterKey(starter string) string {
	_, name, _ := strings.Cut(strings.TrimSuffix(path.Base(starter), ".json"), "-")
	return "start." + name
}

func (p *playground) view() node {
	c := p.root
	return p.layout(p.scenarioCard(), el("section.card.grow", attr{"aria-label", c.T("page.settings")},
		when(true, p.groupControls()), when(true, p.producerControls()),
		el("div.links.pinned", button("#all-settings", c.T("page.all-settings"), p.showSettings)),
		el("div.links.small",
			link("fidelity", c.browser.SiteFile("fidelity.html"), c.T("page.fidelity")),
			button(".link#keys", c.T("page.keys"), c.showKeys)),
	))
}

// link opens another page of the site, if this copy has it.
func link(id, href, label string) node {
	return when(href != "", el("a#"+id, attr{"href", href}, attr{"target", "_blank"}, label))
}

func (p *playground) scenarioCard() node {
	c := p.root
	var choices []choice
	about := c.T("page.own-scenario.about")
	if p.starter == "" {
		choices = []choice{{"", cmp.Or(p.current().Title, c.T("page.own-scenario"))}}
	} else {
		about = c.T(starterKey(p.starter) + ".about")
	}
	var task node
	if p.task != nil {
		about, task = "", el("p.banner.small#task", c.styled(p.task()))
	}
	for _, starter := range p.starters {
		choices = append(choices, choice{starter, c.T(starterKey(starter))})
	}
	return el("section.card",
		el("div.card-head", el("h2", c.T("page.scenario")), button(".link#edit", c.T("page.edit"), p.showEditor)),
		c.field(Field{id: "scenario", label: c.T("page.scenario"), class: "bare", value: p.starter, choices: choices, set: p.start, help: about}),
		task,
	)
}

// heading titles a group of controls with what they are about, and is a menu if there is a choice.
func (c *Root) heading(kind string, ids []string, chosen string, set func(string)) node {
	name := el("span.name", chosen)
	if len(ids) > 1 {
		name = c.field(Field{id: "choose-" + kind, label: c.T("page." + kind), class: "bare", value: chosen, choices: plainChoices(ids...), set: set})
	}
	return el("div.card-head", el("h2", c.T("page."+kind)), name)
}

func (p *playground) groupControls() node {
	c, g := p.root, p.group()
	if g == nil {
		return nil
	}
	if p.changes.group != g.ID {
		p.changes = changes{group: g.ID}
	}
	options := p.consumerOptions(g.ID, "")
	settings, _ := options.Settings() // The run has accepted them.
	assignor := keyStrategy
	if settings.Protocol == "consumer" {
		assignor = keyRemoteAssignor
	}
	strategy, records := p.changes.field(c, findKnob(assignor), options), p.changes.field(c, findKnob("max.poll.records"), options)
	strategy.help, strategy.hint = "", strategy.help
	records.help, records.hint = "", records.help
	records.stops = []float64{1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000}
	records.value, records.placeholder = cmp.Or(records.value, records.placeholder), ""
	return el("div.controls",
		c.heading("group", groupIDs(p.state()), g.ID, p.showGroup),
		c.field(strategy), c.field(records), p.pendingChanges(),
		c.field(Field{
			id: "processing", label: c.T("field.processing"), hint: c.T("field.processing.about"),
			value:  strconv.FormatInt(int64(settings.Processing), 10),
			stops:  []float64{100, 500, 1e3, 2e3, 5e3, 1e4, 15e3, 2e4, 3e4, 5e4, 1e5, 25e4, 5e5, 1e6, 5e6},
			format: func(micros float64) string { return c.text.Duration(scenario.Duration(micros)) },
			set: func(value string) {
				p.act(scenario.Action{Do: scenario.SetProcessing, Group: g.ID, Processing: scenario.Duration(whole(value))})
			},
		}),
		c.field(Field{
			id: "kip-848", label: c.T("page.kip-848"), hint: c.T("page.kip-848.about"), toggle: true,
			value: strconv.FormatBool(settings.Protocol == "consumer"), set: func(on string) { p.switchProtocol(on == "true") },
		}),
	)
}

// whole reads a number that a slider or a menu of ours has written.
func whole(value string) int {
	n, _ := strconv.Atoi(value)
	return n
}

func groupIDs(view *sim.View) (ids []string) {
	for i := range view.Groups {
		ids = append(ids, view.Groups[i].ID)
	}
	return ids
}

func producerIDs(view *sim.View) (ids []string) {
	for i := range view.Producers {
		ids = append(ids, view.Producers[i].ID)
	}
	return ids
}

func (p *playground) producer() (found *sim.ProducerView) {
	producers := p.state().Producers
	for i := range producers {
		if i == 0 || producers[i].ID == p.producerID {
			found = &producers[i]
		}
	}
	return found
}

func (p *playground) producerControls() node {
	c, producer := p.root, p.producer()
	if producer == nil {
		return nil
	}
	id, topic := producer.ID, producer.Settings.Topic
	setting := func(key string) Field {
		k := findKnob(key)
		f := k.field(c, k.read(p.producerOptions(id)), func(value string) {
			p.applyToProducer(&changes{producer: id, values: map[string]string{key: value}})
		})
		f.help, f.hint = "", f.help
		return f
	}
	keys := setting("keys")
	keys.class, keys.placeholder, keys.choices = "inline", "", keyChoices(c, keys.value)
	return el("div.controls",
		c.heading("producer", producerIDs(p.state()), id, func(id string) { p.producerID = id }),
		c.field(setting("partitioner.class")), c.field(keys),
		c.field(Field{
			id: "rate", label: c.T("field.rate"), value: formatNumber(producer.Rate),
			stops: []float64{0, 1, 3, 10, 30, 60, 90, 120, 150, 200, 300, 500, 1e3, 3e3, 1e4},
			set: func(value string) {
				p.act(scenario.Action{Do: scenario.SetRate, Producer: id, Rate: float64(whole(value))})
			},
		}),
		c.field(Field{
			id: "partitions", label: c.T("field.partitions"), hint: c.T("verb.add-partitions.about"),
			value: strconv.Itoa(partitionCount(p.state(), topic)),
			stops: []float64{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 16, 24, 32, 48, 64, 100, 200, 400},
			set: func(value string) {
				p.act(scenario.Action{Do: scenario.AddPartitions, Topic: topic, Partitions: whole(value)})
			},
		}),
	)
}

func partitionCount(view *sim.View, topic string) int {
	for _, t := range view.Topics {
		if t.Name == topic {
			return len(t.Ends)
		}
	}
	return 0
}

func keyChoices(c *Root, current string) []choice {
	const hotKey = "hot:8, a:1, b:1, c:1, d:1"
	return including(current, []choice{
		{"", c.T("page.keys.none")},
		{"3", c.T("page.keys.count", "n", 3)},
		{"1000", c.T("page.keys.count", "n", 1000)},
		{hotKey, c.T("page.keys.hot")},
	})
}

// including makes sure that a menu can show its value.
func including(value string, choices []choice) []choice {
	for _, c := range choices {
		if c.value == value {
			return choices
		}
	}
	return append(choices, choice{value, value})
}
