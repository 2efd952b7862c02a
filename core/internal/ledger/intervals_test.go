package ledger

import (
	"math/rand/v2"
	"testing"
)

func TestIntervalsAgreeWithABitmap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		var set intervals
		var bitmap [64]bool
		for range 12 {
			from := random.Int64N(56)
			to := from + 1 + random.Int64N(8)
			var want int64
			for offset := from; offset < to; offset++ {
				if bitmap[offset] {
					want++
				}
				bitmap[offset] = true
			}
			if counted, repeated := set.count(from, to), set.add(from, to); counted != want || repeated != want {
				t.Fatalf("%d..%d into %v: counted %d, repeated %d, want %d", from, to, set, counted, repeated, want)
			}
		}
		for i := 1; i < len(set); i++ {
			if set[i-1].to >= set[i].from {
				t.Fatalf("intervals touch: %v", set)
			}
		}
	}
}
