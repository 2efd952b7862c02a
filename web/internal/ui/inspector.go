package ui

import (
	"strings"

	"regroup/core/sim"
	"regroup/web/internal/narrate"
	"regroup/web/internal/scene"
	"regroup/web/internal/text"
)

// selection is what was clicked, and why it is so. The answer is kept as it was at the click, so
// that following one of its links back in time leaves the others in place.
type selection struct {
	target  scene.Target
	message *sim.Message
	fact    *sim.Fact // for a line of the log
	asked   sim.Time
	lang    string
	answer  narrate.Answer
}

// choose selects a part of a picture, or nothing.
func (v *viewer) choose(target scene.Target) {
	if v.selection = nil; target == (scene.Target{}) {
		return
	}
	if target.Group != "" {
		v.showGroup(target.Group)
	}
	if target.Kind == scene.Group {
		return
	}
	v.selection = &selection{target: target}
	g := v.group()
	switch {
	case g == nil:
	case target.Kind == scene.Member && target.Index < len(g.Members):
		v.consumer = g.Members[target.Index].Consumer
	case target.Kind == scene.Message:
		const kept = 1000
		for _, m := range append(v.run().Messages(g.ID, kept), g.InFlight...) {
			if m.ID == target.ID {
				v.selection.message = &m
			}
		}
	}
	v.ask()
}

func (v *viewer) chooseFact(f *sim.Fact) {
	v.selection = &selection{fact: f}
	v.ask()
}

func (v *viewer) ask() {
	s, catalog := v.selection, v.root.text
	s.asked, s.lang = v.player.Now(), catalog.Lang()
	if s.fact == nil {
		s.answer = narrate.Why(catalog, v.run(), s.target)
		// A message's explanation is already shown above its fields.
		if links := s.answer.Links; s.message != nil && len(links) > 0 && strings.Contains(links[0].Text, narrate.Explain(catalog, s.message)) {
			s.answer.Links = links[1:]
		}
		return
	}
	const longest = 12
	s.answer = narrate.Answer{Question: v.root.T("page.why")}
	for f := s.fact; f != nil && len(s.answer.Links) < longest; f = f.Cause {
		s.answer.Links = append(s.answer.Links, narrate.Link{At: f.At, Text: narrate.FactLine(catalog, v.run().Scenario(), f)})
	}
}

// inspector shows the selection: a message's fields, and the chain of causes.
func (v *viewer) inspector() node {
	c, s := v.root, v.selection
	if s == nil {
		return el("div.inspector.empty#inspector", el("p", c.T("page.why.hint")))
	}
	if s.lang != c.text.Lang() {
		v.ask()
	}
	title, body := s.answer.Question, el("div.scroll", attr{"tabindex", "0"})
	if s.message != nil {
		title = narrate.MessageLine(c.text, s.message)
		fields := el("dl.fields#fields")
		for _, f := range s.message.Fields() {
			add(fields, el("dt", f.Name), el("dd", f.Value))
		}
		add(body, el("p", narrate.Explain(c.text, s.message)), fields, when(len(s.answer.Links) > 0, el("h4", s.answer.Question)))
	}
	chain, words := el("ol.chain#why"), ""
	for _, link := range s.answer.Links {
		words += " " + link.Text
		add(chain, el("li", button(".line", "", func() { v.jump(link.At) },
			attr{"title", c.T("page.why.jump")}, aria("current", link.At == v.player.Now()), el("time", text.Clock(link.At, 1)), link.Text)))
	}
	dated := s.message == nil && s.fact == nil && s.asked != v.player.Now()
	add(body, chain, c.termsIn("why", words), when(dated, el("p.help", c.T("page.why.asked", "time", text.Clock(s.asked, 1)), " ",
		button(".link#ask-again", c.T("page.why.again"), v.ask))))
	return el("div.inspector#inspector",
		el("div.inspector-head", el("h3", title), c.closeButton("inspector-close", func() { v.selection = nil })), body)
}
