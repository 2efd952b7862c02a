package text

import "regroup/core/scenario"

// Explain words a refusal, with its place.
func (c *Catalog) Explain(bad *scenario.Error) string {
	cause := bad.Cause()
	if key := "error." + bad.Code; c.Has(key) {
		var args []any
		for name, value := range bad.Args {
			args = append(args, name, value)
		}
		cause = c.T(key, args...)
	}
	place := []any{"path", bad.Path, "line", bad.Line, "column", bad.Column, "cause", cause}
	switch {
	case bad.Path != "" && bad.Line > 0:
		return c.T("error.place-line", place...)
	case bad.Path != "":
		return c.T("error.place", place...)
	case bad.Line > 0:
		return c.T("error.line", place...)
	}
	return cause
}
