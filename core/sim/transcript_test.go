package sim_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cockroachdb/datadriven"

	"regroup/core/scenario"
	"regroup/core/sim"
)

// TestProtocol plays the scripts in testdata/protocol. After a change, run it with -rewrite and
// review the diff. The commands:
//
//	scenario      start the scenario that follows
//	skip to=1m    play on in silence
//	play to=1m    play on, and print the facts and all messages but routine ones
//	act           do the action that follows
//	state         print each group's state and members
func TestProtocol(t *testing.T) {
	datadriven.Walk(t, "testdata/protocol", func(t *testing.T, path string) {
		var script transcript
		datadriven.RunTest(t, path, script.do)
	})
}

type transcript struct {
	run *sim.Run
	out strings.Builder
}

func (s *transcript) do(t *testing.T, step *datadriven.TestData) string {
	defer s.out.Reset()
	switch step.Cmd {
	case "scenario":
		s.run = start(t, step.Input)
		s.run.Observe(sim.Observer{Fact: s.fact, Message: s.message})
	case "play", "skip":
		var text string
		step.ScanArgs(t, "to", &text)
		to, err := scenario.ParseDuration(text)
		if err != nil {
			t.Fatal(err)
		}
		if s.run.Advance(to, 0); step.Cmd == "skip" {
			return ""
		}
	case "act":
		action, err := scenario.ParseAction([]byte(strings.Replace(step.Input, "{", `{"at": "0s", `, 1)))
		if err == nil {
			err = s.run.Act(action)
		}
		if err != nil {
			return err.Error()
		}
	case "state":
		s.state()
	default:
		t.Fatalf("unknown command %q", step.Cmd)
	}
	return s.out.String()
}

func (s *transcript) line(at sim.Time, words ...string) {
	fmt.Fprintf(&s.out, "%8.3f %s\n", float64(at)/1e6, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
}

func (s *transcript) fact(f sim.Fact) {
	words := []string{"*", f.Member, string(f.Kind), f.Reason}
	if len(f.Partitions) > 0 || f.Kind == sim.FactAssigned || f.Kind == sim.FactRevoked {
		words = append(words, fmt.Sprint(f.Partitions))
	}
	if f.Generation > 0 {
		words = append(words, fmt.Sprint("gen=", f.Generation))
	}
	if f.Cause != nil {
		words = append(words, "because", f.Cause.Member, string(f.Cause.Kind))
	}
	s.line(f.At, words...)
}

func (s *transcript) message(m sim.Message) {
	if m.Routine {
		return
	}
	words := []string{m.Member, "->", m.API, m.Error}
	if m.Response {
		words[1] = "<-"
	}
	for _, field := range m.Fields() {
		switch field.Name {
		case "members", "assignments":
			words = append(words, fmt.Sprint(field.Name, "=", len(strings.FieldsFunc(field.Value, func(r rune) bool { return r == '\n' }))))
		case "assignment", "topic_partitions", "member_epoch":
			words = append(words, field.Name+"=["+field.Value+"]")
		}
	}
	if m.Lost {
		words = append(words, "(lost)")
	}
	s.line(m.Sent, words...)
}

func (s *transcript) state() {
	for _, g := range look(s.run).Groups {
		fmt.Fprintf(&s.out, "%s %s, generation %d, %s\n", g.ID, g.State, g.Generation, g.Assignor)
		for _, m := range g.Members {
			fmt.Fprintf(&s.out, "  %s %s/%s/%s; coordinator: %q; holds %v of %v\n",
				m.Name, m.Life, m.Activity, m.Phase, m.Standing, m.Held, m.Assigned)
		}
	}
}
