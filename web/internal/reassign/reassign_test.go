package reassign

import (
	"testing"

	"regroup/core/assign"
)

func members(ids ...string) (all []Member) {
	for _, id := range ids {
		all = append(all, Member{id, []string{"a", "b"}})
	}
	return all
}

func TestAMemberJoinsAndAnotherLeaves(t *testing.T) {
	type figures struct {
		rounds, kept, moved, revoked, fewest, most int
		together                                   bool
	}
	join := [][]Member{members("c1", "c2"), members("c1", "c2", "c3")}
	leave := [][]Member{members("c1", "c2", "c3"), members("c2", "c3")}
	for _, c := range []struct {
		assignor string
		steps    [][]Member
		want     figures
	}{
		{assign.Range, join[:1], figures{1, 0, 0, 0, 2, 4, true}},
		{assign.RoundRobin, join[:1], figures{1, 0, 0, 0, 3, 3, false}},
		{assign.Range, join, figures{1, 2, 4, 6, 2, 2, true}},
		{assign.Sticky, join, figures{1, 4, 2, 6, 2, 2, false}},
		{assign.CooperativeSticky, join, figures{2, 4, 2, 2, 2, 2, false}},
		{assign.CooperativeSticky, leave, figures{1, 4, 2, 0, 3, 3, false}},
		{assign.Uniform, join, figures{2, 4, 2, 2, 2, 2, false}},
		{assign.Uniform, [][]Member{members("c1"), nil}, figures{1, 0, 0, 0, 0, 0, true}},
	} {
		o, err := Play(c.assignor, &Setup{[]Topic{{"a", 3}, {"b", 3}}, c.steps})
		if err != nil {
			t.Fatal(err)
		}
		if got := (figures{len(o.Rounds), o.Kept, o.Moved, o.Revoked, o.Fewest, o.Most, o.Together}); got != c.want {
			t.Errorf("%s over %v: %+v, want %+v", c.assignor, c.steps, got, c.want)
		}
		if first := o.Rounds[0]; len(o.Rounds) > 1 && first.Held.Count()+first.Revoked.Count() != 6 {
			t.Errorf("%s: a moving partition has an owner in the first round: %v", c.assignor, first)
		}
	}
}
