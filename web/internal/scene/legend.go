package scene

import (
	"regroup/core/sim"
	"regroup/web/internal/draw"
)

const legendLine = 18

func legendHeight(width float64, groups []sim.GroupView, o *Options) float64 {
	switch {
	case o.Compact, len(groups) == 1 && len(groups[0].Lanes) > mostLanes && len(groups[0].Members) > mostMembers:
		return 0
	case width >= 730:
		return legendLine + 10
	case width >= 400:
		return 2*legendLine + 8
	}
	return 3*legendLine + 8
}

// legend explains the cells and the marks, in as many lines as it takes and r allows.
func (p *Picture) legend(r draw.Rect, cells bool) {
	font, color := regular(small-0.5, p.ink.Muted), p.ink.Member(0)
	x, y := r.X, r.Bottom()-legendLine/2-legendLine*float64(int(r.H/legendLine)-1)
	// place writes an entry, and returns the room for its symbol: none if the legend is full.
	place := func(words string, symbol float64) draw.Rect {
		width := symbol + 5 + font.Width(words)
		if x+width > r.Right() {
			x, y = r.X, y+legendLine
		}
		if y > r.Bottom() || width > r.W {
			return draw.Rect{}
		}
		box := rect(x, y-6, symbol, 12)
		p.Text(words, pt(x+symbol+5, y), width, font)
		x += width + 11
		return box
	}
	if cells {
		p.Box(place(p.t("stage.legend.committed"), 9).Inset(0, 1.5), 2, draw.Filled(p.ink.Done))
		p.Box(place(p.t("stage.legend.handled"), 9), 2, draw.Filled(color))
		p.Box(place(p.t("stage.legend.polled"), 9).Inset(0.6, 0.6), 2, outlined(color.Faded(0.2), color, 1.2))
		p.Box(place(p.t("stage.legend.waiting"), 9), 2, draw.Filled(p.ink.Waiting))
		p.Hatch(place(p.t("stage.legend.paused"), 10), p.ink.WarnPanel, p.ink.Warn)
		place(p.t("stage.legend.cell", "n", p.perCell), -5)
	}
	if p.band.memberGrid || len(p.band.group.Members) == 0 {
		return
	}
	if !serverSide(p.band.group) {
		if box := place(p.t("stage.tag.leader"), 12); box.W > 0 {
			p.crown(box.Center(), p.ink.Muted)
		}
	}
	if box := place(p.t("stage.legend.rings"), 12); box.W > 0 {
		p.Circle(box.Center(), 5, draw.Stroked(p.ink.Line, 2))
		p.Arc(box.Center(), 5, 0.7, draw.Stroked(p.ink.Muted, 2))
	}
}
