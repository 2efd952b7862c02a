package ui

import (
	"math"
	"strconv"

	"regroup/core/scenario"
	"regroup/web/internal/browser"
	"regroup/web/internal/sizing"
)

// sizingFields are the inputs, in order. The label of each is the message "field." + name.
var sizingFields = [...]struct{ name, initial string }{
	{"threads", "100"}, {"throughput", "30"}, {"traffic", "100"}, {"margin", "20"}, {"backlog-size", "72000"}, {"poll-interval", "300000"},
}

// sizer is the tab that plans partitions and servers from a load test.
type sizer struct {
	*viewer
	values map[string]string
	sticky bool
	edited bool // since the run began
}

func newSizer(c *Root) page {
	p := &sizer{viewer: newViewer(c, "sizing"), values: map[string]string{}}
	p.stopsAtEnd = true
	for _, f := range sizingFields {
		p.values[f.name] = f.initial
	}
	return p
}

func (p *sizer) plan() (sizing.Plan, error) {
	f := &form{root: p.root, values: p.values}
	within := func(name string, least, most float64) float64 {
		x := f.number(name)
		if f.err == nil && !(x >= least && x <= most) { // The negation also refuses NaN.
			f.err = &problem{"sizing.error.range", []any{"field", p.root.T("field." + name), "least", least, "most", most}}
		}
		return x
	}
	count := func(name string, least, most float64) int64 {
		within(name, least, most)
		return f.integer(name)
	}
	load := sizing.Load{
		Threads: int(count("threads", 1, 1e5)), Throughput: within("throughput", 0.001, 1e8), Rate: within("traffic", 0.001, 1e8),
		Margin: within("margin", 0, 1000), Backlog: count("backlog-size", 0, 1e12),
		PollInterval: scenario.Duration(count("poll-interval", 1, math.MaxInt32)) * scenario.Millisecond,
	}
	if f.err != nil {
		return sizing.Plan{}, f.err
	}
	return sizing.Size(load), nil
}

// simulate plays the plan beside the same partitions with one server fewer.
func (p *sizer) simulate() error {
	plan, err := p.plan()
	if err != nil {
		return err
	}
	partitioner := "roundrobin"
	if p.sticky {
		partitioner = "sticky"
	}
	scenarios := []*scenario.Scenario{plan.Scenario(plan.Servers, partitioner)}
	if plan.Servers > 1 {
		scenarios = append(scenarios, plan.Scenario(plan.Servers-1, partitioner))
	}
	return p.start(scenarios)
}

func (p *sizer) start(scenarios []*scenario.Scenario) error {
	first := p.player == nil
	if err := p.load(scenarios...); err != nil {
		return &problem{"sizing.error.simulate", []any{"cause", p.root.explain(err)}}
	}
	if p.edited = false; first {
		p.player.SetSpeed(10) // lag takes minutes to tell
	}
	p.play()
	return nil
}

func (p *sizer) view() node {
	c := p.root
	plan, err := p.plan()
	var run node
	if p.player != nil {
		servers := len(p.loaded[0].Groups[0].Consumers)
		names := []string{c.T("sizing.variant.plan", "n", servers), c.T("sizing.variant.fewer", "n", servers-1)}
		run = el("div.stack", when(p.edited, el("p.banner.busy", c.T("sizing.outdated"))),
			p.sharedControls(), c.sideBySide(p.viewer, names[:p.player.Len()]))
	}
	answer := c.errorBox("sizing-error", err)
	if err == nil {
		answer = p.answer(&plan)
	}
	return el("div.stack", when(!c.hidden["settings"], el("div.sizing", p.inputs(), el("section.card", el("h2", c.T("sizing.plan")), answer))), when(true, run))
}

func (p *sizer) inputs() node {
	c := p.root
	fields := make([]node, len(sizingFields))
	for i, f := range sizingFields {
		fields[i] = c.field(Field{
			id: "sizing-" + f.name, label: c.T("field." + f.name), value: p.values[f.name], live: true,
			set: func(value string) { p.values[f.name], p.edited = value, true },
		})
	}
	return el("section.card",
		el("h2", c.T("sizing.test")), el("p.help", c.T("sizing.test.about")), el("div.pair", fields[:2]),
		el("h2", c.T("sizing.need")), el("div.pair", fields[2:]))
}

func (p *sizer) answer(plan *sizing.Plan) node {
	c := p.root
	seconds := float64(plan.PerRecord) / float64(scenario.Second)
	args := []any{
		"threads", plan.Threads, "throughput", plan.Throughput, "each", seconds, "rate", plan.Rate, "margin", plan.Margin,
		"target", plan.Target, "partitions", plan.Partitions, "servers", plan.Servers, "interval", float64(plan.PollInterval) / 1e6,
		"records", plan.PollRecords, "capacity", plan.Capacity, "backlog", plan.Backlog,
	}
	records, drain, drainTime := "records", "drain", c.T("sizing.never")
	if plan.PollRecords == 0 {
		records = "no-records"
	}
	const longest = 1e9 // seconds, well within a Duration
	if plan.Drain > longest {
		drain = "no-drain"
	} else {
		drainTime = c.text.Duration(scenario.Duration(math.Round(plan.Drain)) * scenario.Second)
	}
	figures, steps := el("dl.figures"), el("ol.arithmetic#arithmetic")
	for _, figure := range [...][2]string{
		{"partitions", c.text.Int(int64(plan.Partitions))}, {"servers", c.text.Int(int64(plan.Servers))},
		{"records", c.text.Int(plan.PollRecords)}, {"drain", drainTime},
	} {
		add(figures, el("div", el("dt", c.T("sizing.figure."+figure[0])), el("dd#plan-"+figure[0], figure[1])))
	}
	for _, step := range [...]string{"each", "target", "partitions", "servers", records, drain} {
		add(steps, el("li", el("span", c.T("sizing.step."+step)), el("b", c.T("sizing.sum."+step, append(args, "time", drainTime)...))))
	}
	return el("div.stack", figures, steps, el("div.row",
		button(".primary#simulate", c.T("sizing.simulate"), func() { c.finish(p.simulate()) }),
		c.field(Field{
			id: "sizing-sticky", label: c.T("sizing.sticky"), toggle: true, value: strconv.FormatBool(p.sticky),
			set: func(on string) {
				p.sticky = on == "true"
				c.finish(p.simulate())
			},
		}),
		el("p.help.grow", c.T("sizing.sticky."+strconv.FormatBool(p.sticky)))))
}

// key passes keys on to the run, once there is one.
func (p *sizer) key(k browser.Key) bool { return p.player != nil && p.viewer.key(k) }
