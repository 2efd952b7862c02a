package site

import (
	"fmt"
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
)

// document is a page of the manual that the site carries, to be read offline.
type document struct {
	title, body string
	style       []byte
}

var (
	// These match goldmark's own output, in which text has its brackets escaped.
	link  = regexp.MustCompile(`(?s)<a href="([^"]*)"[^>]*>(.*?)</a>`)
	image = regexp.MustCompile(`<img src="[^"]*" alt="([^"]*)"[^>]*>`)
)

func newDocument(markdown, style []byte) (document, error) {
	converter := goldmark.New(
		// An attribute, because a strict policy refuses inline styles.
		goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))),
		goldmark.WithParserOptions(parser.WithAutoHeadingID()),
	)
	var out strings.Builder
	if err := converter.Convert(markdown, &out); err != nil {
		return document{}, err
	}
	// The rest of the repository is not on the site, so what points there becomes text.
	body := link.ReplaceAllStringFunc(image.ReplaceAllString(out.String(), "$1"), func(element string) string {
		match := link.FindStringSubmatch(element)
		if strings.HasPrefix(match[1], "#") || strings.HasPrefix(match[1], "https://") {
			return element
		}
		return match[2]
	})
	heading, _, _ := strings.Cut(string(markdown), "\n")
	return document{title: strings.TrimLeft(heading, "# "), body: body, style: style}, nil
}

func (d document) page(head string) []byte {
	return fmt.Appendf(nil, `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Regroup: %s</title>
%s
</head>
<body><main>
%s</main></body>
</html>
`, html.EscapeString(d.title), head, d.body)
}
