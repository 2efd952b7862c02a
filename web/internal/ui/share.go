package ui

import (
	"errors"
	"html"
	"slices"
	"strconv"
	"strings"

	"regroup/web/internal/export"
	"regroup/web/internal/remote"
	"regroup/web/internal/text"
)

const (
	// longLink is the length from which some chat and mail programs cut a link.
	longLink = 2000
	// exportEvents is as much as the page plays again for an export: a few seconds' work.
	exportEvents = 3_000_000
	// dialogShowsMs lets the dialog appear before a long script is made into a link.
	dialogShowsMs = 100
)

// sharing is the "Share / embed" dialog.
type sharing struct {
	root   *Root
	tab    string
	status map[string]string // by tab, the message that tells how its last copy went

	content string // of the link; empty until it is made
	err     error

	panels                []string
	lang, theme, src      string
	fromStart, playAtOnce bool
}

// showSharing pauses, so that the link is to the moment on the screen, and copies that link.
func (c *Root) showSharing() {
	s := &sharing{root: c, tab: "link", status: map[string]string{}, panels: slices.Clone(remote.DefaultPanels), playAtOnce: true, fromStart: true}
	v := c.linkedViewer()
	if v != nil {
		v.player.Pause()
	}
	if c.tab != "playground" && c.tab != "lessons" {
		s.panels = append(s.panels, "settings") // these tabs have their inputs there
	}
	c.openDialog(&dialog{title: "share.title", class: ".wide", opener: "share", body: s.body})
	if v != nil && len(v.run().Scenario().Actions) > mostActionsToFollow {
		c.browser.After(dialogShowsMs, s.makeLink)
	} else {
		s.makeLink()
	}
}

func (s *sharing) makeLink() {
	if s.content, s.err = s.root.contentLink(); s.err == nil {
		s.copy(s.link(s.content))
	}
}

func (s *sharing) copy(code string) {
	s.root.browser.Copy(code, func(ok bool) { s.status[s.tab] = "share.copied." + strconv.FormatBool(ok) })
}

func (s *sharing) link(content string) string {
	return s.root.browser.SiteURL() + "#" + content + s.root.momentLink()
}

func (s *sharing) body() node {
	c := s.root
	content, err := s.content, s.err
	var panel node
	switch {
	case s.tab == "export":
		panel = s.exports()
	case err != nil:
		panel = c.errorBox("share-error", err)
	case content == "":
		panel = el("p", c.T("share.link.making"))
	case s.tab == "embed":
		panel = s.embeds(content)
	default:
		link, offline := s.link(content), c.browser.SiteFile("regroup.html")
		about := "share.link.about"
		if c.tab == "incident" {
			about = "share.link.incident"
		}
		panel = el("div.controls", el("p", c.T(about)), s.snippet("link", link),
			when(len(link) > longLink, el("p.help.warn", c.T("share.link.long", "n", len(link)))),
			when(offline != "", el("p.help", el("a#download-offline", attr{"href", offline}, attr{"download", "regroup.html"}, c.T("share.offline")), " ", c.T("share.offline.about"))))
	}
	status := ""
	if key := s.status[s.tab]; key != "" {
		status = c.T(key)
	}
	return el("div.stack.sharing", c.tabList("sharing", "share.tab.", []string{"link", "embed", "export"}, &s.tab),
		tabPanel("sharing", s.tab, panel),
		when(s.tab != "export" && isLocal(c.browser.SiteURL()), el("p.help.warn#share-local", c.T("share.local"))),
		el("p.help#share-status", attr{"role", "status"}, status))
}

// isLocal reports whether nobody on another computer can open an address.
func isLocal(address string) bool {
	for _, start := range [...]string{"file:", "http://127.", "http://localhost:", "http://[::1]"} {
		if strings.HasPrefix(address, start) {
			return true
		}
	}
	return false
}

// snippet is text to copy. Its heading is the message "share.snippet." + name.
func (s *sharing) snippet(name, code string) node {
	c := s.root
	return el("div.snippet",
		el("div.card-head", el("h3", c.T("share.snippet."+name)), button("#copy-"+name, c.T("share.copy"), func() { s.copy(code) })),
		el("pre.terminal#snippet-"+name, attr{"tabindex", "0"}, code))
}

func (s *sharing) embeds(content string) node {
	c := s.root
	loader := c.browser.SiteFile("embed.js")
	if loader == "" {
		return el("p", c.T("share.embed.unhosted"))
	}
	panels := el("div.row", attr{"role", "group"}, attr{"aria-label", c.T("share.panels")}, el("span.help", c.T("share.panels")))
	for _, name := range remote.Panels {
		if name == "settings" && c.tab == "lessons" {
			continue // A lesson has none.
		}
		chosen := slices.Contains(s.panels, name)
		add(panels, button("#panel-"+name, c.T("share.panel."+name), func() {
			if s.panels = without(s.panels, name); !chosen || len(s.panels) == 0 {
				s.panels = append(s.panels, name)
			}
		}, aria("pressed", chosen)))
	}
	languages := []choice{{"", c.T("share.follow")}}
	for _, l := range text.Languages {
		languages = append(languages, choice{l.Code, l.Name})
	}
	menu := func(name string, value *string, choices []choice) node {
		return c.field(Field{id: "embed-" + name, label: c.T("share." + name), value: *value, choices: choices, live: true, set: func(v string) { *value = v }})
	}
	toggle := func(name string, value *bool) node {
		return when(c.linkedViewer() != nil, c.field(Field{
			id: "embed-" + name, label: c.T("share." + name), toggle: true, value: strconv.FormatBool(*value), set: func(v string) { *value = v == "true" },
		}))
	}
	element := s.element(loader)
	return el("div.controls", panels,
		el("div.embed-options", menu("lang", &s.lang, languages),
			menu("theme", &s.theme, []choice{{"", c.T("share.follow")}, {"light", c.T("share.light")}, {"dark", c.T("share.dark")}}),
			toggle("from-start", &s.fromStart), toggle("autoplay", &s.playAtOnce)),
		s.snippet("iframe", s.iframe(content)), el("p.help", c.T("share.iframe.about")),
		when(element != "", s.snippet("element", element)),
		when(c.tab == "playground", menu("src", &s.src, nil)))
}

// start is the moment at which the embed opens, in milliseconds, or "".
func (s *sharing) start() string {
	if v := s.root.linkedViewer(); v != nil && !s.fromStart {
		return milliseconds(v.player.Now())
	}
	return ""
}

// given joins the pairs of name and value that have a value, escaped for HTML.
func given(before, between, after string, pairs ...string) (joined string) {
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			joined += before + pairs[i] + between + html.EscapeString(pairs[i+1]) + after
		}
	}
	return joined
}

func (s *sharing) iframe(content string) string {
	autoplay := "0"
	if s.playAtOnce {
		autoplay = "1"
	}
	// A style attribute takes no media query, so clamp() makes the step to a phone's height.
	wide, phone := s.heights()
	style := "border: 0; height: clamp(" + wide + "px, (600px - 100vw) * 999, " + phone + "px)"
	return `<iframe src="` + html.EscapeString(s.root.browser.SiteURL()+"#"+content) +
		given("&amp;", "=", "", "embed", "1", "panels", strings.Join(s.panels, ","), "lang", s.lang, "theme", s.theme, "t", s.start(), "autoplay", autoplay) +
		`" title="Regroup" width="100%" height="` + wide + `" style="` + style + `" loading="lazy"></iframe>`
}

// panelHeights follows remote.Panels: pixels in a 640 px column, and on a phone.
var panelHeights = [...][2]int{{80, 130}, {470, 560}, {60, 100}, {100, 145}, {245, 245}, {480, 480}, {790, 790}}

// heights estimates what a frame needs that cannot size itself.
func (s *sharing) heights() (wide, phone string) {
	const margins, card = 30, 200 // a lesson's card, or another tab's inputs
	sum, playground := [2]int{margins, margins}, s.root.tab == "playground"
	for i, name := range remote.Panels {
		h := panelHeights[i]
		if v := s.root.linkedViewer(); name == "stage" && v != nil && v.player.Len() > 1 {
			h = [2]int{(v.player.Len() + 1) / 2 * 600, v.player.Len() * 620} // two abreast, or one
		}
		if name == "settings" && !playground {
			h = [2]int{card, card}
		}
		if slices.Contains(s.panels, name) || name == "settings" && s.root.tab == "lessons" {
			sum[0], sum[1] = sum[0]+h[0], sum[1]+h[1]
		}
	}
	return strconv.Itoa(sum[0]), strconv.Itoa(sum[1])
}

// element returns nothing for a tab that <regroup-playground> cannot show.
func (s *sharing) element(loader string) string {
	c := s.root
	lesson, src, inline := "", strings.TrimSpace(s.src), ""
	switch c.tab {
	case "lessons":
		if lesson, _ = c.lessonPlace(); lesson == "" {
			return ""
		}
		src = ""
	case "playground":
		if src == "" {
			// No name in the JSON can then end the script.
			inline = "\n<script type=\"application/json\">\n" + strings.ReplaceAll(string(c.playground().current().JSON()), "<", `\u003c`) + "</script>\n"
		}
	default:
		return ""
	}
	attributes := given(" ", `="`, `"`, "lesson", lesson, "src", src, "panels", strings.Join(s.panels, " "), "lang", s.lang, "theme", s.theme, "start", s.start())
	if s.playAtOnce {
		attributes += " autoplay"
	}
	return `<script src="` + html.EscapeString(loader) + `" defer></script>` + "\n<regroup-playground" + attributes + ">" + inline + "</regroup-playground>"
}

func (s *sharing) exports() node {
	c := s.root
	p, shows := c.page(c.tab).(viewing)
	if !shows || p.shownViewer().player == nil {
		return el("p", c.T("share.export.nothing"))
	}
	v := p.shownViewer()
	subject := &export.Subject{Run: v.run(), Group: v.groupName(), Text: c.text, Palette: c.palette(), MostEvents: exportEvents}
	var rows [][]any
	for _, format := range export.Formats() {
		file := "regroup-" + format.Name + "."
		buttons := el("div.row", button("#export-"+format.Name, c.T("share.format."+format.Extension), func() {
			content, err := format.Write(subject)
			if errors.Is(err, export.ErrTooLong) {
				err = &problem{"share.error.long", nil}
			}
			if c.dialog.err = err; err == nil {
				c.browser.SaveFile(file+format.Extension, format.MediaType, content)
			}
		}))
		if format.Draw != nil {
			add(buttons, button("#export-"+format.Name+"-png", "PNG", func() {
				c.browser.SavePicture(file+"png", format.Draw(subject).Pack(), c.palette().Paper.CSS())
			}))
		}
		rows = append(rows, []any{c.T("share.export." + format.Name), buttons})
	}
	caption := "share.export.about"
	if v.player.Len() > 1 {
		caption = "share.export.variant"
	}
	return table(".data", c.T(caption, "n", v.focus+1), []string{c.T("share.export.what"), c.T("share.export.as")}, rows)
}
