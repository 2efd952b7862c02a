package java

import "slices"

const (
	defaultBins  = 16
	longestChain = 8  // a bin that outgrows this becomes a tree,
	fewestToTree = 64 // unless the table is smaller than this and grows instead
	shortChain   = 6  // a tree that splits down to this is a chain again
)

// Set iterates in the order of a HashSet, or of a HashMap's keys, that has
// seen the same additions and removals. Keys are numbers that stand for the
// Java objects.
type Set struct {
	hash    func(key int) int32
	compare func(a, b int) int
	bins    []bin
	size    int
}

type bin struct {
	keys []int // in iteration order
	tree *tree // nil for a plain chain; it matters only for how it reorders keys
}

// NewSet returns an empty set of the default capacity. Hash is the keys'
// hashCode, and compare orders keys whose hashes are equal.
func NewSet(hash func(key int) int32, compare func(a, b int) int) *Set {
	return &Set{hash: hash, compare: compare, bins: make([]bin, defaultBins)}
}

// Presize gives an empty set the capacity with which Java 17 copies a
// collection of n elements.
func (s *Set) Presize(n int) {
	bins := defaultBins
	for bins < n*4/3+1 {
		bins *= 2
	}
	s.bins = make([]bin, bins)
}

// Len is the number of keys.
func (s *Set) Len() int { return s.size }

// Capacity is the number of bins. It never shrinks.
func (s *Set) Capacity() int { return len(s.bins) }

// Keys lists the keys in iteration order.
func (s *Set) Keys() []int {
	keys := make([]int, 0, s.size)
	for _, b := range s.bins {
		keys = append(keys, b.keys...)
	}
	return keys
}

// First is the key at which iteration starts. The set must not be empty.
func (s *Set) First() int {
	i := 0
	for len(s.bins[i].keys) == 0 {
		i++
	}
	return s.bins[i].keys[0]
}

// Add inserts a key that is not in the set.
func (s *Set) Add(key int) {
	b := s.binOf(key)
	if b.tree != nil {
		parent := b.tree.insert(key)
		b.keys = slices.Insert(b.keys, slices.Index(b.keys, parent.key)+1, key)
		b.rootToFront()
	} else if b.keys = append(b.keys, key); len(b.keys) > longestChain {
		if len(s.bins) < fewestToTree {
			s.grow()
		} else {
			s.plantTree(b)
		}
	}
	if s.size++; s.size > len(s.bins)/4*3 {
		s.grow()
	}
}

// Remove deletes a key that is in the set.
func (s *Set) Remove(key int) {
	s.size--
	b := s.binOf(key)
	at := slices.Index(b.keys, key)
	b.keys = slices.Delete(b.keys, at, at+1)
	if b.tree == nil || b.tree.sparse() {
		b.tree = nil
		return
	}
	b.tree.remove(key)
	b.rootToFront()
}

func (s *Set) spread(key int) int32 {
	h := s.hash(key)
	return h ^ (h >> 16 & 0xFFFF)
}

func (s *Set) binOf(key int) *bin {
	return &s.bins[int(s.spread(key))&(len(s.bins)-1)]
}

func (s *Set) grow() {
	old := s.bins
	s.bins = make([]bin, 2*len(old))
	for i, b := range old {
		for _, key := range b.keys {
			half := s.binOf(key)
			half.keys = append(half.keys, key)
		}
		if b.tree != nil {
			s.inheritTree(&s.bins[i], b)
			s.inheritTree(&s.bins[i+len(old)], b)
		}
	}
}

func (s *Set) inheritTree(half *bin, whole bin) {
	switch {
	case len(half.keys) <= shortChain:
	case len(half.keys) == len(whole.keys):
		half.tree = whole.tree
	default:
		s.plantTree(half)
	}
}

func (s *Set) plantTree(b *bin) {
	b.tree = &tree{less: func(x, y int) bool {
		if hx, hy := s.spread(x), s.spread(y); hx != hy {
			return hx < hy
		}
		return s.compare(x, y) < 0
	}}
	for _, key := range b.keys {
		b.tree.insert(key)
	}
	b.rootToFront()
}

func (b *bin) rootToFront() {
	root := b.tree.root.key
	copy(b.keys[1:], b.keys[:slices.Index(b.keys, root)])
	b.keys[0] = root
}
