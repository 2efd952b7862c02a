package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"regroup/core/scenario"
)

func lessonsCommand(t *testing.T, args, input string) (status int, output string) {
	var out strings.Builder
	env := Env{Stdin: strings.NewReader(input), Stdout: &out, Stderr: &out, Source: os.DirFS("../..")}
	return Main(t.Context(), env, strings.Fields("lessons "+args)), out.String()
}

func TestEveryListedLessonPrintsAScenario(t *testing.T) {
	var list []struct {
		ID    string
		Title struct{ En, Ko string }
	}
	_, output := lessonsCommand(t, "--json", "")
	files, _ := filepath.Glob("../../web/lessons/*.json")
	if err := json.Unmarshal([]byte(output), &list); err != nil || len(list) == 0 || len(list) != len(files) {
		t.Fatalf("%d lessons, error %v", len(list), err)
	}
	for _, l := range list {
		_, output := lessonsCommand(t, l.ID+" --json", "")
		if s, err := scenario.Parse([]byte(output)); err != nil || l.Title.Ko == "" || !strings.HasPrefix(s.Title, l.Title.En) {
			t.Errorf("%v: error %v in %s", l, err, output)
		}
	}
}

func TestLessonsCommand(t *testing.T) {
	file, err := os.ReadFile("../../web/lessons/standby.json")
	if err != nil {
		t.Fatal(err)
	}
	broken := strings.Replace(string(file), "heir == 'c2'", "heir == 'c3'", 1)
	for _, c := range []struct {
		args, input string
		status      int
		says        string
	}{
		{"", "", 0, "ownership              One partition"},
		{"--lang ko", "", 0, "랙 읽는 법"},
		{"standby --variant sticky", "", 0, `"partition.assignment.strategy": "sticky"`},
		{"standby --variant eager", "", 2, "it has range, sticky"},
		{"stand-by", "", 2, `there is no lesson "stand-by"`},
		{"lag keys", "", 2, `unexpected argument "keys"`},
		{"--check -", string(file), 0, "c2 and c3 are idle"},
		{"--check -", broken, 2, "standard input: Step 2, checks[0]"},
		{"--check - --lang ko", broken, 2, "2단계, checks[0]"},
	} {
		if status, output := lessonsCommand(t, c.args, c.input); status != c.status || !strings.Contains(output, c.says) {
			t.Errorf("%s: status %d, output %s", c.args, status, output)
		}
	}
}
