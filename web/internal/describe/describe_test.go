package describe

import (
	"strings"
	"testing"

	"regroup/core/sim"
)

func TestOutput(t *testing.T) {
	lane := func(index, owner int, committed int64) sim.Lane {
		return sim.Lane{Partition: sim.Partition{Topic: "orders", Index: index}, End: 12, Committed: committed, Owner: owner}
	}
	g := &sim.GroupView{
		ID: "packers", Protocol: "classic", State: sim.Stable,
		Members: []sim.MemberView{{Name: "c1", MemberID: "c1-0123456789abcdef"}, {Name: "c2", MemberID: "c2-x"}, {Name: "idle"}},
		Lanes:   []sim.Lane{lane(0, sim.None, 3), lane(1, 0, 10), lane(2, 1, sim.None), lane(3, 1, 12), lane(4, sim.None, sim.None)},
	}
	check := func(want string) {
		t.Helper()
		if got := Notice(g) + "\n" + strings.Join(Table(g), "\n"); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
	check(`
GROUP           TOPIC           PARTITION  CURRENT-OFFSET  LOG-END-OFFSET  LAG             CONSUMER-ID         HOST            CLIENT-ID
packers         orders          2          -               12              -               c2-x                /127.0.0.1      c2
packers         orders          3          12              12              0               c2-x                /127.0.0.1      c2
packers         orders          1          10              12              2               c1-0123456789abcdef /127.0.0.1      c1
packers         orders          0          3               12              9               -                   -               -`)

	g.State, g.Lanes = sim.PreparingRebalance, g.Lanes[1:3]
	check(`Warning: Consumer group 'packers' is rebalancing.
GROUP           TOPIC           PARTITION  CURRENT-OFFSET  LOG-END-OFFSET  LAG             CONSUMER-ID     HOST            CLIENT-ID
packers         orders          1          10              12              2               -               -               -`)

	g.State, g.Lanes = sim.Empty, nil
	check("Consumer group 'packers' has no active members.\n")
}
