package cli

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"regroup/core/scenario"
)

const fixture = "../../core/scenario/testdata/v1/crash.json"

// outcome is what a user sees of one invocation.
type outcome struct {
	status         int
	stdout, stderr string
}

func pipe(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	status := Main(t.Context(), Env{Stdin: strings.NewReader(stdin), Stdout: &stdout, Stderr: &stderr}, args)
	return outcome{status, stdout.String(), stderr.String()}
}

func fileText(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestPartitionAnswersEachLine(t *testing.T) {
	const vectors = `{"key":"","partitions":1000,"want":681}
{"key":"TT0124","partitions":15}
{"key":"TT0124","partitions":15,"hash":"fnv1a"}`
	if got := pipe(t, vectors, "partition", "-"); got != (outcome{stdout: "681\n10\n2\n"}) {
		t.Errorf("got %+v", got)
	}
}

func TestLinesInAnyEncoding(t *testing.T) {
	const line = `{"key": "TT0124", "partitions": 15, "hash": "crc32"}`
	inUTF16 := "\xff\xfe" + strings.Join(strings.Split(line+"\r\n", ""), "\x00") + "\x00"
	for _, input := range []string{line, "\uFEFF" + line + "\r\n\r\n", inUTF16} {
		if got := pipe(t, input, "partition", "-"); got != (outcome{stdout: "9\n"}) {
			t.Errorf("%q: got %+v", input, got)
		}
	}
}

func TestAssignUnderTheConsumerProtocol(t *testing.T) {
	const group = `"topics": {"t": 3}, "members": [{"id": "b", "instanceId": "z", "topics": ["t"]}, {"id": "a\u009b", "topics": ["t"]}]}`
	got := pipe(t, `{"assignor": "range", "protocol": "consumer", `+group, "assign", "-")
	if got.status != 0 || got != pipe(t, `{"assignor": "server-range", `+group, "assign", "-") || !strings.Contains(got.stdout, `a\u009b`) {
		t.Errorf("got %+v", got)
	}
}

func TestBadInputNamesThePlaceAndTheCause(t *testing.T) {
	const good = `{"key": "a", "partitions": 1}` + "\n\n"
	for _, c := range []struct{ args, stdin, want string }{
		{"partition", "", "needs a FILE"},
		{"partition a b", "", `unexpected argument "b"`},
		{"partition nowhere\x1b", "", `nowhere\x1b: `},
		{"partition .", "", ".: "},
		{"partition -", good + `{"key": "a", "partitions": "3"}`, "standard input: line 3: partitions: expected a whole number but found string"},
		{"partition -", good + `{"key": "a", "partitions": 0}`, "line 3: "},
		{"partition -", `{"key": "a", "partition": 1}`, `line 1: unknown key "partition"`},
		{"partition -", `{"key": null, "partitions": 1}`, `"key" is missing or null`},
		{"partition -", `{"key": "a"}`, `"partitions" is missing`},
		{"partition -", `{"key" "a"}`, "not valid JSON at column 8"},
		{"partition -", "{\n}", "one line"},
		{"partition -", "{} {}", "more text after"},
		{"partition -", "[]", "line 1: expected an object but found array"},
		{"partition -", "{\"key\": \"\xe9\", \"partitions\": 1}", "not UTF-8"},
		{"assign -", `{"assignor": "best", "topics": {}, "members": []}`, `line 1: assignor: "best" is not one of range`},
		{"assign -", `{"assignor": "sticky", "protocol": "consumer", "topics": {}, "members": []}`, `no assignor "sticky"`},
		{"assign -", `{"assignor": "range", "members": []}`, `"topics" is missing`},
		{"link -", `{"version": 1, "titel\u001b": ""}`, `standard input: line 1, column 16: unknown key`},
		{"link -", strings.Repeat(" ", 3<<20), "limit of 1 MB"},
		{"link https://example.com/#s=1.eNo", "", "cut off"},
		{"link - --base http://a\x1b", "", "--base"},
	} {
		got := pipe(t, c.stdin, strings.Fields(c.args)...)
		if got.status != 2 || !strings.Contains(got.stderr, c.want) || strings.Contains(got.stderr, "\x1b") {
			t.Errorf("%q with %.60q: got %+v", c.args, c.stdin, got)
		}
	}
}

func TestLinkOpensTheSameScenario(t *testing.T) {
	got := pipe(t, "", "link", fixture, "--base", "https://example.com/play/#old")
	opened, err := scenario.ParseLink(got.stdout)
	want, _ := scenario.Parse([]byte(fileText(t, fixture)))
	if err != nil || !strings.HasPrefix(got.stdout, "https://example.com/play/#s=1.") || !reflect.DeepEqual(opened, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	if again := pipe(t, got.stdout, "link", "--base=https://example.com/play/", "-"); again != got {
		t.Errorf("the link of a link is %+v", again)
	}
}
