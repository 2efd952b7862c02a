package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"unicode"

	"regroup/scripts/e2e/drive"
	"regroup/web/app"
)

func awaitStep(tab *drive.Tab, step int) {
	tab.Wait(fmt.Sprintf(`document.querySelector('#lesson.arrived[data-step="%d"] #lesson-text')`, step))
}

func TestEveryLessonPlaysToItsEnd(t *testing.T) {
	lessons, err := app.Lessons(os.DirFS(checkout))
	if err != nil {
		t.Fatal(err)
	}
	for language, praise := range map[string]string{"en": "You were right", "ko": "정답입니다"} {
		tab := open(t, "", drive.Options{Language: language, Width: 1280, Height: 800})
		tab.Click("#tab-lessons")
		tab.Click("#lesson-resume")
		for _, l := range lessons {
			tab.WaitText("#lesson-title", l.Title[language])
			for i, step := range l.Steps {
				// The second press of Next skips the playing in between.
				tab.Eval(`document.querySelector("#lesson.moving #lesson-next.skip")?.click()`, nil)
				awaitStep(tab, i+1)
				card := tab.Text("#lesson-body")
				korean := strings.ContainsFunc(card, func(r rune) bool { return unicode.Is(unicode.Hangul, r) })
				if strings.ContainsAny(card, "{}*`") || korean != (language == "ko") {
					t.Errorf("%s, step %d in %s reads %s", l.ID, i+1, language, card)
				}
				if i > 0 && l.Steps[i-1].Question != nil && !strings.Contains(card, praise) {
					t.Errorf("%s, step %d in %s: no verdict in %s", l.ID, i+1, language, card)
				}
				for n, answer := range step.Answers {
					if answer.Right {
						tab.Click(fmt.Sprintf("#lesson-answer-%d", n+1))
					}
				}
				tab.Click("#lesson-next")
				tab.Wait(fmt.Sprintf(`!document.querySelector('#lesson.arrived[data-step="%d"]')`, i+1))
			}
			awaitStep(tab, len(l.Steps)+1)
			tab.Click("#lesson-next")
		}
		tab.Reload()
		tab.Ready()
		tab.Click("#tab-lessons")
		if done := tab.Number(`document.querySelectorAll(".mark.done").length`); int(done) != len(lessons) {
			t.Errorf("%v lessons are marked as finished", done)
		}
	}
}

func TestALessonByKeyboard(t *testing.T) {
	tab := open(t, "#lesson=standby", drive.Options{})
	awaitStep(tab, 1)
	tab.Press("ArrowRight")
	awaitStep(tab, 2) // by playing
	tab.Press("1")
	tab.Wait(`document.querySelector("#lesson-answer-1[aria-pressed=true]")`)
	tab.Press("ArrowLeft")
	awaitStep(tab, 1)
	tab.Click("#lesson-term-partition")
	tab.WaitText("#definition", "One ordered log")
	tab.Press("Escape")
	tab.Wait(`document.activeElement.id == "lesson-term-partition"`)
}

func TestALessonFile(t *testing.T) {
	content, err := os.ReadFile(checkout + "/web/internal/lesson/testdata/v1/everything.json")
	if err != nil {
		t.Fatal(err)
	}
	tab := open(t, "", drive.Options{Language: "ko"})
	tab.Click("#tab-lessons")
	tab.Drop(400, 300, tempFile(t, "broken.json", []byte(strings.Replace(string(content), `"times": 2`, `"times": 9`, 1))))
	tab.WaitText("#lesson-refusal", "3단계, until")
	tab.Press("Escape")
	tab.Drop(400, 300, tempFile(t, "mine.json", content))
	awaitStep(tab, 1)
	tab.WaitText("#lesson-title", "세션 타임아웃 두 가지")
}

// lessonTour shows each sort of card, on each layout.
func lessonTour(tab *drive.Tab, inspect func(where string)) {
	tab.Click("#tab-lessons")
	for _, id := range []string{"keys", "sticky-assignors"} {
		tab.Click("#lesson-open-" + id)
		awaitStep(tab, 1)
		inspect(id)
		tab.Click("#lesson-next")
		awaitStep(tab, 2)
		inspect(id + ", step 2")
		tab.Click("#lesson-index")
	}
	tab.Click("#lesson-glossary")
	inspect("glossary")
	tab.Press("Escape")
}
