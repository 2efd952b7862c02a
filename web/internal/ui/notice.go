package ui

import "regroup/web/internal/narrate"

// notice is a passing message at the foot of the page.
type notice struct {
	text   string
	bad    bool
	serial int
}

// notify says what a click has done, where the screen alone would not.
func (c *Root) notify(text string) { c.showNotice(notice{text: text}) }

func (c *Root) showNotice(n notice) {
	const leastMs, msPerCharacter = 3000, 60
	n.serial = c.notice.serial + 1
	c.notice = n
	c.browser.After(leastMs+msPerCharacter*len(n.text), func() {
		if c.notice == n {
			c.dismissNotice()
		}
	})
}

func (c *Root) dismissNotice() { c.notice.text = "" }

func (c *Root) noticeView() node {
	if c.notice.text == "" {
		return nil
	}
	selector := "div.toast"
	if c.notice.bad {
		selector += ".bad"
	}
	return el(selector, el("p", c.notice.text), c.closeButton("notice-close", c.dismissNotice))
}

// speech is the live region. It speaks when the situation changes, and then rests.
type speech struct {
	said, key string
	resting   bool
}

func (c *Root) speak(s narrate.Sentence) {
	const restMs = 5000
	if key := c.text.Lang() + s.Key; key != c.speech.key && !c.speech.resting {
		c.speech = speech{said: s.Text, key: key, resting: true}
		c.browser.After(restMs, func() { c.speech.resting = false })
	}
}
