package glossary

import (
	"strings"
	"testing"

	"regroup/web/locales"
)

func TestMark(t *testing.T) {
	for _, c := range [][3]string{
		{"en", "A Rebalance, and a rebalance.", "A [Rebalance=rebalance], and a rebalance."},
		{"en", "the partitioner's flag, unbatched", "the [partitioner=partitioner]'s flag, unbatched"},
		{"en", "a static member is a member.", "a [static member=static] is a [member=member]."},
		{"en", "**the lag** of `session.timeout.ms`", "<the >[<lag>=lag] of ['session.timeout.ms'=session]"},
		{"en", "`offset.lag` in lag-topic, offset.x", "'offset.lag' in lag-topic, offset.x"},
		{"en", "2 ** 3 and a ` mark", "2 ** 3 and a ` mark"},
		{"ko", "블랙 파티션을 `poll()`에서 랙이", "블랙 [파티션=partition]을 ['poll()'=poll]에서 [랙=lag]이"},
	} {
		var got strings.Builder
		for _, span := range New(locales.Catalog(c[0])).Mark(c[1], map[string]bool{}) {
			s := span.Text
			if span.Code {
				s = "'" + s + "'"
			}
			if span.Bold {
				s = "<" + s + ">"
			}
			if span.Term != "" {
				s = "[" + s + "=" + span.Term + "]"
			}
			got.WriteString(s)
		}
		if got.String() != c[2] {
			t.Errorf("got %s, want %s", got.String(), c[2])
		}
	}
}

func TestEveryTermIsDefinedAndFound(t *testing.T) {
	for _, lang := range locales.Codes() {
		c := locales.Catalog(lang)
		g := New(c)
		for _, f := range g {
			key := "glossary." + f.term
			if spans := g.Find(f.words, map[string]bool{}); !c.Has(key) || !c.Has(key+".about") || !c.Has(key+".words") || spans[0].Term != f.term {
				t.Errorf("%s: %s lacks a message, or %q leads to %q", lang, f.term, f.words, spans[0].Term)
			}
		}
	}
}
