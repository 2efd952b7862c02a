package ui

import (
	"regroup/core/scenario"
	"regroup/web/internal/browser"
)

// keyTaker is a page with keys of its own. It reports whether it used the key.
type keyTaker interface{ key(browser.Key) bool }

func (c *Root) key(k browser.Key) bool {
	switch {
	case k.Name == "Escape" && c.dialog != nil:
		c.closeDialog()
	case k.Name == "Escape" && c.presenting:
		c.present(false)
	case c.dialog != nil || k.Typing || k.Alt || k.OnControl && (k.Name == " " || k.Name == "Enter"):
		return false
	case k.Name == "?":
		c.showKeys()
	case k.Code == "KeyP" && !k.Ctrl:
		c.present(!c.presenting)
	case k.Name == "F5" && c.presenting: // A clicker's "start the show" would reload the page.
	default:
		taker, ok := c.page(c.tab).(keyTaker)
		return ok && taker.key(k)
	}
	return true
}

// key works the transport. While presenting, a clicker's buttons do too: they send Page Down, Page
// Up, and B or a full stop.
func (v *viewer) key(k browser.Key) bool {
	const leap = 5 * scenario.Second
	clicker, step := v.root.presenting, arrowStep(k.Name)
	switch {
	case k.Ctrl && k.Code == "KeyZ" && v.player.CanUndo():
		v.player.Undo()
	case k.Ctrl:
		return false
	case k.Name == " " || k.Code == "KeyK" || clicker && (k.Code == "KeyB" || k.Name == "."):
		v.togglePlay()
	case step != 0 && k.Shift:
		v.player.Seek(v.player.Now() + scenario.Duration(step)*leap)
	case step > 0 || clicker && k.Name == "PageDown":
		v.nextEvent()
	case step < 0 || clicker && k.Name == "PageUp":
		v.player.PreviousEvent()
	case k.Code == "KeyN":
		v.nextRebalance()
	case k.Name == "Home":
		v.player.Seek(0)
	case k.Name == "End":
		v.player.Seek(v.run().Reached())
	case k.Code == "KeyA" && v.group() != nil && !v.root.hidden["actions"]:
		v.addConsumer()
	case k.Name == "Escape" && v.selection != nil:
		v.selection = nil
	default:
		return false
	}
	return true
}

func (c *Root) showKeys() {
	c.openDialog(&dialog{title: "page.keys", opener: "keys", body: func() node {
		var rows [][]any
		for _, k := range [...][2]string{
			{"Space", "play"}, {"← →", "event"}, {"Shift + ← →", "leap"}, {"N", "rebalance"}, {"Home, End", "ends"},
			{"A", "add"}, {"Ctrl + Z", "undo"}, {"P", "present"}, {"Page Up, Page Down, B", "clicker"},
		} {
			rows = append(rows, []any{el("kbd", k[0]), c.T("page.key." + k[1])})
		}
		return table(".data", c.T("page.keys.about"), []string{c.T("page.keys.key"), c.T("page.keys.does")}, rows)
	}})
}
