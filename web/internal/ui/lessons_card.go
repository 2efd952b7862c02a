package ui

import (
	"strconv"

	"regroup/core/partition"
	"regroup/web/internal/lesson"
	"regroup/web/internal/scene"
)

// say fills in a lesson's text, in the page's language if the lesson has it.
func (p *course) say(t lesson.Text) string {
	var measures []any
	if p.trial != nil {
		measures = p.trial.Measures
	}
	return p.root.text.Fill(t.In(p.root.text.Lang()), measures...)
}

// lessonView is the card beside the run, or beside several. Nothing in it acts on a run, since that
// would make the text untrue.
func (p *course) lessonView() node {
	c, show := p.root, p.trial.Steps[p.staged()].Show
	column := el("div.column", p.lessonCard())
	c.drive(p.player)
	selector := "div.bench.lesson"
	// The sentence above the stage would often give the answer away.
	_, guessed := p.guesses[p.step]
	asking := p.card == p.step && p.step == p.staged() && p.trial.Steps[p.step].Question != nil && !guessed && !p.player.Playing()
	if asking {
		selector += ".asking"
	}
	if len(show) > 1 {
		return p.severalRuns(selector, column, show)
	}
	return p.oneRun(selector+".side-"+p.side, column, asking)
}

func (p *course) oneRun(selector string, column node, asking bool) node {
	c := p.root
	sentence := el("div.banner.sentence", el("p", c.T("lesson.predict")))
	if !asking {
		sentence = p.sentence()
	}
	picture, s := p.canvas("div.stage", "stage", func(picture *scene.Picture, o *scene.Options) {
		const wholeStage = 680 // Any narrower, and it leaves out things that a step may point at.
		fitScale(o, wholeStage)
		o.Group = ""
		picture.Stage(p.state(), o)
	})
	add(picture, preferredHeight(scene.StageHeight(p.state(), c.options(s))))
	stage := el("section.card.stage-card", attr{"aria-label", c.T("page.stage")},
		when(!c.hidden["sentence"], sentence),
		el("div.stage-frame", attr{"tabindex", "0"}, attr{"role", "img"}, attr{"aria-label", c.T("page.stage.picture")}, picture))
	side, time := when(false, nil), when(false, nil)
	if c.hidden["sequence"] {
		selector += ".no-sequence"
	} else {
		side = p.sideCard()
	}
	if !c.hidden["timeline"] || !c.hidden["controls"] {
		time = p.timeCard()
	}
	return el(selector, column, stage, side, time)
}

func (p *course) severalRuns(selector string, column node, show []*lesson.Variant) node {
	c := p.root
	var peak int64
	for i := range show {
		if g := p.groupIn(i); g != nil {
			history := p.player.Run(i).History(g.ID)
			peak = max(peak, scene.PeakLag(&history))
		}
	}
	cards := el("div.variants", attr{"style", "--count:" + strconv.Itoa(len(show))})
	for i, v := range show {
		add(cards, p.variantCard(i, p.say(v.Label), peak))
	}
	return el(selector+".several.no-sequence", column,
		el("div.stage-card.side-by-side", attr{"tabindex", "0"}, attr{"role", "region"}, attr{"aria-label", c.T("page.stage")}, cards),
		when(false, nil),
		when(!c.hidden["controls"], el("section.card.time-card.shared-controls", attr{"aria-label", c.T("compare.controls")},
			el("div.time-head", p.transport()))))
}

func (p *course) lessonCard() node {
	c, steps := p.root, len(p.trial.Steps)
	place := c.T("lesson.place", "lesson", p.find(p.trial.ID)+1, "n", p.card+1, "all", steps+1)
	var body []node
	switch {
	case p.err != nil:
		body = []node{c.errorBox("lesson-error", p.err)}
	case p.card == steps:
		body = p.tryIt()
	case p.card >= len(p.trial.Stops):
		body = []node{el("p.help", c.T("lesson.preparing"))}
	default:
		body = p.stepBody()
	}
	state := "arrived"
	if p.motion != lessonArrived {
		state = "moving"
	}
	// Alternating the element's name makes a new one for each step, scrolled to its top.
	scroller := [...]string{"div", "article"}[p.card%2]
	return el("section.card.lesson-card."+state+"#lesson", attr{"aria-labelledby", "lesson-title"},
		attr{"data-step", strconv.Itoa(p.card + 1)},
		el("div.card-head", el("span.eyebrow#lesson-place", place),
			when(!c.hidden["header"], button(".link#lesson-index", c.T("lesson.all"), p.showIndex))),
		el("div.lesson-bar", attr{"style", "--done:" + strconv.Itoa(100*(p.card+1)/(steps+1)) + "%"}),
		el("h2#lesson-title", attr{"tabindex", "-1"}, p.say(p.trial.Title)),
		el("div.lesson-live", attr{"aria-live", "polite"}, el(scroller+".lesson-body.prose#lesson-body", attr{"tabindex", "0"}, body)),
		p.lessonButtons(),
	)
}

func (p *course) lessonButtons() node {
	c, steps := p.root, p.trial.Steps
	label, class, last := "lesson.next", "", p.step == len(steps)
	switch {
	case last && p.find(p.trial.ID) == len(p.lessons)-1:
		label = "lesson.all"
	case last:
		label = "lesson.try.next"
	case p.underWay():
		label, class = "lesson.skip", ".skip"
	case steps[p.step].Question != nil:
		label = "lesson.see"
	}
	strayed := p.motion == lessonArrived && p.player.Now() != p.trial.Stops[p.staged()].At
	return el("div.lesson-buttons",
		when(strayed, button(".link#lesson-return", c.T("lesson.return"), func() {
			p.goTo(p.step, false)
			c.browser.Focus("lesson-next")
		})),
		button("#lesson-back", c.T("lesson.back"), p.back, aria("disabled", p.step == 0)),
		button(".primary"+class+"#lesson-next", c.T(label), p.forward, flag("disabled", last && c.hidden["header"])))
}

func (p *course) stepBody() []node {
	c, step, seen := p.root, &p.trial.Steps[p.card], map[string]bool{}
	body := []node{p.verdict(), el("div#lesson-text", c.prose("lesson", p.say(step.Text), seen)), p.results(step)}
	if step.Myth != nil {
		body = append(body, el("div.myth",
			el("p", el("span.eyebrow", c.T("lesson.said")), el("q", c.styled(p.say(step.Myth)))),
			el("div", el("span.eyebrow", c.T("lesson.truth")), c.prose("lesson", p.say(step.Truth), seen))))
	}
	if step.Tool == "key" {
		body = append(body, p.keyTool())
	} else if step.Tool != "" && !c.hidden["header"] {
		body = append(body, el("p", button(".link#lesson-tool", c.T("lesson.tool", "tab", c.T("tab."+step.Tool)), func() { c.show(step.Tool) })))
	}
	if step.Question == nil {
		return body
	}
	quiz := el("div.quiz", attr{"role", "group"}, attr{"aria-labelledby", "lesson-question"}, el("h3#lesson-question", c.styled(p.say(step.Question))))
	guess, guessed := p.guesses[p.card]
	for i, answer := range step.Answers {
		add(quiz, button("#lesson-answer-"+strconv.Itoa(i+1), "", func() { p.guesses[p.card] = i },
			aria("pressed", guessed && guess == i), el("span", c.styled(p.say(answer.Text)))))
	}
	return append(body, quiz)
}

// verdict gives the answer to the question of the step before.
func (p *course) verdict() node {
	if p.card == 0 {
		return nil
	}
	guess, guessed := p.guesses[p.card-1]
	for i, answer := range p.trial.Steps[p.card-1].Answers {
		key, tone := "lesson.answer", ""
		if guessed && guess == i {
			key, tone = "lesson.right", ".good"
		} else if guessed {
			key, tone = "lesson.wrong", ".busy"
		}
		if answer.Right {
			return el("p.banner.verdict"+tone+"#lesson-verdict", p.root.styled(p.root.T(key, "answer", p.say(answer.Text))))
		}
	}
	return nil
}

func (p *course) results(step *lesson.Step) node {
	if step.Columns == nil {
		return nil
	}
	c := p.root
	headings := []string{c.T("lesson.variant")}
	for _, column := range step.Columns {
		headings = append(headings, p.say(column.Label))
	}
	var rows [][]any
	for i, values := range p.trial.Stops[p.card].Table {
		row := []any{p.say(step.Show[i].Label)}
		for _, value := range values {
			row = append(row, c.text.Fill("{value}", "value", value))
		}
		rows = append(rows, row)
	}
	return table(".data.results#lesson-results", c.T("lesson.results"), headings, rows)
}

// keyTool shows where a typed key goes in the first topic, under each client's hash.
func (p *course) keyTool() node {
	c, partitions := p.root, len(p.state().Topics[0].Ends)
	var rows [][]any
	for _, hash := range [...]string{partition.Murmur2, partition.CRC32, partition.FNV1a} {
		// The names are the package's own and a topic has partitions, so neither fails.
		sum, _ := partition.Hash(hash, []byte(p.typed))
		index, _ := partition.ForKey(hash, []byte(p.typed), partitions)
		rows = append(rows, []any{c.T("lesson.key." + hash), strconv.FormatInt(sum, 10), el("b#lesson-"+hash, "P"+strconv.Itoa(index))})
	}
	return el("div",
		c.field(Field{id: "lesson-key", label: c.T("lesson.key"), value: p.typed, live: true, set: func(key string) { p.typed = key }}),
		table(".data.results", c.T("lesson.key.caption", "n", partitions),
			[]string{c.T("lesson.key.client"), c.T("lesson.key.hash"), c.T("lesson.key.partition")}, rows))
}

func (p *course) tryIt() []node {
	c, task := p.root, p.trial.Try
	words := p.say(task)
	if words == "" {
		words = c.T("lesson.try.default")
	}
	return []node{
		el("h3", c.T("lesson.try")),
		el("div#lesson-text", c.prose("lesson", words, map[string]bool{})),
		button("#lesson-try", c.T("lesson.try.open"), func() {
			err := c.openScenario(p.trial.Scenario(p.trial.TryVariant, c.text.Lang()))
			if c.finish(err); err == nil && task != nil {
				c.playground().task = func() string { return p.say(task) }
			}
			c.browser.Focus("play")
		}),
	}
}
