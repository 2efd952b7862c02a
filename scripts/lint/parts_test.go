package lint

import (
	"os"
	"regexp"
	"slices"
	"testing"

	"regroup/core/assign"
	"regroup/core/scenario"
	"regroup/web/locales"
)

// These tests name what a new assignor or action still lacks, where no compiler can.

func source(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(checkout + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func mentions(t *testing.T, file, word string) {
	t.Helper()
	if !regexp.MustCompile(regexp.QuoteMeta(word) + `(\W|$)`).MatchString(source(t, file)) {
		t.Errorf("%s lacks %s", file, word)
	}
}

var english = locales.Catalog("en")

func hasMessages(t *testing.T, keys ...string) {
	t.Helper()
	for _, key := range keys {
		if !english.Has(key) {
			t.Errorf("web/locales/en lacks %q", key)
		}
	}
}

func TestEveryAssignorIsWhole(t *testing.T) {
	for _, name := range assign.Names() {
		hasMessages(t, "assignors.kind."+name, "assignors.about."+name)
		mentions(t, "docs/assignors.md", "`"+name+"`")
	}
}

func TestEveryActionIsWhole(t *testing.T) {
	declared := source(t, "core/scenario/verbs.go")
	for _, verb := range scenario.Verbs() {
		name := string(verb)
		constant := regexp.MustCompile(`(\w+) +Verb = "` + name + `"`).FindStringSubmatch(declared)
		if constant == nil {
			t.Fatalf("core/scenario/verbs.go lacks a constant for %q", name)
		}
		mentions(t, "core/internal/world/action.go", "scenario."+constant[1])
		hasMessages(t, "narrate.action."+name, "stage.action."+name)
		if !slices.Contains(verb.Keys(), "config") { // the settings make those
			hasMessages(t, "verb."+name, "verb."+name+".about")
		}
	}
}
