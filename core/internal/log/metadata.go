package log

import "regroup/core/scenario"

// Metadata is a client's cached idea of the topics. Refreshes come at a fixed pace, so they need
// no events: what the client knows is what was true at the last one.
type Metadata struct {
	Fetched, MaxAge scenario.Duration
}

// Last returns the time of the latest refresh.
func (m Metadata) Last(now scenario.Duration) scenario.Duration {
	if m.MaxAge == 0 {
		return now
	}
	return now - (now-m.Fetched)%m.MaxAge
}

// Next returns the time of the coming refresh.
func (m Metadata) Next(now scenario.Duration) scenario.Duration { return m.Last(now) + m.MaxAge }

// Count returns how many partitions the client believes a topic to have.
func (m Metadata) Count(t *Topic, now scenario.Duration) int { return t.CountAt(m.Last(now)) }

// Learns returns when the client will know of every partition that a topic has now.
func (m Metadata) Learns(t *Topic, now scenario.Duration) scenario.Duration {
	if m.Count(t, now) == len(t.Partitions) {
		return now
	}
	return m.Next(now)
}
