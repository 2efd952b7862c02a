package ui

import (
	"os"
	"strings"
	"testing"
)

// testdata/v1.storage stands for what version 1 left in people's browsers. Never rewrite it.
func TestWhatVersion1StoredIsRead(t *testing.T) {
	data, err := os.ReadFile("testdata/v1.storage")
	if err != nil {
		t.Fatal(err)
	}
	u := newUser(t)
	for line := range strings.Lines(string(data)) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		u.browser.Store(key, value)
	}
	u.root = New(u.browser)
	u.render()
	if u.browser.Language != "ko" || u.browser.Theme != "dark" {
		t.Errorf("the page is in %q and %q", u.browser.Language, u.browser.Theme)
	}
	u.root.setLanguage("en")
	u.click("tab-lessons")
	u.expect("lesson-progress", "2 of ")
	u.click("lesson-resume")
	u.arrive(2)
	u.expect("lesson-place", "Lesson 3")
}
