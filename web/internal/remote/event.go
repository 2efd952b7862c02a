package remote

import (
	"encoding/json"

	"regroup/core/scenario"
	"regroup/core/sim"
)

type object = map[string]any

func event(kind string, id json.RawMessage, fields object) []byte {
	fields["regroup"], fields["type"] = Version, kind
	if id != nil {
		fields["id"] = id
	}
	message, _ := json.Marshal(fields) // Strings, finite numbers and an id that was JSON cannot fail.
	return message
}

func milliseconds(t sim.Time) float64 { return float64(t) / float64(scenario.Millisecond) }

// Ready says that commands will now be answered.
func Ready() []byte { return event("ready", nil, object{}) }

// Error refuses the command with this id.
func Error(id json.RawMessage, message string) []byte {
	return event("error", id, object{"message": message})
}

// State describes the run. With an id, it answers a command.
func State(id json.RawMessage, view *sim.View, playing bool, sentence string) []byte {
	groups := make([]any, len(view.Groups))
	for i := range view.Groups {
		g := &view.Groups[i]
		groups[i] = object{
			"id": g.ID, "state": g.State, "generation": g.Generation, "rebalancing": g.Rebalancing,
			"lag": g.Totals.Lag, "processed": g.Totals.Processed, "duplicates": g.Totals.Duplicates,
		}
	}
	return event("state", id, object{"t": milliseconds(view.Now), "playing": playing, "sentence": sentence, "groups": groups})
}

// Fact tells of something that happened in the run.
func Fact(f *sim.Fact) []byte {
	return event("fact", nil, object{"t": milliseconds(f.At), "kind": f.Kind, "group": f.Group, "member": f.Member, "reason": f.Reason})
}
