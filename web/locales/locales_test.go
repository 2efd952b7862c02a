package locales

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"regroup/web/internal/text"
)

func mustMerge(t *testing.T, lang string) map[string]string {
	t.Helper()
	messages, err := merge(lang)
	if err != nil {
		t.Fatal(err)
	}
	return messages
}

func TestEveryLanguageHasEveryMessage(t *testing.T) {
	english := mustMerge(t, Codes()[0])
	for _, lang := range Codes()[1:] {
		other := mustMerge(t, lang)
		for key, template := range english {
			translated, ok := other[key]
			want, got := text.Placeholders(template), text.Placeholders(translated)
			if !ok || translated == "" && template != "" {
				t.Errorf("%s lacks %q", lang, key)
			} else if !slices.Equal(got, want) {
				t.Errorf("%s: %q has placeholders %v, and English has %v", lang, key, got, want)
			}
		}
		for key := range other {
			if _, ok := english[key]; !ok {
				t.Errorf("%s has %q, which English lacks", lang, key)
			}
		}
	}
}

func TestEveryDirectoryIsALanguage(t *testing.T) {
	entries, err := files.ReadDir(".")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if !slices.Contains(Codes(), entry.Name()) {
			t.Errorf("%s is not in text.Languages", entry.Name())
		}
	}
}

// keyUse matches T("key") and T("prefix." + rest).
var keyUse = regexp.MustCompile(`\b[Tt]\("([^"]+)"\s*(\+)?`)

func TestEveryKeyInTheCodeIsDefined(t *testing.T) {
	english := mustMerge(t, Codes()[0])
	defined := func(key string, isPrefix bool) bool {
		for k := range english {
			if k == key || isPrefix && strings.HasPrefix(k, key) {
				return true
			}
		}
		return false
	}
	uses := 0
	err := filepath.WalkDir("../..", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		source, err := os.ReadFile(name)
		for _, use := range keyUse.FindAllStringSubmatch(string(source), -1) {
			uses++
			if !defined(use[1], use[2] != "") {
				t.Errorf("%s uses %q, which is not defined", name, use[1])
			}
		}
		return err
	})
	if err != nil || uses == 0 {
		t.Fatalf("found %d uses; error %v", uses, err)
	}
}
