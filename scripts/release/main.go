// Command release writes what a release consists of: binaries with the site
// inside, the site's archive, the one-file page, notices and checksums.
// Run it from the root of the checkout.
package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"regroup/scripts/site"
)

const allTargets = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"

var versionForm = regexp.MustCompile(`^[0-9A-Za-z][0-9A-Za-z.+-]*$`)

func main() {
	log.SetFlags(0)
	version := flag.String("version", "", "the release's name, such as v1.0.0")
	out := flag.String("out", "release", "the folder to write")
	targets := flag.String("targets", allTargets, "systems to build for")
	flag.Parse()
	if !versionForm.MatchString(*version) {
		log.Fatal("-version is needed, in a form like v1.0.0")
	}
	files, err := release(context.Background(), *version, strings.Split(*targets, ","))
	if err == nil {
		err = write(files, *out)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(files["SHA256SUMS"]))
}

func write(files site.Files, dir string) error {
	err := files.Write(dir)
	for name := range files {
		if err == nil && (strings.Contains(name, "-linux-") || strings.Contains(name, "-darwin-")) {
			err = os.Chmod(filepath.Join(dir, name), 0o755)
		}
	}
	return err
}

func release(ctx context.Context, version string, targets []string) (site.Files, error) {
	options := site.Options{Source: os.DirFS("."), Progress: os.Stderr}
	pages, err := site.Build(ctx, options)
	if err != nil {
		return nil, err
	}
	files := site.Files{site.OneFile: pages[site.OneFile]}
	if files["regroup-"+version+"-site.zip"], err = pages.Zip(); err != nil {
		return nil, err
	}
	native, err := site.Notices(ctx, ".", nil, ".")
	if err != nil {
		return nil, err
	}
	files["THIRD-PARTY-NOTICES.txt"] = fmt.Appendf(nil, "IN THE SITE\n\n%s\n\nIN THE COMMAND\n%s", pages["notices.txt"], native)

	scratch, err := os.MkdirTemp("", "regroup-release-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	overlay, err := writeOverlay(ctx, options, scratch)
	if err != nil {
		return nil, err
	}
	for _, target := range targets {
		log.Println("Building for", target)
		name, binary, err := crossCompile(ctx, version, target, overlay)
		if err != nil {
			return nil, err
		}
		files[name] = binary
	}
	files["SHA256SUMS"] = checksums(files)
	return files, nil
}

// writeOverlay makes go build see the compiled wasm among the sources that
// serve.go embeds, and no test data, without touching the checkout.
func writeOverlay(ctx context.Context, options site.Options, scratch string) (string, error) {
	compiled, err := site.Compile(ctx, options)
	if err != nil {
		return "", err
	}
	archive, overlay := filepath.Join(scratch, "compiled.zip"), filepath.Join(scratch, "overlay.json")
	replace := map[string]string{site.CompiledFile: archive}
	err = fs.WalkDir(options.Source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.Contains(name, "/testdata/") {
			replace[name] = ""
		}
		return err
	})
	if err != nil {
		return "", err
	}
	text, err := json.Marshal(map[string]any{"Replace": replace})
	return overlay, errors.Join(err, os.WriteFile(archive, compiled, 0o600), os.WriteFile(overlay, text, 0o600))
}

func crossCompile(ctx context.Context, version, target, overlay string) (name string, binary []byte, err error) {
	system, architecture, _ := strings.Cut(target, "/")
	name = fmt.Sprintf("regroup-%s-%s-%s", version, system, architecture)
	if system == "windows" {
		name += ".exe"
	}
	path := filepath.Join(filepath.Dir(overlay), name)
	env := []string{"GOOS=" + system, "GOARCH=" + architecture, "CGO_ENABLED=0"}
	_, err = site.Go(ctx, ".", env, "build", "-trimpath", "-buildvcs=false", "-overlay", overlay,
		"-ldflags=-s -w -X regroup/scripts/cli.version="+version, "-o", path, ".")
	if err != nil {
		return "", nil, err
	}
	binary, err = os.ReadFile(path)
	return name, binary, err
}

func checksums(files site.Files) (list []byte) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		list = fmt.Appendf(list, "%x  %s\n", sha256.Sum256(files[name]), name)
	}
	return list
}
