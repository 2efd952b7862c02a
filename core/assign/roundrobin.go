package assign

import "slices"

// assignRoundRobin deals out all partitions around one circle of members,
// passing over those that do not read the topic at hand.
func assignRoundRobin(g *group) plan {
	p, circle := g.newPlan(), g.staticFirst()
	seat := make([]int, len(circle))
	for i, m := range circle {
		seat[m] = i
	}
	lastSeat := -1
	for t, readers := range g.readers(circle) {
		turn := max(0, slices.IndexFunc(readers, func(m int) bool { return seat[m] > lastSeat }))
		span := g.topics[t]
		for n := range span.size() {
			p[span.first+n] = readers[(turn+n)%len(readers)]
		}
		lastSeat = seat[p[span.end-1]]
	}
	return p
}
