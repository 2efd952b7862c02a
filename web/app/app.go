// Package app is the one door to the page for wasm/ and scripts/. It is no API.
package app

import (
	"github.com/vugu/vugu"

	"regroup/web/internal/browser"
	"regroup/web/internal/ui"
	"regroup/web/internal/vugufix"
)

// What wasm/ needs to give the page a browser.
//
//nolint:revive // Each is documented where it is defined.
type (
	Browser     = browser.Browser
	Canvas      = browser.Canvas
	Environment = browser.Environment
	File        = browser.File
	Key         = browser.Key
	Pointer     = browser.Pointer
	PointerKind = browser.PointerKind
	Oversized   = vugufix.Oversized
)

// The constants that go with those types.
const (
	PointerMove        = browser.PointerMove
	PointerDown        = browser.PointerDown
	PointerUp          = browser.PointerUp
	PointerLeave       = browser.PointerLeave
	MaxFileBytes       = browser.MaxFileBytes
	CanvasAttribute    = vugufix.CanvasAttribute
	OversizedAttribute = vugufix.OversizedAttribute
)

// Page is the playground, ready to be rendered.
type Page struct {
	root *ui.Root
	env  *vugu.BuildEnv
}

// New starts the page in a browser.
func New(b Browser) (*Page, error) {
	env, err := vugu.NewBuildEnv()
	if err != nil {
		return nil, err
	}
	return &Page{root: ui.New(b), env: env}, nil
}

// Build returns the tree to render, and the values to set afterwards. Event
// handlers are run through call.
func (p *Page) Build(call vugufix.Caller) (*vugu.BuildResults, []Oversized) {
	results := p.env.RunBuild(p.root)
	return results, vugufix.Repair(results, call)
}

// Edits lists the small changes that turn a rendered tree into the next, if they are enough.
func Edits(rendered, next *vugu.VGNode) ([]vugufix.Edit, bool) { return vugufix.Edits(rendered, next) }

// Rescue returns the open scenario, for the user to save after a panic.
func (p *Page) Rescue() []byte { return p.root.Rescue() }
