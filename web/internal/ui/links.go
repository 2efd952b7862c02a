package ui

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	"regroup/core/scenario"
	"regroup/web/internal/compare"
	"regroup/web/internal/reassign"
)

// What each tab puts in a link. These forms are promised: add to them, and never change them.

// pack makes the part of a fragment that carries a payload. Compressing is dear, so it keeps the last.
func (c *Root) pack(name string, payload []byte) (string, error) {
	if a := &c.address; a.payload != string(payload) {
		packed, err := scenario.Pack(payload)
		if err != nil {
			return "", err
		}
		a.payload, a.packed = string(payload), packed
	}
	return name + "=" + c.address.packed, nil
}

func (c *Root) packJSON(name string, state any) (string, error) {
	payload, err := json.Marshal(state)
	if err != nil {
		return "", err
	}
	return c.pack(name, payload)
}

// restorer is a page that takes its state back from a link. After an error, all is as it was.
type restorer interface {
	restore(decode func(state any) error) error
}

func (c *Root) restore(tab, packed string) error {
	p, ok := c.page(tab).(restorer)
	if !ok {
		return &problem{"error.link-corrupt", nil}
	}
	payload, err := scenario.Unpack(packed)
	if err == nil {
		err = p.restore(func(state any) error {
			err := json.Unmarshal(payload, state)
			if refusal := new(scenario.Error); err != nil && !errors.As(err, &refusal) {
				return &problem{"error.link-corrupt", nil}
			}
			return err
		})
	}
	if err == nil {
		c.show(tab)
	}
	return err
}

// station changes whenever other runs are loaded.
func (v *viewer) station() any { return v.player }

// station never changes, since this tab has its own undo.
func (p *assignors) station() any { return nil }

func (p *playground) link() (string, error) {
	payload, err := p.current().MarshalJSON()
	if err != nil {
		return "", err
	}
	link, err := p.root.pack("s", payload)
	if p.starter != "" {
		link += "&from=" + starterName(p.starter)
	}
	return link, err
}

func starterName(starter string) string { return strings.TrimPrefix(starterKey(starter), "start.") }

// visit opens a link's scenario, and names it in the menu if it began as a starting one.
func (p *playground) visit(packed, from string) error {
	s, err := scenario.ParseLink("#s=" + packed)
	if err == nil {
		err = p.root.openScenario(s)
	}
	if place := slices.IndexFunc(p.starters, func(starter string) bool { return starterName(starter) == from }); place >= 0 && err == nil {
		p.starter = p.starters[place]
	}
	return err
}

// untouched reports whether the opening scenario is playing as it came.
func (p *playground) untouched() bool {
	s := p.current()
	return p.opening == p.player && !slices.ContainsFunc(s.Actions, func(a scenario.Action) bool { return a.Live })
}

// home is the playground with no link: the opening scenario.
func (p *playground) home() {
	if !p.untouched() {
		p.start(p.starters[0])
	}
}

func (p *course) link() (string, error) { //nolint:unparam // It implements linked.
	if id, step := p.root.lessonPlace(); id != "" {
		return "lesson=" + id + "&step=" + strconv.Itoa(step), nil
	}
	return "", nil
}

// station changes with the lesson, and not with its steps, which have their own Back.
func (p *course) station() any { return p.trial }

func (p *course) home() { p.trial, p.err = nil, nil }

type comparisonLink struct {
	Variants []compare.Variant `json:"variants"`
	Recipe   string            `json:"recipe,omitempty"`
}

// variantsSoFar returns a viewer's runs with their clicks.
func (v *viewer) variantsSoFar(names []string) (variants []compare.Variant) {
	for i := range v.player.Len() {
		variants = append(variants, compare.Variant{Name: names[i], Scenario: v.player.Run(i).Scenario()})
	}
	return variants
}

func (p *comparison) link() (string, error) {
	return p.root.packJSON("compare", comparisonLink{p.variantsSoFar(p.names), p.recipe})
}

func (p *comparison) restore(decode func(any) error) error {
	var state comparisonLink
	err := decode(&state)
	if err == nil {
		err = p.open(state.Variants)
	}
	if err == nil {
		if p.recipe, p.base = state.Recipe, ""; !p.root.text.Has("compare.recipe." + p.recipe) {
			p.recipe = ""
		}
	}
	return err
}

type assignorsLink struct {
	reassign.Setup
	Lookup map[string]string `json:"lookup"`
}

func (p *assignors) link() (string, error) {
	return p.root.packJSON("assignors", assignorsLink{p.setup, p.lookup})
}

func (p *assignors) restore(decode func(any) error) error {
	var state assignorsLink
	err := decode(&state)
	if err == nil {
		err = p.open(state.Setup)
	}
	if err == nil {
		copyKnown(p.lookup, state.Lookup)
	}
	return err
}

// copyKnown sets the fields that a form has, and passes over the rest.
func copyKnown(form, from map[string]string) {
	for name := range form {
		if value, given := from[name]; given {
			form[name] = value
		}
	}
}

type sizingLink struct {
	Values   map[string]string `json:"values"`
	Sticky   bool              `json:"sticky,omitempty"`
	Variants []compare.Variant `json:"variants,omitempty"`
}

func (p *sizer) link() (string, error) {
	state := sizingLink{Values: p.values, Sticky: p.sticky}
	if p.player != nil {
		state.Variants = p.variantsSoFar([]string{"plan", "fewer"})
	}
	return p.root.packJSON("sizing", state)
}

func (p *sizer) restore(decode func(any) error) error {
	var state sizingLink
	if err := decode(&state); err != nil {
		return err
	}
	var scenarios []*scenario.Scenario
	for _, variant := range state.Variants {
		if len(scenarios) == 2 || variant.Scenario == nil || len(variant.Scenario.Groups) == 0 {
			return &problem{"error.link-corrupt", nil}
		}
		scenarios = append(scenarios, variant.Scenario)
	}
	if scenarios == nil {
		p.player = nil
	} else if err := p.start(scenarios); err != nil {
		return err
	}
	copyKnown(p.values, state.Values)
	p.sticky, p.edited = state.Sticky, false
	return nil
}
