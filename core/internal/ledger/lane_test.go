package ledger

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestALaneHandlesOffsetsAsOneSetWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		var l Ledger
		var want intervals
		var repeated int64
		for range 20 {
			from := random.Int64N(100)
			to := from + 1 + random.Int64N(8)
			l.handle(0, from, to)
			if repeated += want.add(from, to); !slices.Equal(*l.handled(0), want) || l.lane(0).duplicates != repeated {
				t.Fatalf("after %d to %d: %v with %d repeated, want %v with %d", from, to, *l.handled(0), l.lane(0).duplicates, want, repeated)
			}
		}
	}
}
