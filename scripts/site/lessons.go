package site

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"regroup/web/app"
)

const maxLessonBytes = 2 << 20

// ReadLessons reads and checks the *.json files in dir, for Options.Lessons.
func ReadLessons(dir string) (Files, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	lessons := Files{}
	for _, entry := range entries {
		name, extension := entry.Name(), filepath.Ext(entry.Name())
		if !strings.EqualFold(extension, ".json") || strings.HasPrefix(name, ".") {
			continue
		}
		path := filepath.Join(dir, name)
		content, err := readLesson(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		lessons["lessons/"+strings.TrimSuffix(name, extension)+".json"] = content
	}
	if len(lessons) == 0 {
		return nil, fmt.Errorf("%s holds no lessons, which are files named *.json", dir)
	}
	return lessons, nil
}

func readLesson(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxLessonBytes {
		return nil, fmt.Errorf("a lesson is an ordinary file of at most %d MB", maxLessonBytes>>20)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if !utf8.Valid(content) {
		return nil, errors.New("this is not UTF-8 text; save it as UTF-8")
	}
	content = bytes.TrimPrefix(content, []byte("\ufeff"))
	return content, app.CheckLesson(content)
}
