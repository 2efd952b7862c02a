package main

import (
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"maps"
	"slices"
)

// animate stores, of each picture, only the pixels that differ from the one before.
func animate(pictures []image.Image, hundredths int) *gif.GIF {
	const transparent = 0
	bounds, colours := pictures[0].Bounds(), commonColours(pictures)
	palette := append(color.Palette{color.Transparent}, colours...)
	film := &gif.GIF{Config: image.Config{ColorModel: palette, Width: bounds.Dx(), Height: bounds.Dy()}}
	shown, nearest := image.NewPaletted(bounds, palette), map[color.Color]uint8{}
	for _, picture := range pictures {
		frame := image.NewPaletted(bounds, palette)
		for place := range frame.Pix {
			colour := picture.At(place%frame.Stride, place/frame.Stride)
			if nearest[colour] == transparent {
				nearest[colour] = uint8(1 + colours.Index(colour))
			}
			if index := nearest[colour]; index != shown.Pix[place] {
				frame.Pix[place], shown.Pix[place] = index, index
			}
		}
		film.Image, film.Delay = append(film.Image, frame), append(film.Delay, hundredths)
	}
	return film
}

// commonColours picks the 255 commonest colours that the eye can tell apart. The page is drawn in
// flat colours, so dithering would only add noise.
func commonColours(pictures []image.Image) (palette color.Palette) {
	const sampleEvery, most, leastDistance = 8, 255, 5
	counts := map[color.RGBA]int{}
	for i := 0; i < len(pictures); i += sampleEvery {
		for y := range pictures[i].Bounds().Dy() {
			for x := range pictures[i].Bounds().Dx() {
				colour, _ := color.RGBAModel.Convert(pictures[i].At(x, y)).(color.RGBA)
				counts[colour]++
			}
		}
	}
	apart := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	var chosen []color.RGBA
	for _, c := range slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a.R, b.R), cmp.Compare(a.G, b.G), cmp.Compare(a.B, b.B))
	}) {
		alike := func(d color.RGBA) bool { return max(apart(c.R, d.R), apart(c.G, d.G), apart(c.B, d.B)) < leastDistance }
		if len(chosen) < most && !slices.ContainsFunc(chosen, alike) {
			chosen, palette = append(chosen, c), append(palette, c)
		}
	}
	return palette
}
