// Package chance gives the simulator its randomness. A draw is a hash of (seed, actor, purpose,
// index), so one actor's draws never depend on how many another has made.
package chance

// golden is 2^64 divided by the golden ratio: stepping by it spreads neighbouring inputs apart.
const golden = 0x9e3779b97f4a7c15

// Source is an endless list of random numbers that can be read in any order.
type Source uint64

// Stream returns the list that one actor uses for one purpose.
func Stream(seed int64, actor, purpose string) Source {
	return Source(seed).absorb(actor).absorb(purpose)
}

// At returns the number at index.
func (s Source) At(index uint64) uint64 {
	// The output function of SplitMix64.
	x := uint64(s) + (index+1)*golden
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// absorb starts with the length, so that ("ab", "c") and ("a", "bc") differ.
func (s Source) absorb(text string) Source {
	s = Source(s.At(uint64(len(text))))
	for i := range len(text) {
		s = Source(s.At(uint64(text[i])))
	}
	return s
}
