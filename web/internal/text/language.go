package text

import "strings"

// Language is a language that the page speaks.
type Language struct {
	Code string // the name of its directory in web/locales
	Name string // in itself
}

// Languages lists them; the first is the default. To add one, add a line here and translate the
// files of web/locales/en into a directory beside it.
var Languages = []Language{
	{"en", "English"},
	{"ko", "한국어"},
}

// Match returns the code of the first language we speak among tags such as "ko-KR", or the default.
func Match(preferred ...string) string {
	for _, tag := range preferred {
		base, _, _ := strings.Cut(tag, "-")
		for _, l := range Languages {
			if strings.EqualFold(base, l.Code) {
				return l.Code
			}
		}
	}
	return Languages[0].Code
}
