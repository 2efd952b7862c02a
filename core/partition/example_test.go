package partition_test

import (
	"fmt"
	"log"

	"regroup/core/partition"
)

// Three clients send the same key to three different partitions.
func ExampleForKey() {
	for _, hash := range []string{partition.Murmur2, partition.CRC32, partition.FNV1a} {
		index, err := partition.ForKey(hash, []byte("TT0124"), 15)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(hash, index)
	}
	// Output:
	// murmur2 10
	// crc32 9
	// fnv1a 2
}
