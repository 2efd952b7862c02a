package ui

import (
	"os"
	"strings"
	"testing"

	"github.com/vugu/vugu"

	"regroup/web/internal/browser/fake"
	"regroup/web/internal/text"
	"regroup/web/internal/vugufix"
)

// user works the page without a browser, through the tree that Vugu would render.
type user struct {
	t       testing.TB
	browser *fake.Browser
	root    *Root
	env     *vugu.BuildEnv
	tree    node
}

func newUser(t testing.TB) *user {
	u := &user{t: t, browser: fake.New(os.DirFS("../.."))}
	u.root = New(u.browser)
	u.env, _ = vugu.NewBuildEnv()
	u.render()
	return u
}

func (u *user) render() {
	results := u.env.RunBuild(u.root)
	vugufix.Repair(results, func(handler func(), _ bool) { handler() })
	u.tree = results.Out.Out[0]
}

// wait lets frames pass.
func (u *user) wait(ms int) {
	for range ms / 20 {
		renders := u.browser.Renders
		if u.browser.Advance(20); u.browser.Renders > renders {
			u.render()
		}
	}
	u.render()
}

func attribute(n node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

// each visits the nodes that are not hidden.
func each(n node, visit func(node)) {
	if attribute(n, "hidden") == "" {
		visit(n)
		for child := n.FirstChild; child != nil; child = child.NextSibling {
			each(child, visit)
		}
	}
}

func (u *user) find(id string) (found node) {
	u.t.Helper()
	each(u.tree, func(n node) {
		if attribute(n, "id") == id {
			found = n
		}
	})
	if found == nil {
		u.t.Fatalf("no #%s in: %s", id, textOf(u.tree))
	}
	return found
}

func textOf(n node) string {
	var b strings.Builder
	each(n, func(n node) {
		if n.Type == vugu.TextNode {
			b.WriteString(n.Data + " ")
		}
	})
	return b.String()
}

// expect fails unless an element reads all the texts.
func (u *user) expect(id string, texts ...string) {
	u.t.Helper()
	for _, want := range texts {
		if got := textOf(u.find(id)); !strings.Contains(got, want) {
			u.t.Errorf("#%s reads %q, without %q", id, got, want)
		}
	}
}

type valueEvent struct {
	vugu.DOMEvent
	value string
}

func (e valueEvent) PropString(...string) string { return e.value }

func (u *user) fire(n node, event, value string) {
	for _, handler := range n.DOMEventHandlerSpecList {
		if handler.EventType == event {
			handler.Func(valueEvent{value: value})
		}
	}
	u.render()
}

func (u *user) click(ids ...string) {
	u.t.Helper()
	for _, id := range ids {
		u.fire(u.find(id), "click", "")
	}
}

// speak presses the language button until it has come round to a language.
func (u *user) speak(code string) {
	for range text.Languages {
		if u.root.text.Lang() != code {
			u.click("language")
		}
	}
}

// set types into a field or picks from it.
func (u *user) set(id, value string) {
	u.t.Helper()
	u.fire(u.find(id), "input", value)
	u.fire(u.find(id), "change", value)
}
