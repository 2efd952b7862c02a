package assign

import "slices"

// assignEqual serves members that all read the same topics. Each ends with
// the same share or one more, and keeps as much of its own as that allows.
func (s *sticky) assignEqual() plan {
	p := slices.Clone(s.holder)
	for partition, contested := range s.contested {
		if contested {
			p[partition] = nobody
		}
	}
	share, extras := s.partitions/len(s.members), s.partitions%len(s.members)
	held := s.loads(p)
	loads := slices.Clone(held)
	var short, full []int // members below the share, and those that may take one more
	// Kafka copies the members into a second HashMap before this walk.
	for _, m := range s.hashOrder(s.order) {
		switch {
		case loads[m] < share:
			short = append(short, m)
		case loads[m] > share && extras > 0:
			loads[m] = share + 1
			extras--
		default:
			loads[m] = share
			full = append(full, m)
		}
	}
	if !slices.Equal(held, loads) {
		s.trim(p, slices.Clone(loads))
	}
	slices.SortFunc(short, s.compareIDs)
	if extras > 0 {
		slices.SortFunc(full, s.compareIDs)
	}
	for partition, m := range p {
		if m != nobody {
			continue
		}
		if len(short) == 0 {
			p[partition], full = full[0], full[1:]
			continue
		}
		m, short = short[0], short[1:]
		p[partition] = m
		if loads[m]++; loads[m] < share {
			short = append(short, m)
		} else {
			full = append(full, m)
		}
	}
	return p
}

// trim frees what members hold beyond their allowance. They keep their lowest
// partition numbers, so that what they keep is spread over the topics.
func (s *sticky) trim(p plan, allowance []int) {
	open := slices.Clone(s.topics)
	for n := 0; len(open) > 0; n++ {
		longer := open[:0]
		for _, span := range open {
			if m := p[span.first+n]; m != nobody {
				if allowance[m]--; allowance[m] < 0 {
					p[span.first+n] = nobody
				}
			}
			if n+1 < span.size() {
				longer = append(longer, span)
			}
		}
		open = longer
	}
}
