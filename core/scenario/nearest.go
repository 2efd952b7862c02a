package scenario

import "strings"

// unknown refuses a name that is not among the known ones, and offers the nearest if one is near.
// The codes are code, which lists the known names, and code + "-near".
func unknown(code, name string, known []string) *Error {
	if near := nearest(name, known); near != "" {
		return refuse(code+"-near", "name", name, "nearest", near)
	}
	return refuse(code, "name", name, "known", strings.Join(known, ", "))
}

// nearest returns the candidate that name is most likely a slip for, or "".
func nearest(name string, candidates []string) string {
	const longestSlip = 300
	if name == "" || len(name) > longestSlip {
		return ""
	}
	name = strings.ToLower(name)
	best, bestDistance := "", max(2, len(name)/3)+1
	for _, candidate := range candidates {
		lower := strings.ToLower(candidate)
		distance := editDistance(name, lower)
		if len(name) >= 4 && strings.HasPrefix(lower, name) {
			distance = min(distance, 2)
		}
		if distance < bestDistance && distance < max(len(name), len(lower)) {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

// editDistance counts the insertions, deletions, changes and swaps of neighbours that turn a into b.
func editDistance(a, b string) int {
	twoBack, back, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		twoBack, back, row = back, row, twoBack
		row[0] = i + 1
		for j := range len(b) {
			cost := back[j]
			if a[i] != b[j] {
				cost = min(back[j], back[j+1], row[j]) + 1
			}
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				cost = min(cost, twoBack[j-1]+1)
			}
			row[j+1] = cost
		}
	}
	return row[len(b)]
}
