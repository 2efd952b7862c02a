package fake

import (
	"slices"

	"regroup/web/internal/browser"
)

// Canvas implements browser.Canvas in memory.
type Canvas struct {
	List   []byte // the last one painted
	Paints int
	Cursor string

	width, height float64
	onResize      func()
	onPointer     func(browser.Pointer)
}

// Resize changes the size and tells the page.
func (c *Canvas) Resize(width, height float64) {
	c.width, c.height = width, height
	if c.onResize != nil {
		c.onResize()
	}
}

// Point sends a pointer event.
func (c *Canvas) Point(pointer browser.Pointer) {
	if c.onPointer != nil {
		c.onPointer(pointer)
	}
}

// Size returns the size.
func (c *Canvas) Size() (width, height float64) { return c.width, c.height }

// Paint sets List.
func (c *Canvas) Paint(list []byte) {
	c.List = slices.Clone(list)
	c.Paints++
}

// SetCursor sets Cursor.
func (c *Canvas) SetCursor(cursor string) { c.Cursor = cursor }

// OnResize waits for Resize.
func (c *Canvas) OnResize(repaint func()) { c.onResize = repaint }

// OnPointer waits for Point.
func (c *Canvas) OnPointer(handle func(browser.Pointer)) { c.onPointer = handle }
