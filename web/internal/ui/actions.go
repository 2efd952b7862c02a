package ui

import (
	"strconv"

	"regroup/core/scenario"
)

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
	f := &form{root: d.root, values: d.values}
	a := d.form.action(f)
	if f.err != nil {
		d.root.finish(f.err)
		return
	}
	d.act(a)
}
