package ui

import (
	"encoding/json"
	"slices"
	"strings"

	"regroup/core/incident"
	"regroup/core/scenario"
	"regroup/web/internal/browser"
)

const (
	incidentTextID = "incident-text"
	// pastedName stands for the text area among files, and is worded when shown. No file has a slash.
	pastedName = "/pasted"
)

const incidentExample = `spring:
  kafka:
    consumer:
      group-id: mailer
    listener:
      concurrency: 2

$ kafka-consumer-groups.sh --describe --group mailer
GROUP  TOPIC  PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG  CONSUMER-ID HOST       CLIENT-ID
mailer emails 0         8200           9400           1200 mailer-0-5e /192.0.2.7 mailer-0
mailer emails 1         8150           9310           1160 mailer-1-a3 /192.0.2.7 mailer-1
`

// clinic is the tab that reads the user's own config and lag, and tests fixes. The work is done in
// the second wasm. What is pasted is kept only here, in memory.
type clinic struct {
	root    *Root
	typed   string
	files   []incident.File
	answers map[string]string

	refusal  *incident.Text
	reading  *incident.Reading
	scenario *scenario.Scenario
	advice   *incident.Advice

	searching, cancelled bool
	progress             incident.Progress
	serial               int // of the search; answers to earlier ones are dropped
}

func newClinic(c *Root) page { return &clinic{root: c, answers: map[string]string{}} }

func (p *clinic) edit() {
	if p.typed == incidentExample {
		clear(p.answers) // They were the example's.
	}
	p.typed = p.root.browser.Text(incidentTextID)
}

func (p *clinic) showExample() {
	p.typed, p.answers = incidentExample, map[string]string{incident.AskProcessing: "1s"}
	p.root.browser.SetText(incidentTextID, p.typed)
	p.start()
}

// start also moves the focus to the results, which on a phone are out of sight.
func (p *clinic) start() {
	p.root.browser.Focus("incident-status")
	p.diagnose()
}

// drop adds files. One of the same name is replaced.
func (p *clinic) drop(files []browser.File) {
	c := p.root
	if p.typed == incidentExample {
		c.browser.SetText(incidentTextID, "")
		p.typed, p.answers = "", map[string]string{}
	}
	for _, file := range files {
		if file.Err != nil {
			c.finish(&problem{"page.error.file", []any{"name", file.Name, "cause", c.explain(file.Err)}})
			continue
		}
		p.files = slices.DeleteFunc(p.files, func(old incident.File) bool { return old.Name == file.Name })
		p.files = append(p.files, incident.File{Name: file.Name, Content: file.Content})
	}
	p.diagnose()
}

func (p *clinic) isEmpty() bool { return strings.TrimSpace(p.typed) == "" && len(p.files) == 0 }

func (p *clinic) diagnose() {
	p.serial++
	p.refusal, p.advice, p.progress = nil, nil, incident.Progress{}
	if p.searching, p.cancelled = !p.isEmpty(), false; !p.searching {
		p.reading = nil
		return
	}
	pasted := incident.File{Name: pastedName, Content: []byte(p.typed)}
	p.send(incident.Request{Files: append([]incident.File{pasted}, p.files...), Answers: p.answers})
}

func (p *clinic) cancel() {
	p.serial++
	p.searching, p.cancelled = false, true
}

func (p *clinic) send(request incident.Request) {
	serial := p.serial
	data, err := json.Marshal(request)
	if err != nil {
		panic(err) // It holds only text and bytes.
	}
	p.root.browser.Incident(data, func(data []byte, err error) {
		var response incident.Response
		if err == nil {
			err = json.Unmarshal(data, &response)
		}
		if err != nil {
			response.Refusal = new(incident.Say("unavailable", "cause", err.Error()))
		}
		if serial == p.serial {
			p.receive(&response)
		}
	})
}

func (p *clinic) receive(response *incident.Response) {
	if response.Reading != nil {
		p.reading, p.scenario = response.Reading, response.Scenario
	}
	p.refusal, p.advice, p.progress = response.Refusal, response.Advice, response.Progress
	if p.refusal != nil && len(p.answers) == 0 {
		p.reading = nil // With answers it stays, because one of them may be what must change.
	}
	if p.searching = p.refusal == nil && p.advice == nil; p.searching {
		p.send(incident.Request{})
	}
}

func (p *clinic) say(text incident.Text) string { return text.In(p) }

// T implements incident.Catalog.
func (p *clinic) T(key string, args ...any) string {
	for i, arg := range args {
		if arg == pastedName {
			args[i] = p.root.T("incident.pasted")
		}
	}
	return p.root.T(key, args...)
}

func (p *clinic) view() node {
	c := p.root
	if p.typed != "" && c.browser.Text(incidentTextID) == "" {
		c.browser.SetText(incidentTextID, p.typed) // The text area is new after a visit to another tab.
	}
	return el("div.clinic",
		el("div.stack.clinic-input", p.inputCard(), when(true, p.questionsCard())),
		el("div.stack#incident-results", p.status(), when(true, p.findingsCard()), when(true, p.fixesCard()), when(true, p.readingCard())))
}

func (p *clinic) inputCard() node {
	c := p.root
	files := el("ul.clinic-files#incident-files")
	for i, file := range p.files {
		add(files, el("li", el("span", file.Name), button(".icon.quiet", "", func() {
			p.files = slices.Delete(p.files, i, i+1)
			p.diagnose()
		}, icon("dismiss"), attr{"aria-label", c.T("incident.remove", "name", file.Name)})))
	}
	return el("section.card",
		el("h2", el("label", attr{"for", incidentTextID}, c.T("incident.title"))),
		el("textarea#"+incidentTextID, attr{"spellcheck", "false"}, attr{"autocapitalize", "off"}, attr{"autocomplete", "off"},
			attr{"wrap", "off"}, attr{"placeholder", c.T("incident.placeholder")}, on{"input", p.edit}),
		when(len(p.files) > 0, files),
		el("div.row",
			button(".primary#incident-diagnose", c.T("incident.diagnose"), p.start, flag("disabled", p.isEmpty())),
			button("#incident-open", c.T("incident.add-files"), func() { c.browser.OpenFiles("", true, p.drop) }),
			when(p.isEmpty(), button(".link#incident-example", c.T("incident.example"), p.showExample))),
		el("p.help#incident-private", el("b", c.T("incident.private")), " "+c.T("incident.private.about")))
}

func (p *clinic) questionsCard() node {
	c := p.root
	if p.reading == nil {
		return nil
	}
	fields := el("div.clinic-questions")
	for _, q := range p.reading.Questions {
		f := Field{id: "ask-" + strings.ReplaceAll(q.ID, ".", "-"), label: q.ID, class: "code", value: p.answers[q.ID], placeholder: q.Default}
		if !q.Setting {
			f.label, f.class, f.help = c.T("incident.ask."+q.ID), "", c.T("incident.ask."+q.ID+".about")
		} else if q.ID == "group.instance.id" {
			f.help = c.T("incident.ask.instance.about")
		}
		f.set = func(value string) {
			if p.answers[q.ID] = value; value == "" {
				delete(p.answers, q.ID)
			}
			p.diagnose()
		}
		add(fields, c.field(f))
	}
	return el("section.card#incident-questions", el("h2", c.T("incident.questions")), fields)
}
