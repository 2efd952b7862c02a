// Package ui is the page: a Vugu root component, its widgets, and a view for each tab.
package ui

import (
	"cmp"

	"regroup/web/internal/browser"
	"regroup/web/internal/draw"
	"regroup/web/internal/glossary"
	"regroup/web/internal/remote"
	"regroup/web/internal/text"
)

// Root is the whole page, and what its tabs share.
type Root struct {
	browser  browser.Browser
	text     *text.Catalog
	glossary glossary.Glossary
	theme    string // "light", "dark", or "" to follow the browser

	tab   string
	pages map[string]page

	presenting bool
	fullScreen bool // as last seen
	// hidden names the panels that an embed leaves out: header, settings, sentence, stage, actions,
	// sequence, controls and timeline. Without its header, the page is as tall as its content.
	hidden map[string]bool

	dialog *dialog
	notice notice
	speech speech
	drafts map[string]string // what is being typed or dragged, by field
	frames frames

	address   address
	embedding embedding
}

// New returns the page.
func New(b browser.Browser) *Root {
	c := &Root{
		browser: b, tab: "playground", pages: map[string]page{},
		hidden: map[string]bool{}, drafts: map[string]string{},
	}
	c.frames.surfaces = map[string]*surface{}
	c.setLanguage(text.Match(append([]string{b.Load("language")}, b.Environment().Languages...)...))
	c.setTheme(b.Load("theme"))
	b.OnKey(c.key)
	b.OnDrop(c.drop)
	b.OnFragment(c.follow)
	b.OnMessage(c.receive)
	c.follow(b.Fragment())
	b.Post(remote.Ready())
	return c
}

// Rescue returns the open scenario as JSON, to offer for saving after a panic.
func (c *Root) Rescue() []byte { return c.playground().current().JSON() }

// T fills in a message in the page's language.
func (c *Root) T(key string, args ...any) string { return c.text.T(key, args...) }

// BeforeBuild implements vugu.BeforeBuilder.
func (c *Root) BeforeBuild() {
	// The browser leaves full screen on Escape without sending the key.
	full := c.browser.Environment().FullScreen
	c.presenting = c.presenting && (full || !c.fullScreen)
	c.fullScreen = full
	c.beginRender()
	c.updateAddress()
	c.reportChanges()
}

func (c *Root) classes() string {
	switch {
	case c.presenting:
		return "presenting"
	case c.hidden["header"]:
		return "embedded"
	}
	return "browsing"
}

func (c *Root) present(on bool) {
	c.presenting = on
	c.browser.SetFullScreen(on)
}

// setLanguage switches language for this visit.
func (c *Root) setLanguage(code string) {
	var files [][]byte
	for _, path := range c.browser.ListData("locales/" + code) {
		files = append(files, c.bundled(path))
	}
	catalog, err := text.Load(code, files...)
	if err != nil {
		panic(err)
	}
	c.text, c.glossary, c.notice = catalog, glossary.New(catalog), notice{}
	c.describeDocument()
}

// bundled reads one of the site's own files, which tests have shown to be there.
func (c *Root) bundled(path string) []byte {
	data, err := c.browser.ReadData(path)
	if err != nil {
		panic(err)
	}
	return data
}

func (c *Root) chooseLanguage(code string) {
	c.setLanguage(code)
	c.browser.Store("language", code)
}

func (c *Root) nextLanguage() text.Language {
	next := 0
	for i, l := range text.Languages {
		if l.Code == c.text.Lang() {
			next = (i + 1) % len(text.Languages)
		}
	}
	return text.Languages[next]
}

// setTheme switches theme for this visit. Anything but "light" or "dark" follows the browser.
func (c *Root) setTheme(theme string) {
	if c.theme = ""; theme == "light" || theme == "dark" {
		c.theme = theme
	}
	c.describeDocument()
}

func (c *Root) chooseTheme(theme string) {
	c.setTheme(theme)
	c.browser.Store("theme", theme)
}

func (c *Root) describeDocument() { c.browser.SetDocument(c.T("page.title"), c.text.Lang(), c.theme) }

func (c *Root) dark() bool {
	return c.theme == "dark" || c.theme == "" && c.browser.Environment().Dark
}

func (c *Root) palette() *draw.Palette {
	if c.dark() {
		return draw.Dark
	}
	return draw.Light
}

// dropper is a page that takes dropped files. On any other they open in the playground.
type dropper interface{ drop([]browser.File) }

func (c *Root) drop(files []browser.File) {
	target, _ := c.page(c.tab).(dropper)
	cmp.Or[dropper](target, c.playground()).drop(files)
}
