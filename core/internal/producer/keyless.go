package producer

// roundRobin deals records to partitions in turn and ignores keys. The zero value starts at
// partition 0. Producers from Kafka 2.4 to 3.9.0 call Next a second time for a record that would
// open a batch (KAFKA-9965), which leaves half of an even number of partitions empty.
type roundRobin struct{ turn int64 }

// Next returns the partition for one record. There must be at least one partition.
func (r *roundRobin) Next(partitions int) int { return r.Take(1, partitions) }

// Take takes several turns at once and returns the partition of the first.
func (r *roundRobin) Take(turns int64, partitions int) int {
	first := int(r.turn % int64(partitions))
	r.turn += turns
	return first
}

// sticky keeps keyless records on one partition so that they share batches. The caller supplies
// the random numbers, and at least one partition. The zero value has picked nothing yet.
type sticky struct {
	partition int
	picked    bool
	bytes     int64
}

// Current returns the partition in use, or -1, and the bytes appended since it was picked.
func (s *sticky) Current() (partition int, bytes int64) {
	if !s.picked {
		return -1, 0
	}
	return s.partition, s.bytes
}

// Appended counts bytes written to the current partition, batch headers included, and reports
// whether it is time to Pick (KIP-794, Kafka 3.3 and later). That is after batchSize bytes, but
// while an unfilled batch is open the move is put off, at most until twice that.
func (s *sticky) Appended(bytes, batchSize int64, batchOpen bool) bool {
	s.bytes += bytes
	if batchOpen {
		return s.bytes >= 2*max(batchSize, 1)
	}
	return s.bytes >= max(batchSize, 1)
}

// Pick moves to a random partition, which may be the current one.
func (s *sticky) Pick(partitions int, random uint64) int {
	*s = sticky{partition: int(random % uint64(partitions)), picked: true}
	return s.partition
}

// PickOther moves to a random partition other than the current one, if there is another.
// Kafka 2.4 to 3.2 do so whenever a record needs a new batch (KIP-480).
func (s *sticky) PickOther(partitions int, random uint64) int {
	if !s.picked || partitions == 1 {
		return s.Pick(partitions, random)
	}
	return s.Pick(partitions, uint64(s.partition)+1+random%uint64(partitions-1))
}
