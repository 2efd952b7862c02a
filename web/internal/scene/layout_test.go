package scene

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"regroup/core/scenario"
	"regroup/core/sim"
	"regroup/web/internal/draw"
	"regroup/web/internal/text"
	"regroup/web/locales"
)

const second = scenario.Second

var catalogs = map[string]*text.Catalog{"en": locales.Catalog("en"), "ko": locales.Catalog("ko")}

func start(t testing.TB, name string) *sim.Run {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name+".json"))
	if err != nil {
		t.Fatal(err)
	}
	s, err := scenario.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	run, err := sim.New(s)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func look(run *sim.Run, at sim.Time) *sim.View {
	var v sim.View
	run.Seek(at)
	run.Look(&v)
	return &v
}

func options(lang string, width, height float64) *Options {
	return &Options{Width: width, Height: height, Text: catalogs[lang], Palette: draw.Light, Speed: 1}
}

// paint draws one of the pictures of a run as it stands.
func paint(p *Picture, kind string, run *sim.Run, v *sim.View, o *Options) {
	group := ""
	if g := groupOf(v, o.Group); g != nil {
		group = g.ID
	}
	switch kind {
	case "stage":
		if o.Height == 0 {
			o.Height = StageHeight(v, o)
		}
		p.Stage(v, o)
	case "sequence":
		p.Sequence(v, run.Messages(group, 60), run.Facts(group, 60), o)
	case "timeline":
		h := run.History(group)
		p.Timeline(v, &h, run.Scenario(), o)
	case "chart":
		h := run.History(group)
		p.LagChart(v, &h, run.Scenario(), o)
	}
}

var sizes = []struct {
	kind                 string
	width, height, scale float64
	compact              bool
}{
	{"stage", 1100, 0, 1, false}, {"stage", 790, 430, 1, false}, {"stage", 608, 0, 1, false}, {"stage", 328, 0, 1, false},
	{"stage", 980, 400, 1.3, false}, {"stage", 300, 0, 1, true}, {"stage", 660, 0, 1, true}, {"stage", 500, 200, 1, false},
	{"sequence", 270, 330, 1, false}, {"sequence", 600, 240, 1, false},
	{"timeline", 1080, 220, 1, false}, {"timeline", 328, 170, 1, false}, {"chart", 300, 110, 1, true},
}

func TestNothingOverlapsOrLeavesItsRectangle(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.json")
	if len(files) == 0 {
		t.Fatal("no scenarios")
	}
	instants := []sim.Time{0, 1000, 2 * second, 6*second + 11000, 21 * second, 33 * second, 37 * second, 55 * second, 100 * second, 140 * second}
	var p Picture
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".json")
		run, faults := start(t, name), map[string]bool{}
		for _, at := range instants {
			v := look(run, at)
			for _, lang := range []string{"en", "ko"} {
				for _, size := range sizes {
					o := options(lang, size.width, size.height)
					o.Scale, o.Compact = size.scale, size.compact
					paint(&p, size.kind, run, v, o)
					if fault := layoutFault(&p); fault != "" && !faults[size.kind] {
						faults[size.kind] = true
						t.Errorf("%s at %d µs, %s, %v: %s", name, at, lang, size, fault)
					}
				}
			}
		}
	}
}

// layoutFault describes the first thing that is wrong with a picture, if any is.
func layoutFault(p *Picture) string {
	bounds := rect(0, 0, p.Width, p.Height).Inset(-0.5, -0.5)
	var texts []*draw.Shape
	for i := range p.Shapes {
		s := &p.Shapes[i]
		r := s.Rect
		if math.IsNaN(r.X+r.Y+r.W+r.H) || !bounds.Contains(pt(r.X, r.Y)) || !bounds.Contains(pt(r.Right(), r.Bottom())) {
			return fmt.Sprintf("%+v lies outside", *s)
		}
		if s.Kind != draw.KindText || travels(p, s) {
			continue
		}
		if strings.Contains(s.Text, "stage.") || strings.ContainsAny(s.Text, "{}") {
			return fmt.Sprintf("%q is not from the catalogue", s.Text)
		}
		for _, other := range texts {
			if r.Inset(0.1, 0.1).Overlaps(other.Rect) {
				return fmt.Sprintf("%q overlaps %q", s.Text, other.Text)
			}
		}
		texts = append(texts, s)
	}
	return crowding(p)
}

// travels reports whether a text is on a message that passes over the stage.
func travels(p *Picture, s *draw.Shape) bool {
	for _, hit := range p.Hits {
		if hit.Kind == Message && (hit.Rect.H == 19 || hit.Rect.H == 29) && hit.Rect.Contains(s.Rect.Center()) {
			return true
		}
	}
	return false
}

// crowding finds cards that lie on one another.
func crowding(p *Picture) string {
	var cards []Hit
	for _, hit := range p.Hits {
		if hit.Kind != Member && hit.Kind != Lane && hit.Kind != Producer && hit.Kind != Coordinator {
			continue
		}
		for _, other := range cards[max(len(cards)-50, 0):] {
			if hit.Rect.Inset(0.1, 0.1).Overlaps(other.Rect) {
				return fmt.Sprintf("%+v overlaps %+v", hit, other)
			}
		}
		cards = append(cards, hit)
	}
	return ""
}

func BenchmarkFrame(b *testing.B) {
	for _, name := range []string{"plain", "large"} {
		run := start(b, name)
		v := look(run, 100*second)
		for _, kind := range []string{"stage", "sequence", "timeline"} {
			b.Run(name+"/"+kind, func(b *testing.B) {
				var p Picture
				o := options("en", 790, 430)
				b.ReportAllocs()
				for b.Loop() {
					paint(&p, kind, run, v, o)
					p.Pack()
				}
			})
		}
	}
}
