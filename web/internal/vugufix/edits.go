package vugufix

import (
	"bytes"
	"slices"

	"github.com/vugu/vugu"
)

// Edit is a change to one node of the DOM.
type Edit struct {
	Path      []int  // child indexes, from the root element
	Attribute string // or "" for the text of a text node
	Value     string
}

// Edits compares a repaired tree with the one that was last rendered. The renderer visits every
// element even if only a number has changed, which costs a frame. So if the trees differ only in
// text and in the values of attributes, Edits lists those differences and brings rendered up to
// date, event handlers included. Otherwise next must be rendered.
func Edits(rendered, next *vugu.VGNode) (edits []Edit, enough bool) {
	var path []int
	var compare func(old, n *vugu.VGNode) bool
	compare = func(old, n *vugu.VGNode) bool {
		if !sameShape(old, n) {
			return false
		}
		if old.Data != n.Data {
			edits = append(edits, Edit{slices.Clone(path), "", n.Data})
		}
		for i, attr := range n.Attr {
			if attr.Val != old.Attr[i].Val {
				edits = append(edits, Edit{slices.Clone(path), attr.Key, attr.Val})
			}
		}
		old.Data, old.Attr = n.Data, n.Attr
		copy(old.DOMEventHandlerSpecList, n.DOMEventHandlerSpecList) // The renderer shares this slice.

		path = append(path, 0)
		for old, n = old.FirstChild, n.FirstChild; old != nil && n != nil; old, n = old.NextSibling, n.NextSibling {
			if !compare(old, n) {
				return false
			}
			path[len(path)-1]++
		}
		path = path[:len(path)-1]
		return old == nil && n == nil
	}
	enough = rendered != nil && compare(rendered, next)
	return edits, enough
}

// sameShape reports whether one node, apart from its children, can be edited into another.
func sameShape(a, b *vugu.VGNode) bool {
	if a.Type != b.Type || a.Type == vugu.ElementNode && a.Data != b.Data || a.InnerHTML != nil || b.InnerHTML != nil ||
		len(a.Attr) != len(b.Attr) || len(a.Prop) != len(b.Prop) || len(a.DOMEventHandlerSpecList) != len(b.DOMEventHandlerSpecList) {
		return false
	}
	for i, attr := range a.Attr {
		if attr.Key != b.Attr[i].Key || attr.Key == OversizedAttribute || attr.Key == CanvasAttribute && attr.Val != b.Attr[i].Val {
			return false
		}
	}
	for i, prop := range a.Prop {
		if prop.Key != b.Prop[i].Key || !bytes.Equal(prop.JSONVal, b.Prop[i].JSONVal) {
			return false
		}
	}
	for i, handler := range a.DOMEventHandlerSpecList {
		if handler.EventType != b.DOMEventHandlerSpecList[i].EventType {
			return false
		}
	}
	return true
}
