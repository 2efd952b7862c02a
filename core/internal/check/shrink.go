package check

import (
	"encoding/json"
	"maps"
	"math"
	"slices"

	"regroup/core/scenario"
)

// Shrink returns a scenario that still fails, and from which no one part can be taken without mending it.
// It works on the JSON, so it knows every field that the format has or gains.
func Shrink(s *scenario.Scenario, fails func(*scenario.Scenario) bool) *scenario.Scenario {
	var tree any
	if err := json.Unmarshal(s.JSON(), &tree); err != nil {
		panic(err)
	}
	for shrunk := true; shrunk; {
		shrunk = false
		tree = simplify(tree, func(simpler any) bool {
			data, _ := json.Marshal(simpler) // it came from JSON
			candidate, err := scenario.Parse(data)
			// Parse puts defaults back, and taking those out for ever would be no progress.
			if err != nil || slices.Equal(candidate.JSON(), s.JSON()) || !fails(candidate) {
				return false
			}
			s, shrunk = candidate, true
			return true
		})
	}
	return s
}

// simplify offers keep ever simpler versions of a tree, and returns the last that it took.
func simplify(tree any, keep func(any) bool) any {
	switch node := tree.(type) {
	case []any:
		for i := len(node) - 1; i >= 0; i-- {
			if without := slices.Delete(slices.Clone(node), i, i+1); keep(without) {
				node = without
				continue
			}
			node[i] = simplify(node[i], func(item any) bool { return keep(slices.Replace(slices.Clone(node), i, i+1, item)) })
		}
		return node
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(node)) {
			changed := maps.Clone(node)
			if delete(changed, key); keep(changed) {
				delete(node, key)
				continue
			}
			node[key] = simplify(node[key], func(item any) bool { changed[key] = item; return keep(changed) })
			for isCount(key, node[key]) {
				if changed[key] = math.Floor(node[key].(float64) / 2); !keep(changed) {
					break
				}
				node[key] = changed[key]
			}
		}
	}
	return tree
}

// isCount tells a number that can be halved from a setting, where less is no simpler.
func isCount(key string, value any) bool {
	number, _ := value.(float64)
	return number > 1 && (key == "partitions" || key == "backlog" || key == "count")
}
