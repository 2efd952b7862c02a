package ui

import (
	"strconv"

	"regroup/core/partition"
)

// keyLookup is what was typed to see where a key goes, by field.
type keyLookup map[string]string

func (l keyLookup) card(c *Root) node {
	fields := el("div.lookup-fields")
	for _, name := range [...]string{"key", "partitions-now", "partitions-then"} {
		add(fields, c.field(Field{id: "lookup-" + name, label: c.T("field." + name), value: l[name], live: true, set: func(value string) { l[name] = value }}))
	}
	f := &form{root: c, values: l}
	now, then := f.positive("partitions-now"), f.positive("partitions-then")
	if f.err == nil && then < now {
		f.err = &problem{"assignors.error.shrink", nil}
	}
	answer := c.errorBox("lookup-error", f.err)
	if f.err == nil {
		answer = el("div.scroll", attr{"tabindex", "0"}, l.table(c, now, then))
	}
	return el("section.card#key-lookup", el("h2", c.T("assignors.lookup")), fields, answer)
}

func (l keyLookup) table(c *Root, now, then int) node {
	var rows [][]any
	key := []byte(l["key"])
	for _, hash := range [...]string{partition.Murmur2, partition.CRC32, partition.FNV1a} {
		// The names are the package's own and the counts are positive, so none of these fails.
		sum, _ := partition.Hash(hash, key)
		before, _ := partition.ForKey(hash, key, now)
		after, _ := partition.ForKey(hash, key, then)
		fate := el("span.good", c.T("assignors.lookup.stays"))
		if after != before {
			fate = el("span.warn", c.T("assignors.lookup.moves"))
		}
		rows = append(rows, []any{
			c.T("choice.hash." + hash), el("code", strconv.FormatInt(sum, 10)),
			el("b#lookup-"+hash, "P"+strconv.Itoa(before)), el("b", "P"+strconv.Itoa(after)), fate,
		})
	}
	return table(".data", c.T("assignors.lookup.about"), []string{
		c.T("assignors.lookup.client"), c.T("assignors.lookup.hash"),
		c.T("assignors.lookup.of", "n", now), c.T("assignors.lookup.of", "n", then), c.T("assignors.lookup.order"),
	}, rows)
}
