//go:build !js

package app

import (
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/vugu/vugu"
	"github.com/vugu/vugu/staticrender"

	"regroup/web/internal/browser/fake"
	"regroup/web/internal/draw"
)

// Prerender returns the page as it opens, to show while the wasm loads, and the
// style rules that this markup needs. data is laid out like web/.
func Prerender(data fs.FS) (markup, style string, err error) {
	light, results, err := firstFrame(data, false)
	if err != nil {
		return "", "", err
	}
	dark, _, err := firstFrame(data, true)
	if err != nil {
		return "", "", err
	}
	var html, rules strings.Builder
	err = results.Out.Out[0].Walk(func(node *vugu.VGNode) error {
		for i, attr := range node.Attr {
			switch attr.Key {
			case "style": // A strict Content-Security-Policy would refuse it.
				key := strconv.Itoa(rules.Len())
				node.Attr[i] = vugu.VGAttribute{Key: "data-first-style", Val: key}
				fmt.Fprintf(&rules, "#mount [data-first-style=%q] { %s }\n", key, attr.Val)
			case CanvasAttribute:
				if err := showPicture(node, "first-light", light.Canvases[attr.Val]); err != nil {
					return err
				}
				if err := showPicture(node, "first-dark", dark.Canvases[attr.Val]); err != nil {
					return err
				}
			}
		}
		return nil
	})
	if err == nil {
		err = staticrender.New(&html).Render(results)
	}
	return html.String(), rules.String(), err
}

func firstFrame(data fs.FS, dark bool) (*fake.Browser, *vugu.BuildResults, error) {
	b := fake.New(data)
	b.Env.Dark = dark
	page, err := New(b)
	if err != nil {
		return nil, nil, err
	}
	page.Build(nil)
	for _, canvas := range b.Canvases {
		canvas.Resize(canvas.Size())
	}
	b.Advance(0)
	results, _ := page.Build(nil)
	return b, results, nil
}

func showPicture(host *vugu.VGNode, class string, canvas *fake.Canvas) error {
	if canvas == nil || canvas.Paints == 0 {
		return nil
	}
	list, err := draw.Unpack(canvas.List)
	if err != nil {
		return err
	}
	picture := &vugu.VGNode{Type: vugu.ElementNode, Data: "div", InnerHTML: new(list.SVG("", 0))}
	picture.AddAttrInterface("class", class)
	host.AppendChild(picture)
	return nil
}
