package main

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestGeneratedCodeIsCurrent(t *testing.T) {
	checked := 0
	err := filepath.WalkDir("../../..", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		want, err := generate(dir)
		for name, code := range want {
			checked++
			got, _ := os.ReadFile(filepath.Join(dir, name))
			if !bytes.Equal(got, code) {
				t.Errorf("%s is out of date; run go generate ./web/...", filepath.Join(dir, name))
			}
		}
		for _, name := range withSuffix(dir, generatedSuffix) {
			if err == nil && want[name] == nil {
				t.Errorf("%s has no template", filepath.Join(dir, name))
			}
		}
		return err
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d files: %v", checked, err)
	}
}
