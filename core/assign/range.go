package assign

// assignRange cuts each topic into one run for each of its readers. The first
// readers get the longer runs, in every topic alike.
func assignRange(g *group) plan {
	p := g.newPlan()
	for t, readers := range g.readers(g.staticFirst()) {
		rest := p[g.topics[t].first:g.topics[t].end]
		share, extras := len(rest)/len(readers), len(rest)%len(readers)
		for i, m := range readers {
			n := share
			if i < extras {
				n++
			}
			fill(rest[:n], m)
			rest = rest[n:]
		}
	}
	return p
}
