package ui

import (
	"time"

	"regroup/web/internal/browser"
	"regroup/web/internal/player"
	"regroup/web/internal/scene"
)

// Milliseconds between renders, and between paintings of slow surfaces, while a run plays.
const (
	renderEveryMs       = 200
	renderUnderDialogMs = 500
	slowPaintEveryMs    = 90
)

// Pictures of more lanes and members than hugeCells rest between paintings, for hugeRest times as
// long as one takes, so that the run gets on and most clicks find the page free. They rest
// longer while the run can't keep up.
const (
	hugeCells      = 4000
	hugeRest       = 3
	strainedRestMs = 150
)

// frames animates whatever the last render showed, and nothing else.
type frames struct {
	surfaces map[string]*surface
	shown    []*surface
	players  []*player.Player

	requested  bool
	nowMs      float64 // of the last frame
	continuing bool    // that frame asked for this one
	renderedMs float64
	restEndsMs float64
	routine    bool // the coming render only follows the run
	answering  bool // the last render answered the user
}

// surface is a canvas and the picture on it.
type surface struct {
	canvas  browser.Canvas
	picture scene.Picture
	paint   func(*scene.Picture, *scene.Options)
	// pointer, if set, receives input. It calls Root.browser.Render if the DOM should change.
	pointer func(*surface, browser.Pointer)
	// slow marks a picture in which nothing moves fast enough to need every frame.
	slow      bool
	paintedMs float64
}

func (c *Root) beginRender() {
	f := &c.frames
	f.shown, f.players, f.renderedMs = f.shown[:0], f.players[:0], f.nowMs
	f.answering, f.routine = !f.routine, false
	c.requestFrame()
}

// drive keeps a player playing until the next render. A view calls it each time.
func (c *Root) drive(p *player.Player) {
	for _, driven := range c.frames.players {
		if driven == p {
			return
		}
	}
	c.frames.players = append(c.frames.players, p)
}

// canvas makes an element that paint fills, after each render and in each frame of a driven
// player. The options come filled in for the page. The name is unique on the page.
func (c *Root) canvas(selector, name string, paint func(*scene.Picture, *scene.Options)) (node, *surface) {
	s := c.frames.surfaces[name]
	if s == nil {
		s = &surface{canvas: c.browser.Canvas(name)}
		c.frames.surfaces[name] = s
		s.canvas.OnResize(func() {
			c.paint(s)
			c.browser.Render() // Preferred heights follow the width.
		})
		s.canvas.OnPointer(func(p browser.Pointer) {
			if s.pointer != nil {
				s.pointer(s, p)
			}
		})
	}
	s.paint = paint
	c.frames.shown = append(c.frames.shown, s)
	return el(selector, attr{"data-canvas", name}), s
}

// options are the page's drawing options, at a surface's size.
func (c *Root) options(s *surface) *scene.Options {
	o := &scene.Options{Text: c.text, Palette: c.palette(), ReducedMotion: c.browser.Environment().ReducedMotion}
	o.Width, o.Height = s.canvas.Size()
	if c.presenting {
		o.Scale = 1.3
	}
	return o
}

func (c *Root) paint(s *surface) {
	if o := c.options(s); o.Width > 0 && o.Height > 0 {
		s.paint(&s.picture, o)
		s.canvas.Paint(s.picture.Pack())
	}
}

// requestFrame paints once more, even while paused.
func (c *Root) requestFrame() {
	if !c.frames.requested {
		c.frames.requested = true
		c.browser.RequestFrame(c.frame)
	}
}

func (c *Root) frame(nowMs float64) {
	f := &c.frames
	var elapsed time.Duration
	if f.continuing {
		elapsed = time.Duration((nowMs - f.nowMs) * float64(time.Millisecond))
	}
	f.requested, f.continuing, f.nowMs = false, false, nowMs

	stopped, answering := false, f.answering
	f.answering = false
	for _, p := range f.players {
		if p.Active() {
			if !answering || !p.Strained() { // The answer shows only when this frame ends.
				p.Tick(elapsed)
			}
			f.continuing = f.continuing || p.Active()
			stopped = stopped || !p.Active()
		}
	}
	if f.continuing {
		c.requestFrame()
	}
	if f.continuing && !stopped && !answering && nowMs < f.restEndsMs {
		return
	}
	c.paintShown()
	interval := float64(renderEveryMs)
	if c.dialog != nil {
		interval = renderUnderDialogMs
	}
	if stopped || f.continuing && nowMs-f.renderedMs >= interval {
		f.routine = true
		c.browser.Render()
	}
}

func (c *Root) paintShown() {
	f, began := &c.frames, time.Now()
	for _, s := range f.shown {
		if !s.slow || !f.continuing || f.nowMs-s.paintedMs >= slowPaintEveryMs {
			s.paintedMs = f.nowMs
			c.paint(s)
		}
	}
	cells, restMs := 0, 0.0
	for _, p := range f.players {
		if p.Strained() {
			restMs = strainedRestMs
		}
		for run := range p.Len() {
			for g, groups := 0, p.View(run).Groups; g < len(groups); g++ {
				cells += len(groups[g].Lanes) + len(groups[g].Members)
			}
		}
	}
	if cells > hugeCells {
		f.restEndsMs = f.nowMs + max(restMs, (1+hugeRest)*float64(time.Since(began).Milliseconds()))
	}
}
