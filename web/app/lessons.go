package app

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// CheckLesson reports why a file cannot be bundled as a lesson.
func CheckLesson(content []byte) error {
	var lesson map[string]json.RawMessage
	err := json.Unmarshal(content, &lesson)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: %w", 1+bytes.Count(content[:syntax.Offset], []byte("\n")), err)
	}
	if len(lesson) == 0 {
		return errors.New("a lesson is a JSON object with its steps")
	}
	return nil
}
