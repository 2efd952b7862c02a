package ui

import (
	"slices"

	"regroup/web/internal/browser"
	"regroup/web/internal/lesson"
)

// drop opens a lesson file, once its trial has passed.
func (p *course) drop(files []browser.File) {
	if len(files) == 0 {
		return
	}
	file := files[0]
	l, err := lesson.Parse(file.Content)
	if file.Err != nil {
		err = file.Err
	}
	if p.opening = nil; err != nil {
		p.refuse(file.Name, err)
		return
	}
	p.opening = lesson.NewTrial(l)
	p.prove(p.opening, file.Name)
}

func (p *course) prove(trial *lesson.Trial, name string) {
	if p.opening != trial {
		return
	}
	done, err := trial.Work(trialSlice)
	if !done {
		p.root.browser.After(0, func() { p.prove(trial, name) })
		return
	}
	if p.opening = nil; err != nil {
		p.refuse(name, err)
		return
	}
	p.lessons = append(slices.DeleteFunc(p.lessons, func(l *lesson.Lesson) bool { return l.ID == trial.ID }), trial.Lesson)
	lesson.Sort(p.lessons)
	p.begin(trial, 0)
}

// refuse shows an error until it is dismissed, since an author needs time to act on it.
func (p *course) refuse(name string, err error) {
	c := p.root
	c.openDialog(&dialog{title: "lesson.error.title", opener: "lesson-file", body: func() node {
		return c.errorBox("lesson-refusal", lessonFileError(c, name, err))
	}})
}

func lessonFileError(c *Root, name string, err error) error {
	return &problem{"page.error.file", []any{"name", name, "cause", c.explain(err)}}
}
