package ui

import (
	"math"
	"strconv"

	"github.com/vugu/vugu"
)

// Field is a labelled control: a text box, unless choices, stops or toggle make it a menu, a
// slider or a switch. Its value is always text; a switch's is "true" or "false".
type Field struct {
	id, label string
	value     string
	set       func(string) // called once a choice is made, a drag ends, or Enter is pressed

	help        string // a line below it
	hint        string // a tooltip
	placeholder string
	class       string // "code" for a label that is Kafka's name; "bare" hides the label
	live        bool   // set is called at each keystroke and each step of a drag

	choices []choice
	stops   []float64            // in rising order
	format  func(float64) string // how a slider's value reads
	toggle  bool

	root *Root
}

// choice is an entry of a menu.
type choice struct{ value, label string }

// field places a control.
func (c *Root) field(f Field) node {
	f.root = c
	return component(&f)
}

// plainChoices are choices labelled with their values.
func plainChoices(values ...string) []choice {
	choices := make([]choice, len(values))
	for i, value := range values {
		choices[i] = choice{value, value}
	}
	return choices
}

func formatNumber(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

func (c *Field) classes() string {
	if c.toggle {
		return "field switch " + c.class
	}
	return "field " + c.class
}

// AttributeList implements vugu.VGAttributeLister, for the control itself.
func (c *Field) AttributeList() []vugu.VGAttribute {
	n := add(&vugu.VGNode{}, attr{"id", c.id}, attr{"title", c.hint}, attr{"placeholder", c.placeholder})
	if c.help != "" {
		add(n, attr{"aria-describedby", c.id + "-help"})
	}
	if c.stops != nil {
		last := len(c.stops) - 1
		add(n, attr{"type", "range"}, attr{"max", strconv.Itoa(last)}, attr{"aria-valuetext", c.reading()},
			attr{"style", "--filled:" + strconv.Itoa(100*c.stop()/max(last, 1)) + "%"})
	} else if c.choices == nil && !c.toggle {
		add(n, attr{"type", "text"}, attr{"autocomplete", "off"}, attr{"autocapitalize", "off"}, attr{"spellcheck", "false"})
	}
	return n.Attr
}

// draft is the value, or what the user is making of it.
func (c *Field) draft() string {
	if draft, editing := c.root.drafts[c.id]; editing {
		return draft
	}
	return c.value
}

func (c *Field) number() float64 {
	x, _ := strconv.ParseFloat(c.draft(), 64) // A slider with no value rests at its start.
	return x
}

// stop is the index of the stop nearest to the value.
func (c *Field) stop() (nearest int) {
	x := c.number()
	for i, stop := range c.stops {
		if math.Abs(stop-x) < math.Abs(c.stops[nearest]-x) {
			nearest = i
		}
	}
	return nearest
}

func (c *Field) shown() string {
	if c.stops != nil {
		return strconv.Itoa(c.stop())
	}
	return c.draft()
}

func (c *Field) reading() string {
	if c.format != nil {
		return c.format(c.number())
	}
	return c.root.text.Float(c.number())
}

func (c *Field) read(event vugu.DOMEvent) string {
	value := event.PropString("target", "value")
	if i, err := strconv.Atoi(value); err == nil && i >= 0 && i < len(c.stops) {
		return formatNumber(c.stops[i])
	}
	return value
}

func (c *Field) edit(event vugu.DOMEvent) {
	if c.live {
		c.set(c.read(event))
	} else {
		c.root.drafts[c.id] = c.read(event)
	}
}

func (c *Field) commit(event vugu.DOMEvent) {
	delete(c.root.drafts, c.id)
	c.set(c.read(event))
}

func (c *Field) flip() { c.set(strconv.FormatBool(c.value != "true")) }
