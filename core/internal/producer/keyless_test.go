package producer

import "testing"

func TestPickOtherReachesEveryOtherPartition(t *testing.T) {
	var counts [4]int
	for random := range uint64(30) {
		var s sticky
		s.Pick(4, 2)
		counts[s.PickOther(4, random)]++
	}
	if counts != [4]int{10, 10, 0, 10} {
		t.Errorf("picks after partition 2: %v", counts)
	}
}
