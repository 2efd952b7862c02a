package ui

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"regroup/core/scenario"
)

const (
	keyProtocol       = "group.protocol"
	keyStrategy       = "partition.assignment.strategy"
	keyRemoteAssignor = "group.remote.assignor"
)

// options holds whichever kind of settings a knob belongs to.
type options struct {
	scenario.ConsumerOptions
	producer scenario.ProducerOptions
	broker   scenario.Config
	seed     *int64
	latency  *scenario.Duration
}

// knob is a setting as text: one of Kafka's, or a field of the scenario that belongs beside them.
type knob struct {
	scenario.Setting
	own bool // not Kafka's

	// For Kafka's plain settings these are nil.
	get func(*options) string
	put func(*options, *form)
}

// ownKnobs are the fields of the scenario that are set like settings.
func ownKnobs() []knob {
	own := func(scope scenario.Scope, key, initial string, get func(*options) string, put func(*options, *form), choices ...string) knob {
		return knob{scenario.Setting{Key: key, Scope: scope, Default: initial, Choices: choices}, true, get, put}
	}
	return []knob{
		own(scenario.ScopeConsumer, "commit", "auto",
			func(o *options) string {
				settings, _ := o.Settings()
				return string(settings.Commit)
			},
			func(o *options, f *form) { o.Commit = scenario.Commit(f.text("commit")) }, "auto", "batch", "record", "before"),
		own(scenario.ScopeConsumer, "topics", "",
			func(o *options) string { return strings.Join(o.Topics, ", ") },
			func(o *options, f *form) { o.Topics = f.list("topics") }),
		own(scenario.ScopeConsumer, "async", "",
			func(o *options) string {
				if o.Async == nil || o.Async.Threads == 0 {
					return ""
				}
				return strconv.Itoa(o.Async.Threads) + ", " + strconv.Itoa(o.Async.Queue)
			},
			func(o *options, f *form) { o.Async = f.pool("async") }),
		own(scenario.ScopeProducer, "keys", "",
			func(o *options) string { return formatKeys(o.producer.Keys) },
			func(o *options, f *form) { o.producer.Keys = f.keys("keys") }),
		own(scenario.ScopeProducer, "hash", "murmur2",
			func(o *options) string { return o.producer.Hash },
			func(o *options, f *form) { o.producer.Hash = f.text("hash") }, "murmur2", "crc32", "fnv1a"),
		own(scenario.ScopeProducer, "recordBytes", "100",
			func(o *options) string { return strconv.Itoa(cmp.Or(o.producer.RecordBytes, 100)) },
			func(o *options, f *form) { o.producer.RecordBytes = f.positive("recordBytes") }),
		own(scenario.ScopeProducer, "topic", "",
			func(o *options) string { return o.producer.Topic },
			func(o *options, f *form) { o.producer.Topic = f.required("topic") }),
		own(scenario.ScopeBroker, "latency", "2ms",
			func(o *options) string { return o.latency.String() },
			func(o *options, f *form) { o.latency = new(f.duration("latency")) }),
		own(scenario.ScopeBroker, "seed", "1",
			func(o *options) string { return strconv.FormatInt(*o.seed, 10) },
			func(o *options, f *form) { o.seed = new(f.integer("seed")) }),
	}
}

// knobs lists every knob: Kafka's settings, then ours. The switch sets group.protocol.
func knobs() []knob {
	var list []knob
	for _, s := range scenario.Settings() {
		k := knob{Setting: s}
		switch {
		case s.Key == keyProtocol || s.Field == "commit":
			continue
		case s.Field == "partitioner":
			k.Default = s.Choices[0]
			k.get = func(o *options) string {
				settings, _ := o.producer.Settings()
				return settings.Partitioner
			}
			k.put = func(o *options, f *form) { o.producer.Partitioner = f.text(s.Key) }
		}
		list = append(list, k)
	}
	return append(list, ownKnobs()...)
}

var allKnobs = knobs()

// findKnob returns the first knob with a key.
func findKnob(key string) *knob {
	return &allKnobs[slices.IndexFunc(allKnobs, func(k knob) bool { return k.Key == key })]
}

func (k *knob) config(o *options) *scenario.Config {
	switch k.Scope {
	case scenario.ScopeConsumer:
		return &o.Config
	case scenario.ScopeProducer:
		return &o.producer.Config
	}
	return &o.broker
}

// read is the knob's value, or "" for its default.
func (k *knob) read(o *options) string {
	if k.get != nil {
		return k.get(o)
	}
	return (*k.config(o))[k.Key]
}

// write sets the knob from a form. An empty value means the default.
func (k *knob) write(o *options, f *form) {
	if k.put != nil {
		f.values[k.Key] = cmp.Or(f.text(k.Key), k.Default)
		k.put(o, f)
		return
	}
	config := k.config(o)
	if *config == nil {
		*config = scenario.Config{}
	}
	(*config)[k.Key] = f.text(k.Key)
}

// field is the knob's control, with its explanation and its default.
func (k *knob) field(c *Root, value string, set func(string)) Field {
	f := Field{id: "set-" + k.Key, label: k.Key, class: "code", value: value, placeholder: k.Default, set: set}
	about := "setting." + k.Key
	if k.own {
		f.label, f.class, about = c.T("field."+k.Key), "", "field."+k.Key+".about"
	}
	if f.help = c.T(about); k.Default != "" {
		shown := k.Default
		if ms := whole(k.Default); k.Kind == scenario.KindMillis && ms >= 1000 {
			shown += " (" + c.text.Duration(scenario.Duration(ms)*scenario.Millisecond) + ")"
		}
		f.help = c.T("page.with-default", "about", f.help, "value", shown)
	}
	if k.Choices == nil {
		return f
	}
	f.value, f.placeholder = cmp.Or(value, k.Default), ""
	values := k.Choices
	if !slices.Contains(values, k.Default) {
		values = append([]string{k.Default}, values...)
	}
	f.choices = including(f.value, plainChoices(values...))
	for i, choice := range f.choices {
		if key := "choice." + k.Key + "." + choice.value; c.text.Has(key) {
			f.choices[i].label = c.T(key)
		}
	}
	return f
}

func formatKeys(keys *scenario.Keys) string {
	if keys == nil {
		return ""
	}
	if keys.Count > 0 {
		return strconv.Itoa(keys.Count)
	}
	var items []string
	for _, k := range keys.Weighted {
		items = append(items, k.Key+":"+formatNumber(k.Weight))
	}
	return strings.Join(items, ", ")
}
