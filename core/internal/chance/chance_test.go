package chance

import "testing"

// Saved runs replay only while these numbers stand. They are SplitMix64's first outputs for seed 0.
func TestAtIsSplitMix64(t *testing.T) {
	for i, want := range []uint64{0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f} {
		if got := Source(0).At(uint64(i)); got != want {
			t.Errorf("At(%d) = %#x, want %#x", i, got, want)
		}
	}
}

func TestStreamsShareNoDraws(t *testing.T) {
	seen := map[uint64]bool{}
	for _, source := range []Source{
		Stream(1, "ab", "c"), Stream(1, "a", "bc"), Stream(2, "ab", "c"), Stream(-1, "ab", "c"),
		Stream(1, "c", "ab"), Stream(1, "", "abc"), Stream(1, "abc", ""),
	} {
		for i := range uint64(1000) {
			if seen[source.At(i)] {
				t.Fatalf("draw %d of stream %#x was seen before", i, source)
			}
			seen[source.At(i)] = true
		}
	}
}

func TestDrawsAreEven(t *testing.T) {
	var counts [6]int
	source := Stream(1, "p1", "die")
	for i := range uint64(60000) {
		counts[source.At(i)%6]++
	}
	for face, count := range counts {
		if count < 9600 || count > 10400 {
			t.Errorf("face %d came up %d times in 60,000", face, count)
		}
	}
}
