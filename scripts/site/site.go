// Package site builds and serves the playground's static files. It is no API.
package site

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
	"text/template"
)

const assetFolder = "assets/"

// scripts are what the page runs after the runtime, in order.
var scripts = []string{
	"web/internal/vugufix/guard.js",
	"web/static/painter.js",
	"web/static/loader.js",
	"web/static/files.js",
	"web/static/shell.js",
}

// Options say what to build.
type Options struct {
	// Source is laid out like the repository.
	Source fs.FS
}

type payload struct {
	URL    string `json:"url"`
	Script string `json:"script"`
	Bytes  int    `json:"bytes"`
}

// Build returns the site.
func Build(ctx context.Context, options Options) (Files, error) {
	source := options.Source
	sources, err := goSources(source)
	if err != nil {
		return nil, err
	}
	compiled, err := compile(ctx, sources)
	if err != nil {
		return nil, err
	}
	data := map[string]string{}
	for _, pattern := range []string{"web/locales/*/*.json", "web/lessons/*.json", "web/scenarios/*.json"} {
		names, _ := fs.Glob(source, pattern)
		for _, name := range names {
			data[strings.TrimPrefix(name, "web/")] = string(join(source, name))
		}
	}
	bundle, _ := json.Marshal(data)
	files := Files{}
	payloads := map[string]payload{}
	for name, content := range (Files{"main": compiled["main"], "data": compress(bundle)}) {
		carrier := fmt.Appendf(nil, "document.currentScript.dataset.payload=%q;\n", base64.StdEncoding.EncodeToString(content))
		payloads[name] = payload{files.addAsset(name, ".bin", content), files.addAsset(name, ".js", carrier), len(content)}
	}
	manifest, _ := json.Marshal(map[string]any{"payloads": payloads})
	page, err := template.ParseFS(source, "web/static/index.html")
	if err != nil {
		return nil, err
	}
	var html strings.Builder
	err = page.Execute(&html, map[string]string{
		"Policy":     "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob: data:",
		"Icon":       files.addAsset("icon", ".svg", join(source, "web/static/icon.svg")),
		"Style":      fmt.Sprintf(`<link rel="stylesheet" href="%s">`, files.addAsset("style", ".css", join(source, "web/static/shell.css", "web/static/css/*.css"))),
		"FirstPaint": "<div></div>",
		"Scripts": fmt.Sprintf(`<script id="manifest" type="application/json">%s</script><script src="%s"></script>`,
			manifest, files.addAsset("page", ".js", append(compiled[runtimeFile], join(source, scripts...)...))),
	})
	files["index.html"] = []byte(html.String())
	return files, err
}

func join(source fs.FS, patterns ...string) (joined []byte) {
	for _, pattern := range patterns {
		names, _ := fs.Glob(source, pattern)
		for _, name := range names {
			content, _ := fs.ReadFile(source, name)
			joined = append(joined, content...)
		}
	}
	return joined
}
