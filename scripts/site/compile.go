package site

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// programs are the wasm mains, by the name of their payload.
var programs = map[string]string{"main": "./wasm"}

// runtimeFile is the part of a compilation that holds Go's and Vugu's scripts,
// which must match the wasm.
const runtimeFile = "runtime.js"

// goSources returns what compiling the programs can depend on.
func goSources(source fs.FS) (Files, error) {
	files := Files{}
	for _, root := range []string{"go.mod", "go.sum", "core", "wasm", "web/app", "web/internal"} {
		err := fs.WalkDir(source, root, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.Name() == "testdata":
				return fs.SkipDir
			case entry.IsDir(), strings.HasSuffix(name, "_test.go"), path.Ext(name) == ".vugu":
				return nil
			}
			files[name], err = fs.ReadFile(source, name)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// compile builds the programs from sources, with the Go on PATH.
func compile(ctx context.Context, sources Files) (Files, error) {
	dir, err := os.MkdirTemp("", "regroup-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	for name, content := range sources {
		if err := writeFile(filepath.Join(dir, name), content); err != nil {
			return nil, err
		}
	}
	compiled := Files{}
	for name, pkg := range programs {
		out := filepath.Join(dir, name+".wasm")
		if _, err := goCommand(ctx, dir, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid=", "-o", out, pkg); err != nil {
			return nil, err
		}
		wasm, err := os.ReadFile(out)
		if err != nil {
			return nil, err
		}
		compiled[name] = compress(wasm)
	}
	compiled[runtimeFile], err = runtimeScripts(ctx, dir)
	return compiled, err
}

var vuguScript = regexp.MustCompile(`(?m)^const jsHelperScript = (".*")\r?$`)

func runtimeScripts(ctx context.Context, dir string) ([]byte, error) {
	goRoot, err := goCommand(ctx, dir, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	goScript, err := os.ReadFile(filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, err
	}
	renderer, err := goCommand(ctx, dir, "list", "-f", "{{.Dir}}", "github.com/vugu/vugu/domrender")
	if err != nil {
		return nil, err
	}
	holder, err := os.ReadFile(filepath.Join(renderer, "renderer-js-script.go"))
	if err != nil {
		return nil, err
	}
	match := vuguScript.FindSubmatch(holder)
	if match == nil {
		return nil, fmt.Errorf("%s: Vugu's script is not where version 0.4.0 keeps it", renderer)
	}
	script, err := strconv.Unquote(string(match[1]))
	return fmt.Appendf(goScript, "\n%s;\n", script), err
}

func goCommand(ctx context.Context, dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOOS=js", "GOARCH=wasm", "GOWORK=off", "GOFLAGS=-mod=readonly")
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("building the playground needs Go on PATH; a release binary does not")
	}
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return strings.TrimSpace(string(out)), nil
}
