package ui

import (
	"errors"
	"strings"

	"regroup/core/scenario"
	"regroup/web/internal/browser"
)

const editorID = "scenario-json"

// editor keeps what was typed in the JSON dialog, so that closing it by mistake loses nothing.
type editor struct {
	from  string // the scenario that the typing started from
	typed string
	tried string // the text that was last run
}

func (p *playground) showEditor() {
	c := p.root
	if now := string(p.current().JSON()); p.editor.typed == p.editor.from {
		p.editor = editor{from: now, typed: now}
	}
	c.browser.SetText(editorID, p.editor.typed)
	c.openDialog(&dialog{title: "page.editor", class: ".wide.tall", opener: "edit", body: p.editorBody, buttons: p.editorButtons})
}

func (p *playground) editorBody() node {
	c := p.root
	return el("div.editor",
		el("label.help", attr{"for", editorID}, c.T("page.editor.about")),
		el("textarea#"+editorID, attr{"spellcheck", "false"}, attr{"autocapitalize", "off"}, attr{"wrap", "off"},
			on{"change", func() { p.editor.typed = c.browser.Text(editorID) }}, on{"keyup", func() { p.editor.typed = c.browser.Text(editorID) }}),
		when(true, excerpt(p.editor.tried, c.dialog.err)),
	)
}

// excerpt marks the place of an error in a text, since a text area has no line numbers.
func excerpt(source string, err error) node {
	const around = 50 // characters
	var bad *scenario.Error
	if !errors.As(err, &bad) || bad.Line < 1 || bad.Line > strings.Count(source, "\n")+1 {
		return nil
	}
	line := []rune(strings.Split(source, "\n")[bad.Line-1] + " ")
	at := min(max(bad.Column, 1), len(line)) - 1
	line = line[:min(len(line), at+around)]
	end := at + 1
	for end < len(line) && !strings.ContainsRune(" ,:]}", line[end]) {
		end++
	}
	return el("pre.terminal#excerpt", string(line[max(0, at-around):at]), el("mark", string(line[at:end])), string(line[end:]))
}

func (p *playground) editorButtons() []node {
	c := p.root
	return []node{
		button("#editor-open", c.T("page.open"), func() { c.browser.OpenFiles(".json,application/json", false, p.drop) }),
		button("#editor-save", c.T("page.save"), func() {
			c.browser.SaveFile("scenario.json", "application/json", []byte(c.browser.Text(editorID)))
		}),
		when(p.editor.typed != p.editor.from, button("#editor-revert", c.T("page.editor.revert"), func() {
			p.editor = editor{}
			p.showEditor()
		})),
		el("span.grow"),
		button(".primary#editor-run", c.T("page.editor.run"), func() {
			p.editor.tried = c.browser.Text(editorID)
			err := p.openJSON([]byte(p.editor.tried))
			if c.finish(err); err == nil {
				p.editor = editor{}
			}
		}),
	}
}

// drop opens a scenario file.
func (p *playground) drop(files []browser.File) {
	c := p.root
	if len(files) == 0 {
		return
	}
	err := files[0].Err
	if err == nil {
		err = p.openJSON(files[0].Content)
	}
	if err != nil {
		c.finish(&problem{"page.error.file", []any{"name", files[0].Name, "cause", c.explain(err)}})
		return
	}
	c.closeDialog()
	c.show("playground")
}
