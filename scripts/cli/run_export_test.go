package cli

import (
	"path/filepath"
	"strings"
	"testing"

	"regroup/web/locales"
)

func languageCodes() string { return strings.Join(locales.Codes(), ", ") }

func TestRunWritesExports(t *testing.T) {
	stage := filepath.Join(t.TempDir(), "stage.svg")
	got := pipe(t, "", "run", fixture, "--stage", stage, "--sequence", "-", "--lang", "ko")
	if got.status != 0 || !strings.HasPrefix(got.stdout, "sequenceDiagram\n") || strings.Contains(got.stdout, "Simulated") {
		t.Errorf("%+v", got)
	}
	if picture := fileText(t, stage); !strings.HasPrefix(picture, "<svg") || !strings.Contains(picture, "코디네이터") {
		t.Errorf("the stage begins %.200s", picture)
	}
	for flag, want := range map[string]string{"--lang": "not one of " + languageCodes(), "--theme": "neither light nor dark", "--group": `no group "x"`} {
		if got := pipe(t, "", "run", fixture, "--lag", "-", flag, "x"); got.status != 2 || got.stdout != "" || !strings.Contains(got.stderr, want) {
			t.Errorf("%s x: %+v", flag, got)
		}
	}
}
