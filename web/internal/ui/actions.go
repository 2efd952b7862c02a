package ui

import (
	"slices"
	"strconv"

	"regroup/core/scenario"
)

// verbForm is the form of one kind of action. Its title is the message "verb." + verb.
type verbForm struct {
	verb   scenario.Verb
	fields []string
	fill   func(*scenario.Action, *form) // for what the fields consumer, group, producer and topic don't say
}

// verbForms has every action but set-config and set-producer, which the settings make.
var verbForms = []verbForm{
	{scenario.Start, []string{"name", "group"}, func(a *scenario.Action, f *form) { a.Consumer = f.required("name") }},
	{scenario.Close, []string{"consumer"}, nil},
	{scenario.Crash, []string{"consumer"}, nil},
	{scenario.Stall, []string{"consumer", "for"}, fillSpan},
	{scenario.Isolate, []string{"consumer", "for"}, fillSpan},
	{scenario.Restart, []string{"consumer", "down"}, func(a *scenario.Action, f *form) { a.Down = f.duration("down") }},
	{scenario.RollingRestart, []string{"group", "down", "every"}, func(a *scenario.Action, f *form) {
		a.Down, a.Every = f.duration("down"), f.duration("every")
	}},
	{scenario.SetProcessing, []string{"whom", "processing"}, func(a *scenario.Action, f *form) {
		if a.Consumer, a.Processing = f.text("whom"), f.duration("processing"); a.Consumer == "" {
			a.Group = f.text("group")
		}
	}},
	{scenario.ResetOffsets, []string{"group", "topic", "to"}, fillReset},
	{scenario.Send, []string{"producer", "count", "key"}, func(a *scenario.Action, f *form) {
		if a.Count = f.integer("count"); f.values["key"] != "" {
			a.Key = new(f.values["key"])
		}
	}},
	{scenario.SetRate, []string{"producer", "rate"}, func(a *scenario.Action, f *form) { a.Rate = f.number("rate") }},
	{scenario.AddPartitions, []string{"topic", "partitions"}, func(a *scenario.Action, f *form) { a.Partitions = f.positive("partitions") }},
	{scenario.AddTopic, []string{"name", "partitions"}, func(a *scenario.Action, f *form) {
		a.AddTopic = &scenario.Topic{Name: f.required("name"), Partitions: f.positive("partitions")}
	}},
	{scenario.AddProducer, []string{"name", "topic", "rate"}, func(a *scenario.Action, f *form) {
		a.AddProducer = &scenario.Producer{ID: f.required("name"), Rate: f.number("rate")}
		a.AddProducer.Topic, a.Topic = a.Topic, ""
	}},
	{scenario.AddGroup, []string{"name", "topics", "consumers", "processing"}, fillGroup},
}

func fillSpan(a *scenario.Action, f *form) { a.For = f.duration("for") }

func fillReset(a *scenario.Action, f *form) {
	if to := f.text("to"); to == "earliest" || to == "latest" {
		a.ResetTo = to
	} else {
		a.ResetOffsets = map[string][]int64{a.Topic: f.integers("to", "offsets")}
	}
	a.Topic = ""
}

func fillGroup(a *scenario.Action, f *form) {
	g := &scenario.Group{ID: f.required("name")}
	g.Topics, g.Processing = f.list("topics"), new(f.duration("processing"))
	// One past the limit is enough to be refused with its name.
	for i := range min(f.positive("consumers"), scenario.MaxMembers+1) {
		g.Consumers = append(g.Consumers, scenario.Consumer{ID: g.ID + "-c" + strconv.Itoa(i+1)})
	}
	a.AddGroup = g
}

// actionDialog does any action, with any values.
type actionDialog struct {
	*viewer
	form   *verbForm
	values map[string]string
}

func (v *viewer) showActions(opener string) {
	d := &actionDialog{viewer: v}
	d.pick(&verbForms[0])
	v.root.openDialog(&dialog{
		title: "page.actions", class: ".wide", opener: opener, body: d.body,
		buttons: func() []node { return []node{button(".primary#do-it", v.root.T("page.do-it"), d.do)} },
	})
}

// pick shows a form, filled in with values that work.
func (d *actionDialog) pick(f *verbForm) {
	d.form = f
	d.values = map[string]string{
		"for": "30s", "down": "5s", "every": "10s", "processing": "20ms", "to": "earliest", "count": "500", "rate": "100",
		"consumers": "2", "partitions": "3", "group": d.groupName(),
	}
	if topics := d.state().Topics; len(topics) > 0 {
		d.values["topic"], d.values["topics"] = topics[0].Name, topics[0].Name
		if f.verb == scenario.AddPartitions {
			d.values["partitions"] = strconv.Itoa(len(topics[0].Ends) + 1)
		}
	}
	if ids := producerIDs(d.state()); len(ids) > 0 {
		d.values["producer"] = ids[0]
	}
	if g := d.group(); g != nil && d.member(g) != nil {
		d.values["consumer"] = d.member(g).Consumer
	}
	prefixes := map[scenario.Verb]string{scenario.Start: "c", scenario.AddTopic: "topic", scenario.AddProducer: "p", scenario.AddGroup: "group"}
	d.values["name"] = d.unusedName(prefixes[f.verb])
}

func (d *actionDialog) body() node {
	c, menu := d.root, el("div.verbs")
	for i := range verbForms {
		f := &verbForms[i]
		add(menu, button(".quiet#verb-"+string(f.verb), c.T("verb."+string(f.verb)), func() {
			d.pick(f)
			c.dialog.err = nil
		}, aria("pressed", f == d.form)))
	}
	verb := "verb." + string(d.form.verb)
	fields := el("div.controls", el("h3", c.T(verb)), el("p", c.T(verb+".about")))
	for _, name := range d.form.fields {
		f := Field{
			id: "action-" + name, label: c.T("field." + name), value: d.values[name], choices: d.choices(name), live: true,
			set: func(value string) { d.values[name] = value },
		}
		if about := "field." + name + ".about"; c.text.Has(about) {
			f.help = c.T(about)
		}
		add(fields, c.field(f))
	}
	return el("div.actions", menu, fields)
}

// choices makes a menu of a field that names something, if there is anything to name.
func (d *actionDialog) choices(field string) (choices []choice) {
	view := d.state()
	switch field {
	case "group":
		return append(choices, plainChoices(groupIDs(view)...)...)
	case "producer":
		return append(choices, plainChoices(producerIDs(view)...)...)
	case "topic":
		for _, t := range view.Topics {
			choices = append(choices, choice{t.Name, t.Name})
		}
	case "whom":
		choices = []choice{{"", d.root.T("page.whole-group", "group", d.groupName())}}
		fallthrough
	case "consumer":
		for i := range view.Groups {
			choices = append(choices, consumerChoices(&view.Groups[i], d.values["consumer"])...)
		}
	}
	return choices
}

func (d *actionDialog) do() {
	f, a := &form{root: d.root, values: d.values}, scenario.Action{Do: d.form.verb}
	for name, target := range map[string]*string{"consumer": &a.Consumer, "group": &a.Group, "producer": &a.Producer, "topic": &a.Topic} {
		if slices.Contains(d.form.fields, name) {
			*target = f.required(name)
		}
	}
	if d.form.fill != nil {
		d.form.fill(&a, f)
	}
	if f.err != nil {
		d.root.finish(f.err)
		return
	}
	d.act(a)
}
