package ui

import (
	"strconv"
	"strings"

	"github.com/vugu/vugu"
)

// Templates (.vugu) hold the page's frame and its widgets. Views arrange those with el, because a
// template compiles to several times as much wasm for each element.

// node is a piece of the page. nil is nothing.
type node = *vugu.VGNode

// attr is an attribute. One with an empty value is left out.
type attr struct{ key, value string }

// on handles a DOM event.
type on struct {
	event string
	do    func()
}

// flag is a boolean attribute, such as disabled.
func flag(key string, set bool) attr {
	if set {
		return attr{key, key}
	}
	return attr{}
}

// aria is an ARIA state that is true or false, such as aria("pressed", true).
func aria(state string, set bool) attr { return attr{"aria-" + state, strconv.FormatBool(set)} }

// el makes an element from a selector such as "div.card.wide#stage". A part is a string of text,
// a node, a []node, a component, an attr or an on.
func el(selector string, parts ...any) node {
	selector, id, _ := strings.Cut(selector, "#")
	tag, classes, _ := strings.Cut(selector, ".")
	n := &vugu.VGNode{Type: vugu.ElementNode, Data: tag}
	add(n, attr{"class", strings.ReplaceAll(classes, ".", " ")}, attr{"id", id})
	return add(n, parts...)
}

// add gives an element more parts.
func add(n node, parts ...any) node {
	for _, part := range parts {
		switch part := part.(type) {
		case string:
			n.AppendChild(&vugu.VGNode{Type: vugu.TextNode, Data: part})
		case node:
			if part != nil {
				n.AppendChild(part)
			}
		case []node:
			for _, child := range part {
				add(n, child)
			}
		case attr:
			if part.value != "" {
				n.Attr = append(n.Attr, vugu.VGAttribute{Key: part.key, Val: part.value})
			}
		case on:
			n.DOMEventHandlerSpecList = append(n.DOMEventHandlerSpecList,
				vugu.DOMEventHandlerSpec{EventType: part.event, Func: func(vugu.DOMEvent) { part.do() }})
		case vugu.Builder:
			n.AppendChild(component(part))
		}
	}
	return n
}

// component puts a templated component among nodes.
func component(b vugu.Builder) node { return &vugu.VGNode{Component: b} }

// when is n, or else a hidden stand-in. Vugu matches elements by position, so an element that
// simply appeared would take the focus from those after it.
func when(shown bool, n node) node {
	if shown && n != nil {
		return n
	}
	return el("span", flag("hidden", true))
}

// button is a button whose selector follows "button", such as ".primary#play".
func button(selector, label string, do func(), parts ...any) node {
	return add(el("button"+selector, attr{"type", "button"}, on{"click", do}, label), parts...)
}

// markup puts nodes inside a template: <vg-comp expr='&markup{n}'>.
type markup struct{ node node }

// Build implements vugu.Builder.
func (m *markup) Build(*vugu.BuildIn) *vugu.BuildOut {
	out := &vugu.BuildOut{Out: []node{when(true, m.node)}}
	collectComponents(out, out.Out[0])
	return out
}

func collectComponents(out *vugu.BuildOut, n node) {
	if b, ok := n.Component.(vugu.Builder); ok {
		out.Components = append(out.Components, b)
	}
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		collectComponents(out, child)
	}
}

// tabList is a row of tabs over the element whose id is id+"-panel". Each tab has the id
// id+"-"+name, and the message prefix+name as its label. The arrow keys move between them.
func (c *Root) tabList(id, prefix string, names []string, current *string) node {
	list := el("div.tabs", attr{"role", "tablist"})
	for i, name := range names {
		tab := button("#"+id+"-"+name, c.T(prefix+name), func() { *current = name },
			attr{"role", "tab"}, aria("selected", name == *current), attr{"aria-controls", id + "-panel"})
		tab.DOMEventHandlerSpecList = append(tab.DOMEventHandlerSpecList, vugu.DOMEventHandlerSpec{
			EventType: "keydown",
			Func: func(event vugu.DOMEvent) {
				if step := arrowStep(event.PropString("key")); step != 0 && !event.PropBool("shiftKey") {
					event.StopPropagation()
					*current = names[(i+step+len(names))%len(names)]
					c.browser.Focus(id + "-" + *current)
				}
			},
		})
		add(list, tab)
	}
	return list
}

// tabPanel is the element that a tabList with the same id switches.
func tabPanel(id, current string, parts ...any) node {
	panel := el("div.tab-panel#"+id+"-panel", attr{"role", "tabpanel"}, attr{"aria-labelledby", id + "-" + current})
	return add(panel, parts...)
}

func arrowStep(key string) int {
	switch key {
	case "ArrowLeft":
		return -1
	case "ArrowRight":
		return 1
	}
	return 0
}

// table has a heading for each column, and a heading in each row's first cell. A cell is anything
// that el takes.
func table(selector, caption string, headings []string, rows [][]any) node {
	head, body := el("tr"), el("tbody")
	for _, heading := range headings {
		add(head, el("th", attr{"scope", "col"}, heading))
	}
	for _, cells := range rows {
		row := el("tr", el("th", attr{"scope", "row"}, cells[0]))
		for _, cell := range cells[1:] {
			add(row, el("td", cell))
		}
		add(body, row)
	}
	var title node
	if caption != "" {
		title = el("caption", caption)
	}
	return el("table"+selector, title, el("thead", head), body)
}
