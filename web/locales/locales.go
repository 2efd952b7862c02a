// Package locales embeds the message files for native programs: tests, the command line and the
// site builder. The wasm does not link it, and loads the same files as data. It is no API.
//
// A language is a directory of flat JSON objects, one for each area of the product.
package locales

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"

	"regroup/web/internal/text"
)

//go:embed */*.json
var files embed.FS

// Codes lists the languages, the default first.
func Codes() []string {
	var codes []string
	for _, l := range text.Languages {
		codes = append(codes, l.Code)
	}
	return codes
}

// Catalog returns a language's messages. The files are fixed at build time and tested, so it
// panics only for a code that is not among Codes.
func Catalog(lang string) *text.Catalog {
	messages, err := merge(lang)
	if err != nil {
		panic(err)
	}
	data, _ := json.Marshal(messages) // A map of strings cannot fail.
	catalog, err := text.Load(lang, data)
	if err != nil {
		panic(err)
	}
	return catalog
}

func merge(lang string) (map[string]string, error) {
	entries, err := fs.ReadDir(files, lang)
	if err != nil {
		return nil, fmt.Errorf("no messages in language %q: %w", lang, err)
	}
	all := map[string]string{}
	for _, entry := range entries {
		name := path.Join(lang, entry.Name())
		data, err := files.ReadFile(name)
		if err != nil {
			return nil, err
		}
		var area map[string]string
		if err := json.Unmarshal(data, &area); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for key, template := range area {
			if _, taken := all[key]; taken {
				return nil, fmt.Errorf("%s: %q is also defined in another file", name, key)
			}
			all[key] = template
		}
	}
	return all, nil
}
