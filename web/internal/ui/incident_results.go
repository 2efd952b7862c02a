package ui

import (
	"slices"
	"strconv"
	"strings"

	"regroup/core/incident"
	"regroup/web/internal/compare"
	"regroup/web/internal/text"
)

// status says where the search stands or, before the first one, what the tab does.
func (p *clinic) status() node {
	c := p.root
	status := el("div.stack#incident-status", attr{"role", "status"}, attr{"tabindex", "-1"})
	switch {
	case p.searching:
		label, done := c.T("incident.reading"), 0.0
		if runs := p.progress.Runs; runs > 0 {
			label, done = c.T("incident.searching", "n", min(int(p.progress.Done)+1, runs), "runs", runs), p.progress.Done/float64(runs)
		}
		return add(status, el("div.card.clinic-progress", el("span", aria("hidden", true), label),
			el("progress", attr{"value", formatNumber(done)}, attr{"aria-label", label}), button("#incident-cancel", c.T("incident.cancel"), p.cancel)))
	case p.refusal != nil:
		return add(status, el("p.banner.trouble#incident-error", p.say(*p.refusal)))
	case p.cancelled:
		return add(status, el("p.banner.busy", c.T("incident.cancelled")))
	case p.advice != nil && len(p.advice.Findings) == 0:
		verdict, banner := p.advice.Verdict(p.reading), "p.banner.busy"
		if verdict == incident.Healthy {
			banner = "p.banner.good"
		}
		return add(status, el(banner, c.T(verdict)), p.caveats())
	case p.advice != nil && p.advice.Tried == 0:
		return add(status, el("p.banner.trouble", c.T("incident.summary-untried", "n", len(p.advice.Findings))), p.caveats())
	case p.advice != nil:
		return add(status, el("p.banner.trouble", c.T("incident.summary", "n", len(p.advice.Findings), "tried", p.advice.Tried, "fixes", len(p.advice.Fixes))), p.caveats())
	}
	steps := el("ol.clinic-steps")
	for _, step := range [...]string{"paste", "see", "fix"} {
		add(steps, el("li", el("b", c.T("incident.step."+step)), el("p", c.T("incident.step."+step+".about"))))
	}
	return add(status, el("div.card", el("h2.title", c.T("incident.intro")), steps))
}

// caveats puts beside the verdict what could overturn it: warnings, and a guessed processing time.
func (p *clinic) caveats() node {
	return p.notes("warnings", slices.Concat(p.reading.Warnings, p.advice.Notes, p.reading.Guesses()))
}

func (p *clinic) notes(name string, texts []incident.Text) node {
	list := el("ul")
	for _, sentence := range p.sayAll(texts) {
		add(list, el("li", sentence))
	}
	return when(len(texts) > 0, el("div.clinic-notes#incident-"+name, el("h3", p.root.T("incident."+name)), list))
}

func (p *clinic) findingsCard() node {
	c := p.root
	if p.advice == nil || len(p.advice.Findings) == 0 {
		return nil
	}
	card := el("section.card#incident-findings", el("h2.eyebrow", c.T("incident.findings")))
	for i, f := range p.advice.Findings {
		name, number := f.Kind, strconv.Itoa(i+1)
		if len(p.scenario.Groups) > 1 {
			name = f.Group + " · " + name
		}
		add(card, el("article.clinic-item",
			el("div.row", el("h3", c.T("incident.kind."+f.Kind)), el("code.help", name)),
			el("p", p.say(f.Evidence)),
			when(f.Remedy.Key != "", el("p.banner.busy", p.say(f.Remedy))),
			el("div.row",
				button("#watch-"+number, c.T("incident.watch", "at", text.Clock(f.At, 0)), func() { p.leave(p.watch(f)) }, icon("next-event")),
				button(".link#learn-"+number, c.T("incident.lesson"), func() { p.leave(c.openLesson(f.Lesson)) }))))
	}
	return card
}

// leave moves the focus to the tab that was opened, which would otherwise stay scrolled as far as this one.
func (p *clinic) leave(err error) {
	p.root.finish(err)
	p.root.browser.Focus("tab-" + p.root.tab)
}

// watch opens the playground at a finding's moment.
func (p *clinic) watch(f incident.Finding) error {
	if err := p.root.openScenario(f.Scenario); err != nil {
		return err
	}
	playground := p.root.playground()
	playground.showGroup(f.Group)
	playground.player.Pause()
	playground.player.Seek(f.At)
	return nil
}

func (p *clinic) fixesCard() node {
	if p.advice == nil || len(p.advice.Fixes) == 0 {
		return nil
	}
	card := el("section.card#incident-fixes", el("h2.eyebrow", p.root.T("incident.fixes")))
	for i := range p.advice.Fixes {
		add(card, p.fixView(i+1, &p.advice.Fixes[i]))
	}
	return card
}

func (p *clinic) sayAll(texts []incident.Text) []string {
	sentences := make([]string, len(texts))
	for i, t := range texts {
		sentences[i] = p.say(t)
	}
	return sentences
}

func (p *clinic) fixView(rank int, fix *incident.Fix) node {
	c, number := p.root, strconv.Itoa(rank)
	figures := el("dl.figures.small")
	for _, figure := range [...]struct {
		name          string
		before, after int64
	}{
		{"lag", fix.Before.Lag, fix.After.Lag}, {"duplicates", fix.Before.Duplicates, fix.After.Duplicates},
		{"evictions", int64(fix.Before.Evictions), int64(fix.After.Evictions)}, {"rebalances", int64(fix.Before.Rebalances), int64(fix.After.Rebalances)},
	} {
		after := "span"
		if figure.after < figure.before {
			after = "span.good"
		}
		add(figures, el("div", el("dt", c.T("incident.figure."+figure.name)),
			el("dd", el("span.before", c.text.Int(figure.before)+" → "), el(after, c.text.Int(figure.after)))))
	}
	return el("article.clinic-item#fix-"+number,
		el("h3.clinic-fix", el("span.clinic-rank", number), el("span", strings.Join(p.sayAll(fix.Changes), " "))),
		el("p", c.T("incident.price", "text", strings.Join(p.sayAll(fix.Prices), " "))),
		when(len(p.advice.Findings) > 1, el("p.help", c.T("incident.cures", "kinds", fix.Cures))),
		figures,
		when(fix.Lines != "", el("pre.terminal", attr{"tabindex", "0"}, fix.Lines)),
		el("div.row",
			button("#compare-"+number, c.T("incident.compare"), func() { p.leave(p.compare(fix)) }),
			when(fix.Lines != "", button("#copy-"+number, c.T("incident.copy"), func() {
				c.browser.Copy(fix.Lines, func(ok bool) { c.notify(c.T("incident.copied." + strconv.FormatBool(ok))) })
			}))))
}

// compare opens both runs at their end, where the difference is plain.
func (p *clinic) compare(fix *incident.Fix) error {
	c := p.root
	if err := c.openComparison([]compare.Variant{{Name: "before-fix", Scenario: fix.Compared[0]}, {Name: "after-fix", Scenario: fix.Compared[1]}}); err != nil {
		return err
	}
	c.comparison().player.Pause()
	c.comparison().player.Seek(fix.Compared[1].Duration)
	return nil
}

func (p *clinic) readingCard() node {
	c, reading := p.root, p.reading
	if reading == nil || p.refusal != nil {
		return nil
	}
	var rows [][]any
	for _, u := range reading.Understood {
		rows = append(rows, []any{el("code", u.Key), el("code", u.Value), p.T("incident.place", "file", u.File, "line", u.Line)})
	}
	return el("section.card#incident-reading",
		el("div.card-head", el("h2.eyebrow", c.T("incident.read")),
			button(".link#incident-play", c.T("incident.play"), func() { p.leave(c.openScenario(p.scenario)) })),
		when(p.advice == nil, p.notes("warnings", reading.Warnings)), p.notes("groups", reading.Groups),
		when(rows != nil, table(".data#incident-understood", c.T("incident.understood"),
			[]string{c.T("incident.column.key"), c.T("incident.column.value"), c.T("incident.column.place")}, rows)),
		p.notes("assumed", reading.Assumed), p.notes("ignored-title", reading.Ignored))
}
