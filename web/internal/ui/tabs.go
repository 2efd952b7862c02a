package ui

// page is what a tab shows. It is made on first use, and keeps its state while others are shown.
type page interface {
	// view is called at every render.
	view() node
}

// tab is an entry of the header. Its label is the message "tab." + name.
type tab struct {
	name string
	open func(*Root) page
}

// tabs lists them in order.
func tabs() []tab {
	return []tab{
		{"lessons", newCourse},
		{"playground", newPlayground},
		{"compare", newComparison},
		{"assignors", newAssignors},
		{"sizing", newSizer},
		{"incident", newClinic},
	}
}

// page returns a tab's page.
func (c *Root) page(name string) page {
	for _, t := range tabs() {
		if t.name == name && c.pages[name] == nil {
			c.pages[name] = t.open(c)
		}
	}
	return c.pages[name]
}

// show switches to a tab.
func (c *Root) show(name string) { c.tab = name }

func (c *Root) navigation() node {
	nav := el("nav.tabs", attr{"aria-label", c.T("page.sections")})
	for _, t := range tabs() {
		link := button("#tab-"+t.name, c.T("tab."+t.name), func() { c.show(t.name) })
		if t.name == c.tab {
			add(link, attr{"aria-current", "page"})
		}
		add(nav, link)
	}
	return nav
}

// tools are the buttons at the end of the header.
func (c *Root) tools() node {
	if c.presenting {
		label := c.T("page.leave-present")
		return el("div.tools", button(".icon.quiet#present", "", func() { c.present(false) },
			icon("dismiss"), attr{"aria-label", label}, attr{"title", label}))
	}
	language, theme := c.nextLanguage(), "dark"
	if c.dark() {
		theme = "light"
	}
	return el("div.tools",
		button("#language", language.Name, func() { c.chooseLanguage(language.Code) }, attr{"lang", language.Code}),
		button(".icon#theme", "", func() { c.chooseTheme(theme) }, icon(theme),
			attr{"aria-label", c.T("page.theme." + theme)}, attr{"title", c.T("page.theme." + theme)}),
		button("#present", c.T("page.present"), func() { c.present(true) }),
		button(".primary#share", c.T("share.title"), c.showSharing),
	)
}
