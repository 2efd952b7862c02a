package ui

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"regroup/core/scenario"
	"regroup/web/internal/compare"
)

const (
	leastVariants, mostVariants = 2, 4
	// fromPlayground is the base that stands for the playground's run, clicks included.
	fromPlayground = "playground"
)

// comparison is the tab that plays variants of one scenario on one clock.
type comparison struct {
	*viewer
	names []string

	recipe string // a recipe's name, "setting", or "" for variants that came from elsewhere
	base   string // a starter, fromPlayground, or "" for the one that suits the recipe
	knob   *knob
	values [mostVariants]string
}

// recipe is a comparison that takes one click.
type recipe struct {
	name    string
	starter string // the end of the name of the scenario that shows it best
	edits   []variantEdit
}

// variantEdit makes one variant. Its name is the message "compare.variant." + name.
type variantEdit struct {
	name string
	edit func(*scenario.Scenario)
}

func recipes() []recipe {
	membership := func(protocol, strategy, instanceID string) func(*scenario.Scenario) {
		return func(s *scenario.Scenario) {
			over := scenario.ConsumerOptions{Config: scenario.Config{keyStrategy: strategy, "group.instance.id": instanceID}}
			for _, g := range groupsOf(s) {
				useProtocol(s, g.ID, protocol)
				eachConsumerOptions(s, g.ID, "", func(o *scenario.ConsumerOptions) { *o = o.With(over) })
			}
		}
	}
	partitioner := func(name string) func(*scenario.Scenario) {
		return func(s *scenario.Scenario) {
			applyEverywhere(s, scenario.ScopeProducer, &options{producer: scenario.ProducerOptions{Partitioner: name}})
		}
	}
	protocols := []variantEdit{
		{"eager", membership("classic", "range", "")},
		{"cooperative", membership("classic", "cooperative-sticky", "")},
		{"static", membership("classic", "range", "{id}")},
		{"kip-848", membership("consumer", "", "")},
	}
	return []recipe{
		{"protocols", "deploy.json", protocols},
		{"busy", "busy.json", protocols},
		{"partitioners", "joins.json", []variantEdit{{"sticky", partitioner("sticky")}, {"roundrobin", partitioner("roundrobin")}}},
	}
}

// applyEverywhere overrides settings for every group or every producer, or for the broker.
func applyEverywhere(s *scenario.Scenario, scope scenario.Scope, o *options) {
	switch scope {
	case scenario.ScopeConsumer:
		for _, g := range groupsOf(s) {
			(&changes{group: g.ID}).apply(s, o)
		}
	case scenario.ScopeProducer:
		for _, p := range producersOf(s) {
			(&changes{producer: p.ID}).apply(s, o)
		}
	default:
		(&changes{}).apply(s, o)
	}
}

func newComparison(c *Root) page {
	p := &comparison{viewer: newViewer(c, "compare"), knob: findKnob("session.timeout.ms"), values: [mostVariants]string{"10000", "45000"}}
	p.stopsAtEnd = true
	c.finish(p.build("protocols", ""))
	return p
}

func (c *Root) comparison() *comparison {
	p, _ := c.page("compare").(*comparison)
	return p
}

// openComparison plays variants in the Compare tab. After an error, all is as it was.
func (c *Root) openComparison(variants []compare.Variant) error {
	p := c.comparison()
	if err := p.open(variants); err != nil {
		return err
	}
	p.recipe = ""
	c.show("compare")
	return nil
}

func (p *comparison) open(variants []compare.Variant) error {
	if len(variants) < leastVariants || len(variants) > mostVariants ||
		slices.ContainsFunc(variants, func(v compare.Variant) bool { return v.Scenario == nil }) {
		return &problem{"compare.error.count", nil}
	}
	var names []string
	var scenarios []*scenario.Scenario
	for _, variant := range variants {
		names, scenarios = append(names, variant.Name), append(scenarios, variant.Scenario)
	}
	if err := p.load(scenarios...); err != nil {
		return err
	}
	p.names = names
	p.play()
	return nil
}

// labels are the variants' names, in the page's language where they are ours.
func (p *comparison) labels() []string {
	labels := slices.Clone(p.names)
	for i, name := range labels {
		if key := "compare.variant." + name; p.root.text.Has(key) {
			labels[i] = p.root.T(key)
		}
	}
	return labels
}

// build plays a recipe, or the typed values of a setting, on a base scenario.
func (p *comparison) build(name, base string) error {
	r := recipe{starter: "crash.json"}
	if place := slices.IndexFunc(recipes(), func(r recipe) bool { return r.name == name }); place >= 0 {
		r = recipes()[place]
	} else if err := p.varySetting(&r); err != nil {
		return err
	}
	s, err := p.baseScenario(base, r.starter)
	if err != nil {
		return err
	}
	variants := make([]compare.Variant, len(r.edits))
	for i, e := range r.edits {
		variants[i] = compare.Variant{Name: e.name, Scenario: s.Clone()}
		e.edit(variants[i].Scenario)
		if err := variants[i].Scenario.Validate(); err != nil {
			return &problem{"compare.error.variant", []any{"name", e.name, "cause", p.root.explain(err)}}
		}
	}
	if err := p.open(variants); err != nil {
		return err
	}
	p.recipe, p.base = name, base
	return nil
}

func (p *comparison) varySetting(r *recipe) error {
	for _, value := range p.values {
		if value = strings.TrimSpace(value); value == "" {
			continue
		}
		o, f := &options{}, &form{root: p.root, values: map[string]string{p.knob.Key: value}}
		if p.knob.write(o, f); f.err != nil {
			return f.err
		}
		r.edits = append(r.edits, variantEdit{p.knob.Key + "=" + value, func(s *scenario.Scenario) { applyEverywhere(s, p.knob.Scope, o) }})
	}
	return nil
}

func (p *comparison) baseScenario(base, suited string) (*scenario.Scenario, error) {
	c := p.root
	if base == fromPlayground {
		return c.playground().current(), nil
	}
	starters := c.browser.ListData("scenarios")
	place := slices.IndexFunc(starters, func(name string) bool { return strings.HasSuffix(name, cmp.Or(base, suited)) })
	return scenario.Parse(c.bundled(starters[max(0, place)]))
}

func (p *comparison) view() node {
	c := p.root
	if p.player == nil {
		return nil
	}
	return el("div.stack.compare", when(!c.hidden["settings"], p.chooser()), p.sharedControls(), c.sideBySide(p.viewer, p.labels()))
}

func (p *comparison) chooser() node {
	c := p.root
	row := el("div.row", attr{"role", "group"}, attr{"aria-label", c.T("compare.what")})
	for _, r := range recipes() {
		add(row, button("#compare-"+r.name, c.T("compare.recipe."+r.name), func() { c.finish(p.build(r.name, p.base)) }, aria("pressed", p.recipe == r.name)))
	}
	add(row, button("#compare-setting", c.T("compare.recipe.setting"), p.showSetting, aria("pressed", p.recipe == "setting")))
	bases := []choice{{"", c.T("compare.base.suited")}, {fromPlayground, c.T("compare.base.playground")}}
	for _, starter := range c.browser.ListData("scenarios") {
		bases = append(bases, choice{starter, c.T(starterKey(starter))})
	}
	return el("section.card.chooser", el("h2.unseen", c.T("tab.compare")),
		el("div.row", row, when(p.recipe != "", c.field(Field{
			id: "compare-base", label: c.T("page.scenario"), class: "inline", value: p.base, choices: bases,
			set: func(base string) { c.finish(p.build(p.recipe, base)) },
		}))),
		el("p.help", c.T("compare.about."+cmp.Or(p.recipe, "opened"))))
}

// showSetting asks for a setting and the values to give it.
func (p *comparison) showSetting() {
	c := p.root
	c.openDialog(&dialog{title: "compare.recipe.setting", opener: "compare-setting", body: p.settingForm, buttons: func() []node {
		return []node{button(".primary#compare-run", c.T("compare.run"), func() { c.finish(p.build("setting", p.base)) })}
	}})
}

func (p *comparison) settingForm() node {
	c := p.root
	var choices []choice
	chosen := ""
	for i := range allKnobs {
		k, place := &allKnobs[i], strconv.Itoa(i)
		choices = append(choices, choice{place, c.T("compare.knob."+string(k.Scope), "name", k.field(c, "", nil).label)})
		if k == p.knob {
			chosen = place
		}
	}
	fields := el("div.pair")
	for i := range p.values {
		f := p.knob.field(c, p.values[i], func(value string) { p.values[i] = value })
		f.id, f.label, f.class, f.help, f.placeholder = "variant-value-"+strconv.Itoa(i), c.T("compare.value", "n", i+1), "", "", ""
		if f.value, f.live = p.values[i], true; f.choices != nil {
			f.choices = append([]choice{{"", "—"}}, slices.DeleteFunc(f.choices, func(option choice) bool { return option.value == "" })...)
		}
		add(fields, c.field(f))
	}
	return el("div.controls", c.field(Field{
		id: "variant-setting", label: c.T("compare.setting"), value: chosen, choices: choices, help: p.knob.field(c, "", nil).help,
		set: func(place string) {
			p.knob = &allKnobs[whole(place)]
			p.values = [mostVariants]string{p.knob.Default}
			copy(p.values[:], p.knob.Choices)
		},
	}), fields)
}
