package cli

import (
	"flag"
	"fmt"
	"slices"
	"strings"

	"regroup/web/locales"
)

// languageFlag defines --lang, the language of something that a command writes.
func languageFlag(flags *flag.FlagSet, of string) *string {
	return flags.String("lang", locales.Codes()[0], "the language of "+of+": "+strings.Join(locales.Codes(), " or "))
}

func checkLanguage(code string) error {
	if !slices.Contains(locales.Codes(), code) {
		return fmt.Errorf("--lang: %q is not one of %s", code, strings.Join(locales.Codes(), ", "))
	}
	return nil
}
