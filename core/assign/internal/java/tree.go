package java

const left, right = 0, 1

// tree is the textbook red-black tree. A crowded bin's iteration order shows
// its shape: the root comes first, and a new key follows its parent.
type tree struct {
	root *node
	less func(a, b int) bool
}

type node struct {
	key    int
	red    bool
	parent *node
	child  [2]*node
}

func (n *node) isRed() bool { return n != nil && n.red }

func (n *node) side() int {
	if n.parent.child[left] == n {
		return left
	}
	return right
}

// sparse is Java's test of whether a tree is too small to be worth keeping.
func (t *tree) sparse() bool {
	l, r := t.root.child[left], t.root.child[right]
	return l == nil || r == nil || l.child[left] == nil
}

func (t *tree) sideFor(key int, n *node) int {
	if t.less(key, n.key) {
		return left
	}
	return right
}

// replace hangs heir, which may be nil, where n hangs.
func (t *tree) replace(n, heir *node) {
	if n.parent == nil {
		t.root = heir
	} else {
		n.parent.child[n.side()] = heir
	}
	if heir != nil {
		heir.parent = n.parent
	}
}

// lift rotates n above its parent.
func (t *tree) lift(n *node) {
	parent, side := n.parent, n.side()
	inner := n.child[1-side]
	t.replace(parent, n)
	parent.child[side] = inner
	if inner != nil {
		inner.parent = parent
	}
	n.child[1-side], parent.parent = parent, n
}

// insert returns the node under which key hung before any rebalancing.
func (t *tree) insert(key int) *node {
	var parent *node
	link := &t.root
	for *link != nil {
		parent = *link
		link = &parent.child[t.sideFor(key, parent)]
	}
	*link = &node{key: key, red: true, parent: parent}
	t.mendDoubleRed(*link)
	t.root.red = false
	return parent
}

func (t *tree) mendDoubleRed(n *node) {
	for n.parent.isRed() {
		parent, grand := n.parent, n.parent.parent
		grand.red = true
		if uncle := grand.child[1-parent.side()]; uncle.isRed() {
			parent.red, uncle.red = false, false
			n = grand
			continue
		}
		if n.side() != parent.side() {
			t.lift(n)
			parent = n
		}
		parent.red = false
		t.lift(parent)
		return
	}
}

func (t *tree) remove(key int) {
	n := t.root
	for n.key != key {
		n = n.child[t.sideFor(key, n)]
	}
	if n.child[left] != nil && n.child[right] != nil {
		next := n.child[right]
		for next.child[left] != nil {
			next = next.child[left]
		}
		n.key, n = next.key, next
	}
	heir := n.child[left]
	if heir == nil {
		heir = n.child[right]
	}
	if heir != nil {
		heir.red = false
	} else if !n.red {
		t.mendMissingBlack(n)
	}
	t.replace(n, heir)
}

func (t *tree) mendMissingBlack(n *node) {
	for n.parent != nil && !n.red {
		parent, near, far := n.parent, n.side(), 1-n.side()
		sibling := parent.child[far]
		switch {
		case sibling.red:
			sibling.red, parent.red = false, true
			t.lift(sibling)
		case sibling.child[far].isRed():
			sibling.red, parent.red, sibling.child[far].red = parent.red, false, false
			t.lift(sibling)
			return
		case sibling.child[near].isRed():
			sibling.red, sibling.child[near].red = true, false
			t.lift(sibling.child[near])
		default:
			sibling.red = true
			n = parent
		}
	}
	n.red = false
}
