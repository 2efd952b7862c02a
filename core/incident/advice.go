package incident

import (
	"regroup/core/scenario"
	"regroup/core/sim"
)

// Advice is what is wrong with a scenario, and what cures it.
type Advice struct {
	Findings []Finding // the gravest first
	Fixes    []Fix     // the best first
	Notes    []Text    // about the advice as a whole
	Tried    int       // changes simulated
	Failed   bool      // a member stopped on a fatal error, which the Notes name
}

// Healthy is the Verdict on a run that shows no trouble and rests on no weighty guess.
const Healthy = "incident.healthy"

// Verdict returns the key of the message that sums up advice which has no findings.
func (a *Advice) Verdict(reading *Reading) string {
	switch {
	case a.Failed:
		return "incident.member-failed"
	case reading.Guesses() != nil:
		return "incident.inconclusive"
	}
	return Healthy
}

// Finding is one trouble of one group.
type Finding struct {
	Kind, Group string
	Evidence    Text
	Lesson      string // its id
	// The evidence can be seen At this moment of Scenario: the user's own, or that with a mishap added.
	Scenario *scenario.Scenario
	At       scenario.Duration
	// Remedy says what would help, if no change that was tried did. Otherwise its Key is empty.
	Remedy Text
}

// Fix is a change that was simulated, cured a finding and caused no new one.
type Fix struct {
	Group           string
	Cures           []string // kinds of findings
	Changes, Prices []Text
	Lines           string // to paste or run
	Before, After   Outcome
	Scenario        *scenario.Scenario
	Report          sim.Report `json:"-"`
	// Compared is the run before and after. If the gravest trouble that it cures has yet to strike,
	// both have the mishap.
	Compared []*scenario.Scenario
}

// Outcome sums up a run over its groups.
type Outcome struct {
	Lag, Duplicates, Skipped int64
	Evictions, Rebalances    int
}

// Progress is how far a search has come. Runs can rise as the search goes on.
type Progress struct {
	Done float64 // simulated runs, the one under way in part
	Runs int
}

// Request asks the second wasm to read files and start a search or, with no files, to go on with it.
type Request struct {
	Files   []File
	Answers map[string]string
}

// Response answers a Request. The first has a Refusal, or a Reading and its Scenario. Later ones
// have Progress, until one has the Advice.
type Response struct {
	Refusal  *Text
	Reading  *Reading
	Scenario *scenario.Scenario
	Progress Progress
	Advice   *Advice
}
