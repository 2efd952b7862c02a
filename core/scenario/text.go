package scenario

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// readJSON turns a file into a value whose syntax is known to be right. We read JSON ourselves because
// encoding/json keeps no positions, lets duplicate keys pass and explains itself in English only.
func readJSON(data []byte) (value, *Error) {
	text, err := decodeText(data)
	if err != nil {
		return value{}, err
	}
	root := value{text: text}.afterSpace(0)
	if root.at == len(text) {
		return root, refuse("empty-input")
	}
	if at := invalidUTF8(text); at >= 0 {
		return root, root.afterSpace(at).blame(refuse("encoding"))
	}
	rest, err := root.skip(0)
	if err == nil && rest.at < len(text) {
		err = rest.blame(refuse("trailing"))
	}
	return root, err
}

// decodeText reads UTF-8 or UTF-16, with or without a byte order mark.
func decodeText(data []byte) (string, *Error) {
	const mark = "\uFEFF"
	if len(data) > 2*MaxBytes+len(mark) {
		return "", tooBig()
	}
	text := string(data)
	if len(data) >= 2 && len(data)%2 == 0 {
		switch {
		case text[:2] == "\xff\xfe" || data[0] != 0 && data[1] == 0:
			text = fromUTF16(data, 1)
		case text[:2] == "\xfe\xff" || data[0] == 0 && data[1] != 0:
			text = fromUTF16(data, 0)
		}
	}
	if text = strings.TrimPrefix(text, mark); len(text) > MaxBytes {
		return "", tooBig()
	}
	return text, nil
}

func fromUTF16(data []byte, highByte int) string {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = uint16(data[2*i+highByte])<<8 | uint16(data[2*i+1-highByte])
	}
	return string(utf16.Decode(units))
}

func invalidUTF8(text string) int {
	for at, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[at:], string(utf8.RuneError)) {
			return at
		}
	}
	return -1
}

// skip checks the syntax of v and returns what follows it. It allocates nothing.
func (v value) skip(depth int) (value, *Error) {
	switch v.first() {
	case '{':
		return v.skipContainer('}', depth)
	case '[':
		return v.skipContainer(']', depth)
	case '"':
		return v.skipString()
	}
	word := v.word()
	if word != "true" && word != "false" && word != "null" && !isNumber(word) {
		return v, v.unexpected("syntax-value")
	}
	return v.afterSpace(v.at + len(word)), nil
}

func (v value) skipContainer(closer byte, depth int) (_ value, err *Error) {
	if depth == maxDepth {
		return v, v.blame(refuse("limit-depth", "limit", itoa(maxDepth)))
	}
	if v = v.next(); v.first() == closer {
		return v.next(), nil
	}
	for {
		if closer == '}' {
			if v, err = v.skipKey(); err != nil {
				return v, err
			}
		}
		if v, err = v.skip(depth + 1); err != nil {
			return v, err
		}
		if v.first() == closer {
			return v.next(), nil
		}
		if v.first() != ',' {
			return v, v.unexpected("syntax-comma", "closer", string(closer))
		}
		comma := v
		if v = v.next(); v.first() == closer {
			return v, comma.blame(refuse("syntax-last-comma", "closer", string(closer)))
		}
	}
}

func (v value) skipKey() (value, *Error) {
	if v.first() != '"' {
		return v, v.unexpected("syntax-key")
	}
	v, err := v.skipString()
	if err == nil && v.first() != ':' {
		err = v.unexpected("syntax-colon")
	}
	return v.next(), err
}

func (v value) skipString() (value, *Error) {
	for i := v.at + 1; i < len(v.text); i++ {
		switch c := v.text[i]; {
		case c == '"':
			return v.afterSpace(i + 1), nil
		case c < ' ':
			return v, v.blame(refuse("syntax-string"))
		case c == '\\':
			_, size := unescape(v.text[i:])
			if size == 0 {
				return v, v.afterSpace(i).blame(refuse("syntax-escape"))
			}
			i += size - 1
		}
	}
	return v, v.blame(refuse("syntax-string"))
}

// unescape reads the escape at the start of text. A size of 0 means that it is none.
func unescape(text string) (r rune, size int) {
	if len(text) >= 2 {
		if i := strings.IndexByte(`"\/bfnrt`, text[1]); i >= 0 {
			return rune("\"\\/\b\f\n\r\t"[i]), 2
		}
	}
	r, ok := codeUnit(text)
	if !ok {
		return 0, 0
	}
	if low, ok := codeUnit(text[6:]); ok && utf16.DecodeRune(r, low) != utf8.RuneError {
		return utf16.DecodeRune(r, low), 12
	}
	return r, 6
}

func codeUnit(text string) (rune, bool) {
	if len(text) < 6 || text[:2] != `\u` {
		return 0, false
	}
	unit, err := strconv.ParseUint(text[2:6], 16, 16)
	return rune(unit), err == nil
}

// isNumber follows JSON's grammar, which is narrower than strconv's.
func isNumber(word string) bool {
	word = strings.TrimPrefix(word, "-")
	if e := strings.IndexAny(word, "eE"); e >= 0 {
		exponent := word[e+1:]
		if exponent != "" && (exponent[0] == '+' || exponent[0] == '-') {
			exponent = exponent[1:]
		}
		if !isDigits(exponent) {
			return false
		}
		word = word[:e]
	}
	whole, fraction, dotted := strings.Cut(word, ".")
	return isDigits(whole) && (whole == "0" || whole[0] != '0') && (!dotted || isDigits(fraction))
}

func isDigits(text string) bool {
	for i := range len(text) {
		if text[i] < '0' || text[i] > '9' {
			return false
		}
	}
	return text != ""
}

func (v value) unexpected(code string, args ...string) *Error {
	if v.at >= len(v.text) {
		return v.blame(refuse("syntax-end"))
	}
	return v.blame(refuse(code, append(args, "found", v.excerpt())...))
}
