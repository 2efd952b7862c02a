package scenario

import (
	"strconv"
	"strings"
	"unicode"
)

// Error says where a scenario, an action or a link is wrong, and why.
// Every error that this package returns is an *Error.
type Error struct {
	Path         string            // such as groups[0].config; empty for the whole input
	Line, Column int               // counted from 1, in characters; 0 when there is no text to point at
	Code         string            // the cause; a message catalogue has its sentence under "error." + Code
	Args         map[string]string // values for that sentence's {placeholders}

	key string // the entry under Path that Line and Column should point at
}

// Error gives the place and the cause in English.
func (e *Error) Error() string {
	place := printable(e.Path)
	if e.Line > 0 {
		position := "line " + strconv.Itoa(e.Line) + ", column " + strconv.Itoa(e.Column)
		if place == "" {
			return position + ": " + e.Cause()
		}
		place += " (" + position + ")"
	}
	if place == "" {
		return e.Cause()
	}
	return place + ": " + e.Cause()
}

// Cause gives the cause in English, without the place.
func (e *Error) Cause() string {
	var text strings.Builder
	rest := english[e.Code]
	for rest != "" {
		literal, after, _ := strings.Cut(rest, "{")
		var name string
		name, rest, _ = strings.Cut(after, "}")
		text.WriteString(literal + e.Args[name])
	}
	return text.String()
}

// refuse makes an Error from a code and pairs of argument names and values.
func refuse(code string, args ...string) *Error {
	e := &Error{Code: code, Args: make(map[string]string, len(args)/2)}
	for i := 0; i < len(args); i += 2 {
		e.Args[args[i]] = printable(args[i+1])
	}
	return e
}

// in puts the error under a field or an index such as "[3]". No error stays no error.
func (e *Error) in(step string) *Error {
	if e == nil {
		return nil
	}
	if e.Path != "" && e.Path[0] != '[' && step != "" {
		step += "."
	}
	e.Path = step + e.Path
	return e
}

// item puts the error under one item of a list.
func (e *Error) item(list string, index int) *Error {
	if e == nil {
		return nil
	}
	return e.in(list + "[" + itoa(index) + "]")
}

// about points the error at one key of the object at its path.
func (e *Error) about(key string) *Error {
	if e != nil {
		e.key = key
	}
	return e
}

// orNil keeps a nil *Error from becoming a non-nil error.
func (e *Error) orNil() error {
	if e == nil {
		return nil
	}
	return e
}

// printable shortens a user's text and disarms its control characters, so that a message can quote it.
func printable(text string) string {
	const mostCharacters = 300
	var out []rune
	for _, r := range text {
		if len(out) == mostCharacters {
			return string(out) + "…"
		}
		if unicode.IsControl(r) {
			r = unicode.ReplacementChar
		}
		out = append(out, r)
	}
	return string(out)
}

func itoa[N ~int | ~int64](n N) string { return strconv.FormatInt(int64(n), 10) }
