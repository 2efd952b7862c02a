package ui

import (
	"strconv"
	"strings"

	"regroup/core/scenario"
)

// form reads what was typed into named fields, and remembers the first thing wrong with it.
// The label of a field is the message "field." + name.
type form struct {
	root   *Root
	values map[string]string
	err    error
}

func (f *form) check(name, expected string, ok bool) {
	if !ok && f.err == nil {
		f.err = &problem{"page.error." + expected, []any{"field", f.root.T("field." + name), "value", f.text(name)}}
	}
}

func (f *form) text(name string) string { return strings.TrimSpace(f.values[name]) }

func (f *form) required(name string) string {
	f.check(name, "empty", f.text(name) != "")
	return f.text(name)
}

func (f *form) integer(name string) int64 {
	n, err := strconv.ParseInt(f.text(name), 10, 64)
	f.check(name, "integer", err == nil)
	return n
}

func (f *form) positive(name string) int {
	n := f.integer(name)
	f.check(name, "positive", n > 0)
	return int(n)
}

func (f *form) number(name string) float64 {
	x, err := strconv.ParseFloat(f.text(name), 64)
	f.check(name, "number", err == nil)
	return x
}

func (f *form) duration(name string) scenario.Duration {
	d, err := scenario.ParseDuration(f.text(name))
	f.check(name, "duration", err == nil)
	return d
}

// list reads items separated by commas; there is at least one.
func (f *form) list(name string) []string {
	items := strings.Split(f.required(name), ",")
	for i := range items {
		items[i] = strings.TrimSpace(items[i])
	}
	return items
}

func (f *form) integers(name, expected string) (numbers []int64) {
	for _, item := range f.list(name) {
		n, err := strconv.ParseInt(item, 10, 64)
		f.check(name, expected, err == nil)
		numbers = append(numbers, n)
	}
	return numbers
}

// pool reads "threads, queue", or nothing for no pool.
func (f *form) pool(name string) *scenario.Async {
	if f.text(name) == "" {
		return &scenario.Async{}
	}
	numbers := f.integers(name, "pool")
	f.check(name, "pool", len(numbers) == 2)
	return &scenario.Async{Threads: int(numbers[0]), Queue: int(numbers[len(numbers)-1])}
}

// keys reads nothing, a number of keys, or "alice:8, bob:1".
func (f *form) keys(name string) *scenario.Keys {
	keys := &scenario.Keys{}
	if f.text(name) == "" {
		return keys
	}
	if count, err := strconv.Atoi(f.text(name)); err == nil {
		keys.Count = count
		return keys
	}
	for _, item := range f.list(name) {
		key := scenario.WeightedKey{Key: item, Weight: 1}
		if colon := strings.LastIndexByte(item, ':'); colon >= 0 {
			var err error
			key.Key = strings.TrimSpace(item[:colon])
			key.Weight, err = strconv.ParseFloat(strings.TrimSpace(item[colon+1:]), 64)
			f.check(name, "keys", err == nil)
		}
		keys.Weighted = append(keys.Weighted, key)
	}
	return keys
}
