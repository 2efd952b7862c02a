package scene

import (
	"testing"

	"regroup/core/sim"
)

func TestALanesScaleOutlastsACommitButNotItsRun(t *testing.T) {
	var p Picture
	p.band.view = &sim.View{}
	p.chooseCell(5000, 11)
	if p.chooseCell(10, 11); p.perCell != 500 {
		t.Errorf("after a commit, a cell is %d records", p.perCell)
	}
	p.band.view = &sim.View{}
	if p.chooseCell(10, 11); p.perCell != 1 {
		t.Errorf("in another run, a cell is %d records", p.perCell)
	}
}
