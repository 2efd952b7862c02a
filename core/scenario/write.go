package scenario

import (
	"strconv"
	"unicode/utf8"
)

// JSON writes the scenario as a tidy file, from which Parse gives the same scenario again.
func (s *Scenario) JSON() []byte {
	root := writeFields(s.fields())
	if tidy := root.appendTidy(nil, ""); len(tidy) < MaxBytes {
		return append(tidy, '\n')
	}
	return root.appendLine(nil, "")
}

// MarshalJSON writes the scenario without spaces, for other JSON to hold.
func (s Scenario) MarshalJSON() ([]byte, error) {
	return writeFields(s.fields()).appendLine(nil, ""), nil
}

// MarshalJSON writes the action as it stands in a scenario.
func (a Action) MarshalJSON() ([]byte, error) {
	return writeFields(a.fields()).appendLine(nil, ""), nil
}

// node is JSON waiting to be laid out.
type node struct {
	key      string
	keyed    bool   // false in a list
	text     string // a scalar, or a pair of brackets
	children []node
}

func (n node) isZero() bool {
	return len(n.children) == 0 && (n.text == "" || n.text == "{}" || n.text == "[]")
}

func (n *node) add(key string, child node) {
	child.key, child.keyed = key, true
	n.children = append(n.children, child)
}

func (n node) appendKey(out []byte, space string) []byte {
	if !n.keyed {
		return out
	}
	return append(append(appendQuoted(out, n.key), ':'), space...)
}

func (n node) appendLine(out []byte, space string) []byte {
	out = n.appendKey(out, space)
	if len(n.children) == 0 {
		return append(out, n.text...)
	}
	out = append(out, n.text[0])
	for i := range n.children {
		if i > 0 {
			out = append(append(out, ','), space...)
		}
		out = n.children[i].appendLine(out, space)
	}
	return append(out, n.text[1])
}

// appendTidy keeps on one line whatever fits there, and lists of numbers however long.
func (n node) appendTidy(out []byte, indent string) []byte {
	const width = 100
	line := n.appendLine(out, " ")
	fits := indent != "" && len(indent)+len(line)-len(out) < width
	if fits || len(n.children) == 0 || n.text == "[]" && isNumber(n.children[0].text) {
		return line
	}
	out = append(n.appendKey(line[:len(out)], " "), n.text[0])
	for i, child := range n.children {
		if i > 0 {
			out = append(out, ',')
		}
		out = child.appendTidy(append(out, "\n  "+indent...), indent+"  ")
	}
	return append(out, "\n"+indent+n.text[1:]...)
}

func writeFields(fields []field) node {
	n := node{text: "{}", children: make([]node, 0, len(fields))}
	for _, f := range fields {
		if child, zero := write(f.target); !zero || f.rule == defaulted || f.rule == required {
			n.add(f.key, child)
		}
	}
	return n
}

// write also says whether the value is its type's zero.
func write(target any) (n node, zero bool) {
	switch target := target.(type) {
	case *string:
		return node{text: quote(*target)}, *target == ""
	case *bool:
		return node{text: strconv.FormatBool(*target)}, !*target
	case *int:
		return node{text: itoa(*target)}, *target == 0
	case *int64:
		return node{text: itoa(*target)}, *target == 0
	case *float64:
		return node{text: ftoa(*target)}, *target == 0
	case *Duration:
		return node{text: quote(target.String())}, *target == 0
	case resetTarget:
		if target.ResetTo != "" {
			return write(&target.ResetTo)
		}
		return write(&target.ResetOffsets)
	case added:
		return writeFields(target().fields()), false
	}
	n = writeComposite(target)
	return n, n.isZero()
}

func writeComposite(target any) (n node) {
	switch target := target.(type) {
	case **string:
		if *target != nil {
			n, _ = write(*target)
		}
	case **Duration:
		if *target != nil {
			n, _ = write(*target)
		}
	case *[]string:
		n.text = "[]"
		for _, name := range *target {
			n.children = append(n.children, node{text: quote(name)})
		}
	case *[]int64:
		if n = writeNumbers(*target); len(n.children) == 1 {
			n = n.children[0]
		}
	case *map[string][]int64:
		n.text = "{}"
		for _, topic := range sortedKeys(*target) {
			n.add(topic, writeNumbers((*target)[topic]))
		}
	case *Config:
		n.text = "{}"
		for _, key := range sortedKeys(*target) {
			n.add(key, writeSetting((*target)[key]))
		}
	case **Keys:
		if *target != nil {
			n = writeKeys(*target)
		}
	case **Async:
		if *target != nil && (*target).Threads == 0 {
			n.text = "null"
		} else if *target != nil {
			n = writeFields((*target).fields())
		}
	case list:
		n.text, n.children = "[]", make([]node, 0, target.length)
		for i := range target.length {
			n.children = append(n.children, writeFields(target.item(i).fields()))
		}
	}
	return n
}

func writeNumbers(numbers []int64) node {
	n := node{text: "[]"}
	for _, number := range numbers {
		n.children = append(n.children, node{text: itoa(number)})
	}
	return n
}

func writeSetting(text string) node {
	const exactDigits = 15 // a longer number would not survive JavaScript
	switch {
	case text == "":
		return node{text: "null"}
	case text == "true" || text == "false" || isNumber(text) && isDigits(text) && len(text) <= exactDigits:
		return node{text: text}
	}
	return node{text: quote(text)}
}

func writeKeys(keys *Keys) node {
	if keys.Count != 0 {
		return node{text: itoa(keys.Count)}
	}
	if len(keys.Weighted) == 0 {
		return node{text: "null"}
	}
	n := node{text: "{}"}
	for _, key := range keys.Weighted {
		n.add(key.Key, node{text: ftoa(key.Weight)})
	}
	return n
}

func ftoa(number float64) string {
	if number != 0 && number < 1e-6 && number > -1e-6 || number >= 1e21 || number <= -1e21 {
		return strconv.FormatFloat(number, 'e', -1, 64)
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}

func quote(text string) string {
	var room [32]byte
	return string(appendQuoted(room[:0], text))
}

// appendQuoted leaves text readable in any language, and escapes what a terminal would obey.
func appendQuoted(out []byte, text string) []byte {
	out = append(out, '"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case r == '\n':
			out = append(out, `\n`...)
		case r < ' ' || r >= 0x7f && r <= 0x9f:
			out = append(out, `\u`+strconv.FormatInt(0x10000+int64(r), 16)[1:]...)
		case r < utf8.RuneSelf:
			out = append(out, byte(r))
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	return append(out, '"')
}
