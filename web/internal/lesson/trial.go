package lesson

import (
	"slices"
	"strconv"
	"strings"

	"regroup/core/scenario"
	"regroup/core/sim"
)

// maxEvents bounds the simulation that one lesson may ask for.
const maxEvents = 10_000_000

// Trial plays a lesson through, a little at a time, to learn where it pauses and what it measures.
type Trial struct {
	*Lesson
	Stops []Stop // one for each step that has been reached
	// Measures alternates names and values, as a catalogue's Fill takes them.
	Measures []any

	runs   []*watchedRun // those on show
	values map[string]value
	begun  bool     // the next step has been set up
	now    sim.Time // of the last stop in these runs, or sim.None
	target sim.Time // of the next, or sim.None while its event is awaited
	events int
}

// Stop is what the run made of a step.
type Stop struct {
	At    sim.Time
	Table [][]any // for each variant on show, a value for each column
}

// NewTrial starts on a lesson.
func NewTrial(l *Lesson) *Trial { return &Trial{Lesson: l, values: map[string]value{}} }

// Prove parses a lesson and tries it to its end. Its error is an *Error.
func Prove(data []byte) (*Trial, error) {
	l, err := Parse(data)
	if err != nil {
		return nil, err
	}
	t := NewTrial(l)
	_, err = t.Work(maxEvents + 1)
	return t, err
}

// Work simulates about so many events, and reports whether the trial is over. It ends in an *Error
// if a step's event never comes, or a check is not borne out.
func (t *Trial) Work(events int) (done bool, err error) {
	for ; events > 0 && len(t.Stops) < len(t.Steps); events-- {
		step := &t.Steps[len(t.Stops)]
		switch t.events++; {
		case t.events > maxEvents:
			step.node.refuse("lesson-heavy", "max", strconv.Itoa(maxEvents/1e6))
		case !t.begun:
			t.begin(step)
		case t.target == sim.None:
			t.await(step)
		case !slices.ContainsFunc(t.runs, func(r *watchedRun) bool { return !r.Advance(t.target, 1) }):
			t.arrive(step)
		}
		if bad := step.node.file.err; bad != nil {
			return true, bad
		}
	}
	if done = len(t.Stops) == len(t.Steps); done {
		t.runs = nil
	}
	return done, nil
}

func (t *Trial) begin(step *Step) {
	if t.begun, t.target = true, sim.None; step.Fresh {
		t.runs, t.now = nil, sim.None
		for _, v := range step.Show {
			t.runs = append(t.runs, watch(v))
		}
	}
	until := step.until.string()
	switch {
	case until == "":
		t.aim(step, max(t.now, 0))
	case until[0] >= '0' && until[0] <= '9':
		t.aim(step, step.until.duration(0))
	default:
		run := t.runs[step.Focus]
		run.expect(run.words(step.until, until), t.now)
	}
}

// await plays the variant in focus until the step's event has come often enough.
func (t *Trial) await(step *Step) {
	run := t.runs[step.Focus]
	ended := len(run.met) < step.times && run.Advance(run.variant.Scenario.Duration, 1)
	if len(run.met) >= step.times {
		t.aim(step, run.met[step.times-1])
		run.expect(nil, 0)
	} else if ended {
		step.until.refuse("lesson-never", "event", step.until.string(), "from", max(t.now, 0).String(), "to", run.Now().String())
	}
}

func (t *Trial) aim(step *Step, at sim.Time) {
	t.target = at + step.after
	end := scenario.MaxDuration
	for _, run := range t.runs {
		end = min(end, run.variant.Scenario.Duration)
	}
	if t.target < t.now || t.target > end {
		step.node.refuse("lesson-time", "at", t.target.String(), "from", max(t.now, 0).String(), "to", end.String())
	}
}

func (t *Trial) arrive(step *Step) {
	t.now, t.begun = t.target, false
	for _, run := range t.runs {
		run.Look(&run.view)
	}
	focus := t.runs[step.Focus]
	for _, measure := range step.measures {
		name, source, each := splitMeasure(measure)
		for _, run := range t.runs {
			if each {
				t.values[run.variant.ID+"."+name] = t.measure(measure, source, run)
			}
		}
		t.values[name] = t.measure(measure, source, focus)
		t.Measures = append(t.Measures, name, t.values[name].forText())
	}
	for _, check := range step.checks {
		t.test(check, focus, true)
	}
	if before := len(t.Stops) - 1; before >= 0 {
		for _, answer := range t.Steps[before].Answers {
			t.test(answer.check, focus, answer.Right)
		}
	}
	stop := Stop{At: t.now}
	for _, run := range t.runs {
		var row []any
		for _, column := range step.Columns {
			row = append(row, t.measure(column.measure, column.measure.string(), run).forText())
		}
		stop.Table = append(stop.Table, row)
	}
	t.Stops = append(t.Stops, stop)
}

func (t *Trial) measure(at *node, source string, run *watchedRun) value {
	e := &expression{trial: t, at: at, run: run, rest: source}
	v := e.sum()
	e.end()
	return v
}

func (t *Trial) test(check *node, run *watchedRun, want bool) {
	e := &expression{trial: t, at: check, run: run, rest: check.string()}
	holds := e.condition()
	e.end()
	code := "lesson-false"
	if !want {
		code = "lesson-also-right"
	}
	if holds != want {
		check.refuse(code, "check", check.string(), "values", strings.Join(e.shown, " "), "at", t.now.String())
	}
}
