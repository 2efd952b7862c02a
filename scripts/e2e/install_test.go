package e2e

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"regroup/scripts/e2e/drive"
)

func command(t *testing.T, dir string, env []string, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), env...)
	return cmd
}

func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return string(out)
}

// tryProgram builds and serves with a regroup that is far from any checkout.
func tryProgram(t *testing.T, program string, env []string) {
	dir := t.TempDir()
	output(t, command(t, dir, env, program, "build"))
	for name, want := range builtSite(t) {
		if got, err := os.ReadFile(filepath.Join(dir, "dist", name)); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is not as the checkout builds it (%v)", name, err)
		}
	}

	server := command(t, dir, env, program, "--addr", "127.0.0.1:0")
	stdout, err := server.StdoutPipe()
	if err != nil || server.Start() != nil {
		t.Fatal("cannot start it:", err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // The test's context has ended it.
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	tab := newTab(t, drive.Options{})
	tab.Go(regexp.MustCompile(`http://\S+`).FindString(line))
	tab.Ready()
}

func TestInstalledProgramOutlivesItsClone(t *testing.T) {
	skipIfShort(t)
	clone, bin := filepath.Join(t.TempDir(), "my clone"), t.TempDir()
	if err := os.CopyFS(clone, withoutDotFiles{os.DirFS(checkout)}); err != nil {
		t.Fatal(err)
	}
	output(t, command(t, clone, []string{"GOBIN=" + bin}, "go", "install", "-trimpath", "."))
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}
	// An empty cache makes it compile the wasm again, which shows that to be reproducible.
	goCache := strings.TrimSpace(output(t, command(t, bin, nil, "go", "env", "GOCACHE")))
	tryProgram(t, filepath.Join(bin, "regroup"), []string{"XDG_CACHE_HOME=" + t.TempDir(), "GOCACHE=" + goCache})
}

type withoutDotFiles struct{ fs.FS }

func (w withoutDotFiles) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(w.FS, name)
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return e.Name()[0] == '.' }), err
}

func TestReleaseNeedsNoGo(t *testing.T) {
	skipIfShort(t)
	out := t.TempDir()
	output(t, command(t, checkout, nil, "go", "run", "./scripts/release", "-version", "v9.9.9", "-out", out, "-targets", runtime.GOOS+"/"+runtime.GOARCH))
	binary := fmt.Sprintf("regroup-v9.9.9-%s-%s", runtime.GOOS, runtime.GOARCH)
	files := map[string][]byte{}
	for _, name := range []string{"SHA256SUMS", binary, "regroup.html", "regroup-v9.9.9-site.zip", "THIRD-PARTY-NOTICES.txt"} {
		var err error
		if files[name], err = os.ReadFile(filepath.Join(out, name)); err != nil {
			t.Fatal(err)
		}
		if line := fmt.Appendf(nil, "%x  %s\n", sha256.Sum256(files[name]), name); name != "SHA256SUMS" && !bytes.Contains(files["SHA256SUMS"], line) {
			t.Errorf("no checksum of %s", name)
		}
	}
	for _, credit := range []string{"The Go Authors", "github.com/vugu/vugu", "github.com/hack-pad/safejs", "github.com/yuin/goldmark"} {
		if !bytes.Contains(files["THIRD-PARTY-NOTICES.txt"], []byte(credit)) {
			t.Errorf("no notice for %s", credit)
		}
	}

	program, bare := filepath.Join(out, binary), []string{"PATH=", "XDG_CACHE_HOME=" + t.TempDir()}
	if version := output(t, command(t, out, bare, program, "--version")); version != "regroup v9.9.9\n" {
		t.Errorf("--version printed %q", version)
	}
	tryProgram(t, program, bare)
}
