// Package java reproduces the orders of Java's strings and hash tables, on
// which the answers of Kafka's assignors depend.
package java

import (
	"cmp"
	"unicode/utf16"
)

// Hash is String.hashCode.
func Hash(s string) int32 {
	var h int32
	for _, r := range s {
		if utf16.RuneLen(r) == 2 {
			high, low := utf16.EncodeRune(r)
			h, r = 31*h+high, low
		}
		h = 31*h + r
	}
	return h
}

// Compare orders strings as String.compareTo does, by UTF-16 code units.
func Compare(a, b string) int {
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return cmp.Compare(byteRank(a[i]), byteRank(b[i]))
		}
	}
	return cmp.Compare(len(a), len(b))
}

// byteRank mends the one disagreement between UTF-8 and UTF-16 order: U+E000
// to U+FFFF, which these two bytes open, come after all surrogate pairs.
func byteRank(b byte) int {
	if b == 0xEE || b == 0xEF {
		return int(b) + 0x100
	}
	return int(b)
}
