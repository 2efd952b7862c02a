package lesson

import (
	"strings"
	"unicode"

	"regroup/core/scenario"
	"regroup/web/internal/text"
)

// Error says where a lesson is wrong, and why.
type Error struct {
	Step  int // counted from 1; 0 is outside the steps
	Cause *scenario.Error
}

// Error gives only the code: the sentences are in the catalogue. See Explain.
func (e *Error) Error() string { return e.Cause.Path + ": " + e.Cause.Code }

// Explain words the error in a language.
func (e *Error) Explain(c *text.Catalog) string {
	if e.Step == 0 {
		return c.Explain(e.Cause)
	}
	return c.T("lesson.error.step", "n", e.Step, "cause", c.Explain(e.Cause))
}

// refuse notes the file's first mistake, from a code and pairs of argument names and values.
func (n *node) refuse(code string, args ...string) {
	cause := &scenario.Error{Code: code, Args: map[string]string{}}
	for i := 0; i < len(args); i += 2 {
		cause.Args[args[i]] = quotable(args[i+1])
	}
	n.blame(cause)
}

func (n *node) blame(cause *scenario.Error) {
	if n.file.err != nil {
		return
	}
	if cause.Line == 0 {
		cause.Line, cause.Column = n.position()
	}
	cause.Path = quotable(strings.Trim(n.path+"."+cause.Path, "."))
	n.file.err = &Error{n.step, cause}
}

// quotable shortens an author's text and drops its control characters.
func quotable(s string) string {
	const mostCharacters = 400
	runes := []rune(s)
	if len(runes) > mostCharacters {
		runes = append(runes[:mostCharacters], '…')
	}
	for i, r := range runes {
		if unicode.IsControl(r) || r >= '\u202a' && r <= '\u202e' {
			runes[i] = ' '
		}
	}
	return string(runes)
}
