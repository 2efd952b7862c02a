package assign

// sticky is what both sticky algorithms start from: the members' claims, with
// the conflicts between them settled.
type sticky struct {
	*group
	order     []int  // members as the leader meets them
	holder    plan   // the claim that stands
	contested []bool // by partition: two members claimed it in one generation
}

func assignSticky(g *group) plan {
	s := newSticky(g)
	if s.subscribedAlike() {
		return s.assignEqual()
	}
	return s.assignUnequal()
}

// assignCooperativeSticky leaves out of the sticky plan what has yet to be
// given up, so that no partition has two members at once.
func assignCooperativeSticky(g *group) plan {
	s := newSticky(g)
	if s.subscribedAlike() {
		return s.withholdHeld(s.assignEqual())
	}
	return s.withholdClaimed(s.assignUnequal())
}

func newSticky(g *group) *sticky {
	s := &sticky{
		group:     g,
		order:     g.hashOrder(upTo(len(g.members))),
		holder:    g.newPlan(),
		contested: make([]bool, g.partitions),
	}
	tiedAt := map[int]int{} // the generation to beat, for a contested partition
	for _, m := range s.order {
		generation := s.generation(m)
		for _, partition := range g.claims[m] {
			best := -1
			if holder := s.holder[partition]; holder != nobody {
				best = s.generation(holder)
			} else if s.contested[partition] {
				best = tiedAt[partition]
			}
			if generation > best {
				s.holder[partition] = m
			} else if generation == best {
				s.holder[partition], s.contested[partition], tiedAt[partition] = nobody, true, best
			}
		}
	}
	return s
}

func (s *sticky) generation(m int) int { return max(0, s.members[m].Generation) }

// subscribedAlike chooses the algorithm. As in Kafka, members without any
// subscription go unnoticed until one with a subscription has been met.
func (s *sticky) subscribedAlike() bool {
	first := s.subscriptions[s.order[0]]
	for _, m := range s.order {
		if len(first.names) == 0 {
			first = s.subscriptions[m]
		} else if !first.equals(s.subscriptions[m]) {
			return false
		}
	}
	return true
}

// withholdHeld waits for standing and tied claims, but not for outdated ones.
func (s *sticky) withholdHeld(p plan) plan {
	for partition, holder := range s.holder {
		if s.contested[partition] || holder != nobody && holder != p[partition] {
			p[partition] = nobody
		}
	}
	return p
}

// withholdClaimed waits for any claim, unless the new member is a claimant.
func (s *sticky) withholdClaimed(p plan) plan {
	claimed, stays := make([]bool, len(p)), make([]bool, len(p))
	for m, claims := range s.claims {
		for _, partition := range claims {
			claimed[partition] = true
			stays[partition] = stays[partition] || p[partition] == m
		}
	}
	for partition := range p {
		if claimed[partition] && !stays[partition] {
			p[partition] = nobody
		}
	}
	return p
}
