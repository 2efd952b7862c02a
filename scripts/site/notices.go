package site

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Notices returns the licences of Go and of the modules linked into packages of
// the module in dir, when they are built with env.
func Notices(ctx context.Context, dir string, env []string, packages ...string) ([]byte, error) {
	const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}"
	listed, err := Go(ctx, dir, env, append([]string{"list", "-deps", "-f", format}, packages...)...)
	if err != nil {
		return nil, err
	}
	goRoot, err := Go(ctx, dir, nil, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	notices := notice("The Go runtime and standard library", licence(goRoot, "https://go.dev/LICENSE"))
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq(listed, "\n"))) {
		if module, folder, ok := strings.Cut(line, "\t"); ok {
			notices = append(notices, notice(module, licence(folder, "the module's source"))...)
		}
	}
	return notices, nil
}

// licence falls back on a pointer, as some systems package Go without the file.
func licence(folder, elsewhere string) (text []byte) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		name := strings.ToUpper(entry.Name())
		if strings.HasPrefix(name, "LICENSE") || strings.HasPrefix(name, "NOTICE") {
			content, _ := os.ReadFile(filepath.Join(folder, entry.Name()))
			text = append(text, content...)
		}
	}
	if len(text) == 0 {
		return []byte("For its licence, see " + elsewhere + ".\n")
	}
	return text
}

func notice(name string, text []byte) []byte {
	return fmt.Appendf(nil, "\n%s\n%s\n\n%s", strings.Repeat("-", 72), name, text)
}
