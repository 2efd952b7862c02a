package text

import (
	"slices"
	"strings"
)

// part is a run of literal text, or one placeholder.
type part struct {
	text          string // for a placeholder, its source: shown when the argument is missing
	name          string
	plural        bool
	first, second string // plural forms, or particles
}

func parse(template string) []part {
	var parts []part
	literal := 0
	for i := 0; i < len(template); i++ {
		if template[i] != '{' {
			continue
		}
		p, ok := parsePlaceholder(template[i:])
		if !ok {
			continue
		}
		if literal < i {
			parts = append(parts, part{text: template[literal:i]})
		}
		parts = append(parts, p)
		literal = i + len(p.text)
		i = literal - 1
	}
	if literal < len(template) || parts == nil {
		parts = append(parts, part{text: template[literal:]})
	}
	return parts
}

// parsePlaceholder reads the placeholder that s starts with, if it is one.
func parsePlaceholder(s string) (p part, ok bool) {
	body, _, closed := strings.Cut(s[1:], "}")
	rest := strings.TrimLeftFunc(body, func(r rune) bool {
		return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || r == '_'
	})
	if !closed || len(rest) == len(body) {
		return p, false
	}
	p = part{text: s[:len(body)+2], name: body[:len(body)-len(rest)]}
	switch {
	case rest == "":
		ok = true
	case rest[0] == '|':
		p.plural = true
		p.first, p.second, ok = strings.Cut(rest[1:], "|")
	case rest[0] == ':':
		p.first, p.second, ok = strings.Cut(rest[1:], "/")
	}
	return p, ok
}

// Placeholders lists the argument names that a template uses, sorted, each once.
func Placeholders(template string) []string {
	var names []string
	for _, p := range parse(template) {
		if p.name != "" {
			names = append(names, p.name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
