package draw

import (
	"strings"
	"unicode/utf8"
)

// Face is a typeface and its weight. The values are shared with painter.js.
type Face uint8

// The faces.
const (
	Regular Face = iota
	Medium
	Bold
	Mono
)

// Align says which part of a text lies at its position. The values are shared with painter.js.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Center
	Right
)

func (a Align) share() float64 { return float64(a) / 2 }

// Font is how a text is set.
type Font struct {
	Size  float64
	Face  Face
	Align Align
	Color Color
}

// Centered returns the font aligned on its middle.
func (f Font) Centered() Font {
	f.Align = Center
	return f
}

// Flush returns the font aligned on its right end.
func (f Font) Flush() Font {
	f.Align = Right
	return f
}

// baseline is how far down its box a text stands, so that capitals look centred.
const baseline = 0.86

const ellipsis = "…"

// asciiWidths holds the advance of each character from the space on, in hundredths of the size. It
// follows Inter, which is a little wider than most system fonts; the painter condenses a wider one.
var asciiWidths = [95]uint8{
	28, 28, 40, 63, 64, 81, 64, 22, 36, 36, 50, 66, 28, 46, 28, 36,
	63, 50, 61, 64, 64, 61, 62, 57, 62, 62, 28, 28, 66, 66, 66, 51,
	94, 68, 65, 73, 72, 60, 59, 74, 74, 26, 54, 65, 56, 89, 75, 76,
	63, 76, 64, 64, 64, 74, 68, 95, 64, 66, 62, 36, 36, 36, 47, 45,
	50, 56, 62, 56, 62, 58, 36, 61, 59, 24, 24, 54, 24, 87, 59, 60,
	61, 61, 37, 52, 36, 58, 56, 81, 54, 56, 54, 36, 33, 36, 66,
}

// advance returns a character's width in hundredths of the size.
func (f Face) advance(r rune) int {
	switch {
	case r >= 0xAC00 && r <= 0xD7A3: // Hangul, whose weight does not change its width
		return 96
	case r >= 0x1F000: // emoji
		return 130
	case r >= 0x2E80 || r >= 0x1100 && r < 0x1200:
		return 100
	case r >= 0x300 && r < 0x370: // combining marks
		return 0
	case f == Mono:
		return 61
	case r >= ' ' && r <= '~':
		return int(asciiWidths[r-' ']) + 1 + int(f)
	case r == '·':
		return 32
	case r >= 0x2000: // arrows, dashes and the ellipsis
		return 96
	}
	return 68
}

// Width estimates the width of a line.
func (f Font) Width(s string) float64 {
	total := 0
	for _, r := range s {
		total += f.Face.advance(r)
	}
	return float64(total) * f.Size / 100
}

// Fit returns s and its width, cut and ended with an ellipsis if it is wider than maxWidth. If not
// even one character fits, it returns nothing.
func (f Font) Fit(s string, maxWidth float64) (string, float64) {
	const rounding = 0.01
	if width := f.Width(s); width <= maxWidth+rounding {
		return s, width
	}
	kept := strings.TrimRight(s[:f.prefix(s, maxWidth-f.Width(ellipsis))], " ")
	if kept == "" {
		return "", 0
	}
	kept += ellipsis
	return kept, f.Width(kept)
}

// Break splits s after the last word that fits maxWidth, or inside a first word that is too long.
func (f Font) Break(s string, maxWidth float64) (line, rest string) {
	end := f.prefix(s, maxWidth)
	if end == len(s) {
		return s, ""
	}
	if space := strings.LastIndexByte(s[:end+1], ' '); space > 0 {
		return s[:space], s[space+1:]
	}
	if end == 0 {
		_, end = utf8.DecodeRuneInString(s)
	}
	return s[:end], s[end:]
}

// prefix returns how many bytes of s fit maxWidth.
func (f Font) prefix(s string, maxWidth float64) int {
	room := int(maxWidth * 100 / f.Size)
	for i, r := range s {
		if room -= f.Face.advance(r); room < 0 {
			return i
		}
	}
	return len(s)
}
