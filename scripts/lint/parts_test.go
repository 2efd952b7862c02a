package lint

import (
	"os"
	"regexp"
	"slices"
	"strings"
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
	var choices []string
	for _, setting := range scenario.Settings() {
		if setting.Key == "partition.assignment.strategy" || setting.Key == "group.remote.assignor" {
			choices = append(choices, setting.Choices...)
		}
	}
	for _, name := range assign.Names() {
		if !slices.Contains(choices, strings.TrimPrefix(name, "server-")) {
			t.Errorf("no setting in core/scenario/settings.go has the choice %q", name)
		}
		hasMessages(t, "assignors.kind."+name, "assignors.about."+name)
		mentions(t, "docs/assignors.md", "`"+name+"`")
	}
	for _, name := range choices {
		if !slices.Contains(assign.Names(), name) {
			t.Errorf("core/assign lacks %q, which a scenario may choose", name)
		}
	}
}

func TestEveryActionIsWhole(t *testing.T) {
	verbs := regexp.MustCompile(`(\w+) +Verb = "(.+)"`).FindAllStringSubmatch(source(t, "core/scenario/action.go"), -1)
	if len(verbs) == 0 {
		t.Fatal("found no verbs")
	}
	for _, verb := range verbs {
		constant, name := verb[1], verb[2]
		mentions(t, "core/scenario/verbs.go", "{"+constant)
		mentions(t, "core/internal/world/action.go", "scenario."+constant)
		mentions(t, "core/internal/check/generate_actions.go", "scenario."+constant)
		hasMessages(t, "narrate.action."+name, "stage.action."+name)
		if do := scenario.Verb(name); do != scenario.SetConfig && do != scenario.SetProducer { // the settings make those
			mentions(t, "web/internal/ui/actions.go", "{scenario."+constant)
			hasMessages(t, "verb."+name, "verb."+name+".about")
		}
	}
}
