package producer

import (
	"math/bits"
	"slices"
	"strconv"

	"regroup/core/partition"
	"regroup/core/scenario"
)

// keyShares is how a producer's keys divide its records among partitions.
type keyShares struct {
	upTo       []uint64 // the running total of weight, for each partition that a key reaches
	partitions []int
	keyBytes   []int64 // the mean length of the keys that go there
	meanBytes  int64   // the mean length of all keys
}

// shareKeys returns nil if records are keyless.
func shareKeys(settings scenario.ProducerSettings, partitions int) *keyShares {
	if settings.Keys.Count == 0 && len(settings.Keys.Weighted) == 0 {
		return nil
	}
	weights, lengths := make([]uint64, partitions), make([]uint64, partitions)
	eachKey(settings.Keys, func(key []byte, weight uint64) {
		index := keyPartition(settings.Hash, key, partitions)
		weights[index] += weight
		lengths[index] += weight * uint64(len(key))
	})
	var shares keyShares
	var total, totalLength uint64
	for index, weight := range weights {
		if weight == 0 {
			continue
		}
		total += weight
		totalLength += lengths[index]
		shares.upTo = append(shares.upTo, total)
		shares.partitions = append(shares.partitions, index)
		shares.keyBytes = append(shares.keyBytes, int64((lengths[index]+weight/2)/weight))
	}
	if total == 0 {
		return nil
	}
	shares.meanBytes = int64((totalLength + total/2) / total)
	return &shares
}

// eachKey visits every key with a whole-number weight. The key's bytes are reused.
func eachKey(keys scenario.Keys, visit func(key []byte, weight uint64)) {
	const prefix, heaviestWeight = "key-", 1 << 32
	key := []byte(prefix)
	for i := range keys.Count {
		key = strconv.AppendInt(key[:len(prefix)], int64(i), 10)
		visit(key, 1)
	}
	var heaviest float64
	for _, k := range keys.Weighted {
		heaviest = max(heaviest, k.Weight)
	}
	for _, k := range keys.Weighted {
		if k.Weight > 0 {
			visit([]byte(k.Key), uint64(k.Weight/heaviest*heaviestWeight))
		}
	}
}

func keyPartition(hash string, key []byte, partitions int) int {
	index, err := partition.ForKey(hash, key, partitions)
	if err != nil {
		panic(err) // Validation admits only known hashes, and topics with partitions.
	}
	return index
}

// addKeyed draws a key for each record. A large burst is divided by weight instead, and one draw
// settles the rounding.
func (p *Producer) addKeyed(count int64) {
	const smallBurst = 64
	shares := p.keys
	total := shares.upTo[len(shares.upTo)-1]
	if count <= max(smallBurst, int64(len(shares.upTo))/2) {
		for range count {
			i, _ := slices.BinarySearch(shares.upTo, p.keyDraws.next()%total+1)
			p.batches.add(shares.partitions[i], p.payload(shares.keyBytes[i]), 1)
		}
		return
	}
	rounding := p.keyDraws.next() % total
	var dealt uint64
	for i, weight := range shares.upTo {
		high, low := bits.Mul64(weight, uint64(count))
		low, carry := bits.Add64(low, rounding, 0)
		upTo, _ := bits.Div64(high+carry, low, total)
		p.batches.add(shares.partitions[i], p.payload(shares.keyBytes[i]), int64(upTo-dealt))
		dealt = upTo
	}
}
