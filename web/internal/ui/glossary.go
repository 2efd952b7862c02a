package ui

import (
	"slices"
	"strings"

	"github.com/vugu/vugu"

	"regroup/web/internal/glossary"
)

// prose lays out marked-up paragraphs. The terms in it get ids that start with name.
func (c *Root) prose(name, source string, seen map[string]bool) (paragraphs []node) {
	for line := range strings.SplitSeq(keepUnits(source), "\n") {
		paragraphs = append(paragraphs, el("p", c.spans(name, c.glossary.Mark(line, seen))))
	}
	return paragraphs
}

// styled is marked-up text with no terms, for where a button cannot go.
func (c *Root) styled(source string) []node {
	return c.spans("", glossary.Glossary(nil).Mark(source, nil))
}

// withTerms is plain text in which each term opens its definition.
func (c *Root) withTerms(name, plain string) []node {
	return c.spans(name, c.glossary.Find(plain, map[string]bool{}))
}

// termsIn lists the terms of some text that cannot hold buttons itself.
func (c *Root) termsIn(name, plain string) node {
	var terms []node
	for _, span := range c.glossary.Find(plain, map[string]bool{}) {
		if span.Term != "" {
			terms = append(terms, c.termButton(name, span.Term, c.T("glossary."+span.Term)))
		}
	}
	return when(terms != nil, el("p.terms.help", c.T("glossary.terms"), terms))
}

func (c *Root) spans(name string, spans []glossary.Span) (nodes []node) {
	for i, span := range spans {
		n := &vugu.VGNode{Type: vugu.TextNode, Data: span.Text}
		if span.Code {
			n = el("code", n)
		}
		if span.Term != "" {
			n = el("span.unbroken", c.termButton(name, span.Term, n), takeSuffix(span, spans[i+1:]))
		}
		if span.Bold {
			n = el("b", n)
		}
		nodes = append(nodes, n)
	}
	return nodes
}

// takeSuffix removes and returns the particle or punctuation after a term. A line may break after
// any button, which would leave that alone on the next.
func takeSuffix(term glossary.Span, rest []glossary.Span) string {
	if len(rest) == 0 || rest[0].Bold != term.Bold || rest[0].Code || rest[0].Term != "" {
		return ""
	}
	suffix, _, _ := strings.Cut(rest[0].Text, " ")
	rest[0].Text = rest[0].Text[len(suffix):]
	return suffix
}

// keepUnits joins each number to a unit after it.
func keepUnits(s string) string {
	words := strings.Split(s, " ")
	for i := 1; i < len(words); i++ {
		afterNumber := strings.TrimRight(words[i-1], "0123456789") != words[i-1]
		if unit := strings.TrimRight(words[i], ".,:*"); afterNumber && slices.Contains([]string{"ms", "s", "min", "h", "KB"}, unit) {
			words[i] = "\u00a0" + words[i]
		} else {
			words[i] = " " + words[i]
		}
	}
	return strings.Join(words, "")
}

func (c *Root) termButton(name, term string, label any) node {
	id := name + "-term-" + term
	return button(".term#"+id, "", func() { c.showTerms(id, term) }, label)
}

// showTerms opens the definitions of one term, or of all.
func (c *Root) showTerms(opener string, terms ...string) {
	d := &dialog{title: "glossary.title", class: ".wide", opener: opener}
	if c.dialog != nil {
		d.opener = c.dialog.opener
	}
	d.body = func() node {
		list := el("dl.glossary#glossary", attr{"tabindex", "0"})
		for _, term := range terms {
			add(list, el("div", el("dt", c.T("glossary."+term)), el("dd", c.styled(c.T("glossary."+term+".about")))))
		}
		return list
	}
	if term := terms[0]; len(terms) == 1 {
		d.title, d.class = "glossary."+term, ""
		d.body = func() node {
			return el("div.prose#definition", c.prose("definition", c.T(d.title+".about"), map[string]bool{term: true}))
		}
		d.buttons = func() []node {
			return []node{button("#all-terms", c.T("glossary.all"), func() { c.showTerms("", glossary.Terms...) })}
		}
	}
	c.openDialog(d)
}
