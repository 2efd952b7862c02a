package draw

import (
	"encoding/binary"
	"errors"
	"math"
)

// Unpack reads what Pack wrote, so that whoever holds only the bytes can have them as SVG.
func Unpack(packed []byte) (*List, error) {
	r := reader{rest: packed}
	l := &List{Width: r.float(), Height: r.float(), Scale: r.float()}
	for len(r.rest) > 0 && !r.broken {
		l.unpackShape(&r)
	}
	if r.broken {
		return nil, errors.New("not a whole display list")
	}
	return l, nil
}

func (l *List) unpackShape(r *reader) {
	head := r.word()
	style := Style{Fill: Color(r.word()), Stroke: Color(r.word()), Width: r.float(), Dashed: head>>24 != 0}
	switch kind := Kind(head); kind {
	case KindBox, KindHatch:
		bounds := Rect{r.float(), r.float(), r.float(), r.float()}
		l.Shapes = append(l.Shapes, Shape{Kind: kind, Style: style, Rect: bounds, Radius: r.float()})
	case KindArc:
		l.Arc(Point{r.float(), r.float()}, r.float(), r.float(), style)
	case KindPath, KindCurve:
		var points []Point
		for count := r.word(); count > 0 && !r.broken; count-- {
			points = append(points, Point{r.float(), r.float()})
		}
		if r.broken = r.broken || len(points) < 2; !r.broken {
			l.through(kind, style, points)
		}
	case KindText:
		s := Shape{Kind: kind, Face: Face(head >> 8), Align: Align(head >> 16), Style: style}
		x, y, width, size := r.float(), r.float(), r.float(), r.float()
		s.Rect = Rect{x - width*s.Align.share(), y - size*baseline, width, size}
		length := int(r.word())
		s.Text = string(r.take(length))
		r.take(-length & 3)
		r.broken = r.broken || s.Face > Mono || s.Align > Right
		l.Shapes = append(l.Shapes, s)
	case KindMosaic:
		bounds, count, across := Rect{r.float(), r.float(), r.float(), r.float()}, int(r.word()), int(r.word())
		if r.broken = r.broken || across < 1 || count > len(r.rest)/4; !r.broken {
			cells := l.Mosaic(bounds, across, count/across)
			for i := range cells {
				cells[i] = Color(r.word())
			}
		}
	default:
		r.broken = true
	}
}

// reader gives zeros once it has run out.
type reader struct {
	rest   []byte
	broken bool
}

func (r *reader) take(n int) []byte {
	if n < 0 || n > len(r.rest) {
		r.broken = true
		return make([]byte, 4)
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) word() uint32 { return binary.LittleEndian.Uint32(r.take(4)) }

func (r *reader) float() float64 { return float64(math.Float32frombits(r.word())) }
