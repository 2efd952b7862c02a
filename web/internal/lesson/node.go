package lesson

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"regroup/core/scenario"
)

// file is a lesson's text and the first mistake found in it. Reading goes on after a mistake, with
// zero values, so that the reader need not stop at every field.
type file struct {
	text string
	err  *Error
}

// node is a JSON value and its place. Its methods take nil as a key that was left out.
type node struct {
	file      *file
	from, to  int
	step      int
	key, path string
	children  []*node
}

// readFile checks the syntax and builds the tree.
func readFile(data []byte) (*node, *Error) {
	// The scenario reader looks at size, encoding and syntax first, and can say where they are wrong.
	_, err := scenario.Parse(data)
	if bad := (*scenario.Error)(nil); errors.As(err, &bad) {
		switch kind, _, _ := strings.Cut(bad.Code, "-"); {
		case bad.Code == "empty-input":
			return nil, &Error{Cause: &scenario.Error{Code: "lesson-empty"}}
		case kind == "syntax" || kind == "encoding" || kind == "trailing" || bad.Code == "limit-size" || bad.Code == "limit-depth":
			return nil, &Error{Cause: bad}
		}
	}
	root := &node{file: &file{text: decode(data)}}
	root.read(0)
	return root, root.file.err
}

// decode reads UTF-8 or UTF-16, in which JSON starts with a mark or with ASCII.
func decode(data []byte) string {
	s := string(data)
	if len(data) >= 2 && len(data)%2 == 0 && (data[0] == 0 || data[1] == 0 || data[0] >= 0xfe) {
		high := 1
		if data[0] == 0 || data[0] == 0xfe {
			high = 0
		}
		var units []uint16
		for i := 0; i < len(data); i += 2 {
			units = append(units, uint16(data[i+high])<<8|uint16(data[i+1-high]))
		}
		s = string(utf16.Decode(units))
	}
	return strings.ReplaceAll(strings.TrimPrefix(s, "\ufeff"), "\r\n", "\n")
}

// read takes in the value that comes next from an offset. readFile has checked the syntax, so this
// only looks for where values end. A json.Decoder would do too, at a price in wasm.
func (n *node) read(at int) {
	text := n.file.text
	skip := func(at int) int { return len(text) - len(strings.TrimLeft(text[at:], " \t\r\n,:")) }
	n.from = skip(at)
	switch at = n.from + 1; text[n.from] {
	case '"':
		for ; text[at] != '"'; at++ {
			if text[at] == '\\' {
				at++
			}
		}
	case '{', '[':
		seen := map[string]bool{}
		for at = skip(at); text[at] != '}' && text[at] != ']'; {
			at = skip(n.readChild(at, seen).to)
		}
	default:
		at = len(text) - len(strings.TrimLeft(text[n.from:], "+-.0123456789Eaeflnrstu")) - 1
	}
	n.to = at + 1
}

func (n *node) readChild(at int, seen map[string]bool) *node {
	child := &node{file: n.file, step: n.step, path: n.path + "[" + strconv.Itoa(len(n.children)) + "]"}
	if n.is('{') {
		child.read(at)
		child.key, at = child.unquoted(), child.to
		child.path = n.path + "." + quotable(child.key)
	} else if n.path == ".steps" {
		child.step, child.path = len(n.children)+1, ""
	}
	if child.read(at); seen[child.key] {
		child.refuse("duplicate-key", "name", child.key)
	}
	seen[child.key] = n.is('{')
	n.children = append(n.children, child)
	return child
}

// is reports whether a value starts with a bracket or a quote.
func (n *node) is(first byte) bool { return n != nil && n.file.text[n.from] == first }

// unquoted is a string's text, and empty for any other value.
func (n *node) unquoted() (s string) {
	if json.Unmarshal([]byte(n.raw()), &s) != nil {
		return ""
	}
	return s
}

func (n *node) raw() string { return n.file.text[n.from:n.to] }

func (n *node) position() (line, column int) {
	before := n.file.text[:n.from]
	return strings.Count(before, "\n") + 1, utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
}

func (n *node) want(kind string) {
	found, _, _ := strings.Cut(n.raw(), "\n")
	n.refuse("want-"+kind, "found", found)
}

// object checks that n has only the keys listed, and all of those that end in "!".
func (n *node) object(keys string) {
	if n == nil {
		return
	}
	if !n.is('{') {
		n.want("object")
		return
	}
	known := strings.Fields(strings.ReplaceAll(keys, "!", ""))
	for _, child := range n.children {
		if !slices.Contains(known, child.key) {
			child.refuse("key", "name", child.key, "known", strings.Join(known, ", "))
		}
	}
	for _, key := range strings.Fields(keys) {
		if key, required := strings.CutSuffix(key, "!"); required && n.get(key) == nil {
			n.refuse("missing", "name", key)
		}
	}
}

func (n *node) get(key string) *node {
	if n.is('{') {
		for _, child := range n.children {
			if child.key == key {
				return child
			}
		}
	}
	return nil
}

// list returns from least to most items.
func (n *node) list(least, most int) []*node {
	switch {
	case n == nil:
	case !n.is('['):
		n.want("list")
	case len(n.children) < least || len(n.children) > most:
		n.refuse("lesson-count", "min", strconv.Itoa(least), "max", strconv.Itoa(most))
	default:
		return n.children
	}
	return nil
}

func (n *node) string() string {
	if n == nil {
		return ""
	}
	s := n.unquoted()
	switch {
	case !n.is('"'):
		n.want("text")
	case strings.TrimSpace(s) == "":
		n.refuse("empty")
	case utf8.RuneCountInString(s) > maxCharacters:
		n.refuse("lesson-long", "max", strconv.Itoa(maxCharacters))
		return ""
	}
	return s
}

// choice returns n's place among some words, or -1.
func (n *node) choice(known ...string) int {
	i := slices.Index(known, n.string())
	if n != nil && i < 0 {
		n.refuse("value", "name", n.string(), "known", strings.Join(known, ", "))
	}
	return i
}

// count reads a whole number from 1.
func (n *node) count(fallback int) int {
	if n == nil {
		return fallback
	}
	number, err := strconv.ParseInt(strings.TrimSuffix(n.raw(), ".0"), 10, 32)
	if err != nil {
		n.want("whole")
	} else if number < 1 {
		n.refuse("too-small", "min", "1", "value", n.raw())
	}
	return int(number)
}

func (n *node) duration(fallback scenario.Duration) scenario.Duration {
	if n == nil {
		return fallback
	}
	d, err := scenario.ParseDuration(n.string())
	if err != nil {
		n.refuse("duration", "value", n.string())
	}
	return d
}
