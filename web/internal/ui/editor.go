package ui

import (
	"regroup/web/internal/browser"
)

const editorID = "scenario-json"

// editor keeps what was typed in the JSON dialog, so that closing it by mistake loses nothing.
type editor struct {
	from  string // the scenario that the typing started from
	typed string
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
	)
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
			err := p.openJSON([]byte(c.browser.Text(editorID)))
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
