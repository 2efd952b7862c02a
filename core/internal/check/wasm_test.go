package check

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// TestSameDigestInWasm compiles itself for js/wasm, where it only prints the digests.
func TestSameDigestInWasm(t *testing.T) {
	var digests strings.Builder
	for seed := range uint64(100) {
		s := Generate(seed)
		run := reopen(s)
		run.Advance(s.Duration, 0)
		fmt.Fprintln(&digests, "seed", seed, run.Report().Digest)
	}
	if runtime.GOARCH == "wasm" {
		fmt.Print(digests.String())
		return
	}
	if _, err := exec.LookPath("node"); err != nil && os.Getenv("CI") == "" {
		t.Skip("install Node.js to compare with wasm")
	}
	binary := filepath.Join(t.TempDir(), "check.wasm")
	compile := exec.CommandContext(t.Context(), "go", "test", "-c", "-o", binary, ".")
	compile.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	output(t, compile)
	root := strings.TrimSpace(output(t, exec.CommandContext(t.Context(), "go", "env", "GOROOT")))
	node := exec.CommandContext(t.Context(), "node", "--stack-size=8192",
		filepath.Join(root, "lib/wasm/wasm_exec_node.js"), binary, "-test.run", t.Name())
	node.Env = []string{"PATH=" + os.Getenv("PATH")} // the loader has little room for an environment
	if got := strings.TrimSuffix(output(t, node), "PASS\n"); got != digests.String() {
		t.Errorf("wasm differs from %s:%s", runtime.GOARCH, difference(got, digests.String()))
	}
}

func output(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	var problems strings.Builder
	command.Stderr = &problems
	text, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", command, err, text, &problems)
	}
	return string(text)
}
