package ui

import (
	"cmp"
	"strconv"

	"regroup/web/internal/glossary"
	"regroup/web/internal/lesson"
)

// index lists the lessons by chapter.
func (p *course) index() node {
	c := p.root
	chapters, lists, finished := el("div.chapters"), map[string]node{}, 0
	for i, l := range p.lessons {
		chapter := cmp.Or(l.Chapter.In(c.text.Lang()), "own")
		if key := "lesson.chapter." + chapter; c.text.Has(key) {
			chapter = c.T(key)
		}
		if lists[chapter] == nil {
			lists[chapter] = el("ol")
			add(chapters, el("section.card.chapter", el("h3", chapter), lists[chapter]))
		}
		mark := el("span.mark", strconv.Itoa(i+1))
		if p.progress.Finished(l.ID) {
			mark = el("span.mark.done", "✓", el("span.unseen", c.T("lesson.finished")))
			finished++
		}
		add(lists[chapter], el("li", button(".quiet#lesson-open-"+l.ID, "", func() { p.enter(l, 0) },
			mark, el("span", el("b", p.say(l.Title)), el("span.help", p.say(l.Summary))))))
	}
	return el("div.course",
		el("div.course-head",
			el("div", el("h2", c.T("lesson.index")), el("p", c.T("lesson.index.about"))),
			p.resumeButton()),
		c.errorBox("lesson-error", p.err),
		chapters,
		el("div.links",
			el("span.row",
				el("span#lesson-progress", c.T("lesson.progress", "n", finished, "all", len(p.lessons))),
				when(p.progress.Lesson != "", button(".link#lesson-forget", c.T("lesson.forget"), p.forget))),
			el("span.row",
				when(p.opening != nil, el("span", attr{"role", "status"}, c.T("lesson.preparing"))),
				button("#lesson-glossary", c.T("glossary.title"), func() { c.showTerms("lesson-glossary", glossary.Terms...) }),
				button("#lesson-file", c.T("lesson.open"), func() { c.browser.OpenFiles(".json,application/json", false, p.drop) }))),
	)
}

// resumeButton leads to where the reader left off, or else to the first lesson not yet finished.
func (p *course) resumeButton() node {
	c, at, step := p.root, p.find(p.progress.Lesson), p.progress.Step
	if at < 0 || step >= len(p.lessons[at].Steps) {
		at, step = 0, 0
		for at < len(p.lessons) && p.progress.Finished(p.lessons[at].ID) {
			at++
		}
	}
	if at == len(p.lessons) {
		return nil
	}
	label := c.T("lesson.start")
	if at > 0 || step > 0 {
		label = c.T("lesson.resume", "title", p.say(p.lessons[at].Title))
	}
	return button(".primary#lesson-resume", label, func() { p.enter(p.lessons[at], step) })
}

func (p *course) enter(l *lesson.Lesson, step int) {
	p.begin(lesson.NewTrial(l), step)
	p.root.browser.Focus("lesson-title")
}

func (p *course) forget() {
	p.progress = lesson.Progress{}
	p.root.browser.Store(lesson.ProgressKey, "")
	p.root.browser.Focus("lesson-resume")
}
