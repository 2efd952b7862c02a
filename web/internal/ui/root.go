// Package ui holds the page's Vugu components.
package ui

import "regroup/web/internal/browser"

// Root is the whole page.
type Root struct {
	browser browser.Browser
	width   float64
}

// New returns the page.
func New(b browser.Browser) *Root {
	root := &Root{browser: b}
	stage := b.Canvas("stage")
	stage.OnResize(func() {
		root.width, _ = stage.Size()
		b.Render()
	})
	return root
}

// Rescue returns the open scenario as JSON, to offer for saving after a panic.
func (c *Root) Rescue() []byte { return nil }
