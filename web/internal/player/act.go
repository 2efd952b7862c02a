package player

import (
	"slices"

	"regroup/core/scenario"
	"regroup/core/sim"
)

// Act does something to every run, now. It fails only if no run accepts it, since variants may
// differ in whom they have. Acting in the past starts a new future, which Undo takes back.
func (p *Player) Act(actions ...scenario.Action) error {
	p.errand = nil
	now := p.furthest()
	var before []*sim.Run
	for _, run := range p.runs {
		run.Advance(now, 0)
		if p.runs[0].Reached() > now {
			before = append(before, run.Clone())
		}
	}
	defer p.changed()
	for _, action := range actions {
		if err := p.actOnAll(action); err != nil {
			return err
		}
		if before != nil {
			p.remember(before)
			before = nil
		}
	}
	p.pace.refresh()
	return nil
}

// remember keeps runs for Undo. Large ones may take a hundred megabytes, so only their last is kept.
func (p *Player) remember(runs []*sim.Run) {
	depth := undoDepth
	if large(&p.views[0]) {
		depth = 1
	}
	p.undo = append(slices.Delete(p.undo, 0, max(0, len(p.undo)-depth+1)), runs)
}

func (p *Player) actOnAll(action scenario.Action) (refusal error) {
	accepted := false
	for _, run := range p.runs {
		if err := run.Act(action); err != nil {
			refusal = err
		} else {
			accepted = true
		}
	}
	if accepted {
		return nil
	}
	return refusal
}

// CanUndo reports whether a future was dropped by acting in the past.
func (p *Player) CanUndo() bool { return len(p.undo) > 0 }

// Undo brings back the future that was last dropped, paused at the instant where it branched.
func (p *Player) Undo() {
	if last := len(p.undo) - 1; last >= 0 {
		p.runs, p.undo[last] = p.undo[last], nil
		p.undo = p.undo[:last]
		p.Pause()
		p.changed()
	}
}
