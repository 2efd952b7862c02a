package cli

import (
	"flag"
	"net"
	"slices"
	"strings"
	"testing"
)

func TestDispatch(t *testing.T) {
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer busy.Close()
	for _, c := range []struct {
		args   string
		status int
		says   string
	}{
		{"--help", 0, "regroup build [--out dist]"},
		{"--version", 0, "regroup "},
		{"build --help", 0, "--lessons"},
		{"advise --help", 0, "--json       print JSON\n"},
		{"help serve", 0, "--addr"},
		{"bild", 2, `no command "bild"`},
		{"--port 80", 2, "-port; see regroup serve --help"},
		{"build dist", 2, `unexpected argument "dist"`},
		{"build --out=", 2, "--out needs"},
		{"build --lessons nowhere", 2, "--lessons: open nowhere"},
		{"--addr 8080", 2, "not a host and a port"},
		{"serve --addr " + busy.Addr().String(), 2, busy.Addr().String() + " is already in use"},
	} {
		var stdout, stderr strings.Builder
		status := Main(t.Context(), Env{Stdout: &stdout, Stderr: &stderr}, strings.Fields(c.args))
		said, silent := &stdout, &stderr
		if c.status != 0 {
			said, silent = silent, said
		}
		if status != c.status || !strings.Contains(said.String(), c.says) || silent.Len() > 0 {
			t.Errorf("%s: status %d, output %q, errors %q", c.args, status, &stdout, &stderr)
		}
	}
}

func TestFlagsMayStandAnywhere(t *testing.T) {
	flags := flag.NewFlagSet("test", flag.ContinueOnError)
	set := flags.Bool("json", false, "")
	operands, err := parseFlags(flags, strings.Fields("a - --json b -- --c"))
	if err != nil || !*set || !slices.Equal(operands, []string{"a", "-", "b", "--c"}) {
		t.Errorf("operands %q, --json %v, error %v", operands, *set, err)
	}
}
