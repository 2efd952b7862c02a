package vugufix

import (
	"reflect"
	"testing"

	"github.com/vugu/vugu"
)

func TestEdits(t *testing.T) {
	clicked := ""
	tree := func(class string, texts ...string) *vugu.VGNode {
		root := &vugu.VGNode{Type: vugu.ElementNode, Data: "div", Attr: []vugu.VGAttribute{{Key: "class", Val: class}}}
		root.DOMEventHandlerSpecList = []vugu.DOMEventHandlerSpec{{EventType: "click", Func: func(vugu.DOMEvent) { clicked = class }}}
		for _, text := range texts {
			p := &vugu.VGNode{Type: vugu.ElementNode, Data: "p"}
			addText(p, text)
			root.AppendChild(p)
		}
		return root
	}
	rendered := tree("calm", "lag", "1")
	handlers := rendered.DOMEventHandlerSpecList

	edits, enough := Edits(rendered, tree("busy", "lag", "2"))
	if want := []Edit{{nil, "class", "busy"}, {[]int{1, 0}, "", "2"}}; !enough || !reflect.DeepEqual(edits, want) {
		t.Errorf("got %v, %v; want %v", edits, enough, want)
	}
	if handlers[0].Func(nil); clicked != "busy" {
		t.Errorf("a click ran the handler of %q", clicked)
	}
	if edits, enough := Edits(rendered, tree("busy", "lag", "2")); !enough || edits != nil {
		t.Errorf("the same tree again gave %v, %v", edits, enough)
	}
	for name, change := range map[string]func(*vugu.VGNode){
		"one child fewer": func(n *vugu.VGNode) { n.RemoveChild(n.LastChild) },
		"another tag":     func(n *vugu.VGNode) { n.LastChild.Data = "b" },
		"an attribute":    func(n *vugu.VGNode) { n.AddAttrInterface("hidden", true) },
		"a property":      func(n *vugu.VGNode) { n.Prop = []vugu.VGProperty{{Key: "value"}} },
		"another event":   func(n *vugu.VGNode) { n.DOMEventHandlerSpecList[0].EventType = "input" },
	} {
		next := tree("busy", "lag", "2")
		change(next)
		if _, enough := Edits(rendered, next); enough {
			t.Errorf("%s needs a render", name)
		}
	}
}
