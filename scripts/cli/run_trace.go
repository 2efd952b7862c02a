package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"regroup/core/scenario"
	"regroup/core/sim"
)

// tracer writes a line for each message as it is sent, and for each fact.
func tracer(w io.Writer, s *scenario.Scenario) sim.Observer {
	line := func(at sim.Time, group, member, text string) {
		who := strings.Trim(group+"/"+member, "/")
		fmt.Fprintf(w, "%10s  %-16s %s\n", clock(at), plain(who), plain(text))
	}
	return sim.Observer{
		Message: func(m sim.Message) { line(m.Sent, m.Group, m.Member, describeMessage(m)) },
		Fact:    func(f sim.Fact) { line(f.At, f.Group, f.Member, describeFact(f, s)) },
	}
}

func describeMessage(m sim.Message) string {
	words := []string{"->", m.API}
	if m.Response {
		words[0] = "<-"
	}
	for _, field := range m.Fields() {
		words = append(words, field.Name+"="+strings.ReplaceAll(field.Value, "\n", "; "))
	}
	return strings.Join(words, " ")
}

func describeFact(f sim.Fact, s *scenario.Scenario) string {
	text := "** " + string(f.Kind)
	add := func(present bool, name string, value any) {
		if present {
			text += fmt.Sprintf(" %s=%v", name, value)
		}
	}
	partitions := make([]string, len(f.Partitions))
	for i, p := range f.Partitions {
		partitions[i] = p.String()
	}
	add(f.Reason != "", "reason", f.Reason)
	add(f.Generation > 0, "generation", f.Generation)
	add(f.Count != 0, "count", f.Count)
	add(f.Total != 0, "total", f.Total)
	add(f.Span != 0, "span", f.Span)
	add(len(partitions) > 0, "partitions", strings.Join(partitions, ","))
	if f.Action != sim.None {
		action, _ := json.Marshal(s.Actions[f.Action]) // an Action always marshals
		text += " " + string(action)
	}
	return text
}
