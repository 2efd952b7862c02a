//go:build js && wasm

package main

import (
	"github.com/vugu/vugu"

	"regroup/web/app"
)

// edit brings the DOM up to date without the renderer, and reports whether that was possible.
func (h *host) edit(next *vugu.VGNode) bool {
	edits, enough := app.Edits(h.rendered, next)
	if !enough {
		return false
	}
	root := document.call("querySelector", mountPoint)
	for _, e := range edits {
		node := root
		for _, index := range e.Path {
			// A translator or an extension may have rearranged the page.
			if node = node.get("childNodes").call("item", index); !node.truthy() {
				return false
			}
		}
		if e.Attribute == "" {
			node.set("textContent", e.Value)
		} else if _, err := node.try("setAttribute", e.Attribute, e.Value); err != nil {
			return false
		}
	}
	return true
}
