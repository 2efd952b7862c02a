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
	fill   func(*scenario.Action, *form) // for what fillKey does not
}

// verbForms has a form for every action but those that take a config, which the settings make.
var verbForms = func() (forms []verbForm) {
	for _, verb := range scenario.Verbs() {
		if own := slices.IndexFunc(ownForms, func(f verbForm) bool { return f.verb == verb }); own >= 0 {
			forms = append(forms, ownForms[own])
		} else if keys := verb.Keys(); !slices.Contains(keys, "config") {
			forms = append(forms, verbForm{verb, keys, nil})
		}
	}
	return forms
}()

// ownForms are those that are more than a field for each of the action's keys.
var ownForms = []verbForm{
	{scenario.Start, []string{"name", "group"}, func(a *scenario.Action, f *form) { a.Consumer = f.required("name") }},
	{scenario.SetProcessing, []string{"whom", "processing"}, func(a *scenario.Action, f *form) {
		if a.Consumer = f.text("whom"); a.Consumer == "" {
			a.Group = f.text("group")
		}
	}},
	{scenario.ResetOffsets, []string{"group", "topic", "to"}, fillReset},
	{scenario.AddPartitions, []string{"topic", "partitions"}, func(a *scenario.Action, f *form) { a.Partitions = f.positive("partitions") }},
	{scenario.AddTopic, []string{"name", "partitions"}, func(a *scenario.Action, f *form) {
		a.AddTopic = &scenario.Topic{Name: f.required("name"), Partitions: f.positive("partitions")}
	}},
	{scenario.AddProducer, []string{"name", "topic", "rate"}, func(a *scenario.Action, f *form) {
		producer := &scenario.Producer{ID: f.required("name"), Rate: a.Rate}
		producer.Topic = a.Topic
		*a = scenario.Action{Do: a.Do, AddProducer: producer}
	}},
	{scenario.AddGroup, []string{"name", "topics", "consumers", "processing"}, fillGroup},
}

// action reads a filled-in form.
func (v *verbForm) action(f *form) scenario.Action {
	a := scenario.Action{Do: v.verb}
	for _, name := range v.fields {
		fillKey(&a, f, name)
	}
	if v.fill != nil {
		v.fill(&a, f)
	}
	return a
}

// fillKey reads a field that is named after one of an action's keys.
func fillKey(a *scenario.Action, f *form, key string) {
	switch key {
	case "consumer":
		a.Consumer = f.required(key)
	case "group":
		a.Group = f.required(key)
	case "producer":
		a.Producer = f.required(key)
	case "topic":
		a.Topic = f.required(key)
	case "for":
		a.For = f.duration(key)
	case "down":
		a.Down = f.duration(key)
	case "every":
		a.Every = f.duration(key)
	case "processing":
		a.Processing = f.duration(key)
	case "rate":
		a.Rate = f.number(key)
	case "count":
		a.Count = f.integer(key)
	case "key":
		if f.values[key] != "" {
			a.Key = new(f.values[key])
		}
	}
}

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
	g.Topics, g.Processing = f.list("topics"), new(a.Processing)
	// One past the limit is enough to be refused with its name.
	for i := range min(f.positive("consumers"), scenario.MaxMembers+1) {
		g.Consumers = append(g.Consumers, scenario.Consumer{ID: g.ID + "-c" + strconv.Itoa(i+1)})
	}
	*a = scenario.Action{Do: a.Do, AddGroup: g}
}
