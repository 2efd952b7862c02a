package scenario

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// value is a place in JSON text. Values are read where they lie, so a file costs no tree.
type value struct {
	text string
	at   int
}

func (v value) first() byte {
	if v.at < len(v.text) {
		return v.text[v.at]
	}
	return 0
}

func (v value) afterSpace(from int) value {
	v.at = from
	for c := v.first(); c == ' ' || c == '\n' || c == '\r' || c == '\t'; c = v.first() {
		v.at++
	}
	return v
}

// next steps over one mark of punctuation.
func (v value) next() value { return v.afterSpace(v.at + 1) }

// word returns the text up to the next space or punctuation.
func (v value) word() string {
	end := v.at
	for end < len(v.text) && strings.IndexByte(" \n\r\t,:{}[]\"", v.text[end]) < 0 {
		end++
	}
	return v.text[v.at:end]
}

func (v value) isNull() bool { return v.first() == 'n' }

// excerpt is the start of v, to quote in a message.
func (v value) excerpt() string {
	switch word := v.word(); {
	case word != "":
		return word
	case v.first() == '"':
		if rest, err := v.skipString(); err == nil {
			return strings.TrimSpace(v.text[v.at:rest.at])
		}
	case v.first() == '{':
		return "{…}"
	case v.first() == '[':
		return "[…]"
	}
	return string(v.first())
}

// blame gives err the position of v, unless it has one.
func (v value) blame(err *Error) *Error {
	if err != nil && err.Line == 0 {
		before := v.text[:v.at]
		err.Line = 1 + strings.Count(before, "\n")
		err.Column = 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	}
	return err
}

func (v value) wrongType(code string) *Error { return v.blame(refuse(code, "found", v.excerpt())) }

// following returns the next item of the list or object that v is in, or else its closing bracket.
func (v value) following() value {
	v, _ = v.skip(0) // readJSON has checked the syntax
	if v.first() == ',' {
		return v.next()
	}
	return v
}

// items visits a list.
func (v value) items(visit func(item value) *Error) *Error {
	if v.first() != '[' {
		return v.wrongType("want-list")
	}
	for i, item := 0, v.next(); item.first() != ']'; i, item = i+1, item.following() {
		if err := visit(item); err != nil {
			return item.blame(err).item("", i)
		}
	}
	return nil
}

// entries visits an object. An error without a position gets that of the key.
func (v value) entries(visit func(key string, item value) *Error) *Error {
	if v.first() != '{' {
		return v.wrongType("want-object")
	}
	seen := map[string]bool{}
	for at := v.next(); at.first() != '}'; at = at.afterKey().following() {
		key := at.unquote()
		if seen[key] {
			return at.blame(refuse("duplicate-key", "name", key))
		}
		seen[key] = true
		if err := visit(key, at.afterKey()); err != nil {
			return at.blame(err)
		}
	}
	return nil
}

func (v value) afterKey() value {
	v, _ = v.skipKey() // readJSON has checked the syntax
	return v
}

// key finds a key in the object v.
func (v value) key(name string) (value, bool) {
	if v.first() != '{' {
		return v, false
	}
	for at := v.next(); at.first() != '}'; at = at.afterKey().following() {
		if at.unquote() == name {
			return at, true
		}
	}
	return v, false
}

// locate gives err the position of its path, or of as much of that as the text has.
func (v value) locate(err *Error) *Error {
	if err == nil {
		return nil
	}
	for _, step := range strings.FieldsFunc(err.Path, func(r rune) bool { return r == '.' || r == '[' || r == ']' }) {
		if key, found := v.key(step); found {
			v = key.afterKey()
			continue
		}
		index, notIndex := strconv.Atoi(step)
		if notIndex != nil || v.first() != '[' {
			return v.blame(err)
		}
		for v = v.next(); index > 0 && v.first() != ']'; index-- {
			v = v.following()
		}
	}
	if err.key != "" {
		v, _ = v.key(err.key)
	}
	return v.blame(err)
}

func (v value) unquote() string {
	var text strings.Builder
	for rest := v.text[v.at+1:]; ; {
		stop := strings.IndexAny(rest, `"\`)
		text.WriteString(rest[:stop])
		if rest[stop] == '"' {
			return text.String()
		}
		r, size := unescape(rest[stop:])
		text.WriteRune(r)
		rest = rest[stop+size:]
	}
}

func (v value) asString() (string, *Error) {
	if v.first() != '"' {
		return "", v.wrongType("want-text")
	}
	return v.unquote(), nil
}

func (v value) asFloat() (float64, *Error) {
	number, err := strconv.ParseFloat(v.word(), 64)
	if err != nil {
		return 0, v.wrongType("want-number")
	}
	return number, nil
}

// asInt also takes whole numbers written like 1e6.
func (v value) asInt() (int64, *Error) {
	if number, err := strconv.ParseInt(v.word(), 10, 64); err == nil {
		return number, nil
	}
	const largestExact = 1 << 53
	number, err := v.asFloat()
	if err != nil || number != math.Trunc(number) || math.Abs(number) > largestExact {
		return 0, v.wrongType("want-whole")
	}
	return int64(number), nil
}

func (v value) asDuration() (Duration, *Error) {
	if v.word() == "0" {
		return 0, nil
	}
	if v.first() != '"' {
		return 0, v.wrongType("want-duration")
	}
	d, err := parseDuration(v.unquote())
	return d, v.blame(err)
}
