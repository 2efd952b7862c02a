package export

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"regroup/core/sim"
	"regroup/web/internal/narrate"
	"regroup/web/internal/text"
)

// mostArrows keeps a diagram within the 50,000 characters that Mermaid accepts by default.
const mostArrows = 200

// noted are the facts that become notes among the arrows.
var noted = []sim.FactKind{
	sim.FactCrashed, sim.FactFailed, sim.FactStalled, sim.FactIsolated, sim.FactPollTimeout, sim.FactRevoked, sim.FactLost,
	sim.FactAssigned, sim.FactCommitFailed, sim.FactMemberRemoved, sim.FactBarrierPassed, sim.FactTargetComputed,
}

// mermaid writes a group's latest messages as a sequence diagram.
func mermaid(s *Subject) ([]byte, error) {
	group := s.group(s.view())
	messages, facts, script := s.Run.Messages(group, mostArrows), s.Run.Facts(group, mostArrows), s.Run.Scenario()
	var members []string
	// Participants go by numbers, so that no name is ever read as syntax.
	participant := func(member string) string {
		if member == "" {
			return "coordinator"
		}
		if !slices.Contains(members, member) {
			members = append(members, member)
		}
		return "m" + strconv.Itoa(slices.Index(members, member))
	}
	var body string
	notesUpTo := func(at sim.Time) {
		for ; len(facts) > 0 && facts[0].At <= at; facts = facts[1:] {
			if f := &facts[0]; slices.Contains(noted, f.Kind) && (len(messages) < mostArrows || f.At >= messages[0].Sent) {
				body += "  Note over " + participant(f.Member) + ": " + escape(narrate.FactLine(s.Text, script, f)) + "\n"
			}
		}
	}
	for _, m := range messages {
		notesUpTo(m.Sent)
		arrow := participant(m.Member) + "->>coordinator"
		switch {
		case m.Lost:
			arrow = "coordinator--x" + participant(m.Member)
		case m.Response:
			arrow = "coordinator-->>" + participant(m.Member)
		}
		body += "  " + arrow + ": " + strings.TrimSpace(text.Clock(m.Sent, 3)+" "+m.API+" "+m.Error) + "\n"
	}
	notesUpTo(s.Run.Now())
	diagram := "sequenceDiagram\n"
	for _, member := range members {
		diagram += "  participant " + participant(member) + " as " + escape(member) + "\n"
	}
	return []byte(diagram + "  participant coordinator as " + escape(s.Text.T("share.coordinator")) + "\n" + body), nil
}

// escape writes all but letters, digits and harmless marks as Mermaid's entity codes.
func escape(s string) string {
	var escaped strings.Builder
	for _, r := range s {
		if r < unicode.MaxASCII && !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" .,-_", r) || unicode.IsSpace(r) && r != ' ' {
			escaped.WriteString("#" + strconv.Itoa(int(r)) + ";")
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
