package ui

import (
	"os"
	"strings"
	"testing"

	"regroup/web/internal/browser/fake"
)

// visitor is a user who arrives by a link, with nothing stored.
func visitor(t *testing.T, link string) *user {
	u := newUser(t)
	_, fragment, _ := strings.Cut(link, "#")
	u.browser = fake.New(os.DirFS("../.."))
	u.browser.ReplaceFragment(fragment)
	u.root = New(u.browser)
	u.render()
	u.wait(2000)
	return u
}

func (u *user) share() string {
	u.click("share", "dialog-close")
	return u.browser.Clipboard
}

// back presses the browser's Back button.
func (u *user) back() {
	history := u.browser.History
	u.browser.History = history[:len(history)-2]
	u.browser.Navigate(history[len(history)-2])
	u.render()
	u.wait(200)
}

func digests(v *viewer) (all string) {
	for i := range v.player.Len() {
		all += v.player.Run(i).Report().Digest + " "
	}
	return all + v.player.Now().String()
}

func TestTheAddressOfALongScriptWaitsForARest(t *testing.T) {
	u := newUser(t)
	sends := strings.Repeat(`,{"at": "1h", "do": "send", "producer": "p", "count": 1}`, mostActionsToFollow+1)[1:]
	if err := u.root.playground().openJSON([]byte(`{"version": 1, "duration": "1h", "topics": [{"name": "t", "partitions": 1}],
		"producers": [{"id": "p", "rate": 1}], "groups": [{"id": "g", "consumers": [{"id": "c1"}]}], "actions": [` + sends + `]}`)); err != nil {
		t.Fatal(err)
	}
	u.render()
	opened := u.browser.Fragment()
	u.wait(2 * restMs)
	u.click("do-crash", "play")
	if u.wait(restMs / 2); u.browser.Fragment() != opened {
		t.Error("the address changed before a rest")
	}
	u.wait(restMs)
	reloaded := visitor(t, "#"+u.browser.Fragment())
	if got, want := digests(reloaded.root.playground().viewer), digests(u.root.playground().viewer); got != want {
		t.Errorf("a reload gives %s, not %s", got, want)
	}
}

func TestLinksAndReloadsBringBackTheRunWithItsClicks(t *testing.T) {
	for _, clicks := range [][]string{{}, {"tab-compare"}, {"tab-sizing", "simulate"}} {
		u := newUser(t)
		u.click(clicks...)
		u.set("speed", "10")
		u.wait(1000)
		u.click("do-crash")
		u.wait(300)
		u.click("play", "add-consumer")
		want := digests(u.root.shownViewer())
		for _, link := range []string{"#" + u.browser.Fragment(), u.share()} {
			if other := visitor(t, link); other.root.tab != u.root.tab || digests(other.root.shownViewer()) != want {
				t.Errorf("after %v: %s at %s, want %s", clicks, other.root.tab, digests(other.root.shownViewer()), want)
			}
		}
	}
}

func TestBackReturnsToWhatWasLeft(t *testing.T) {
	u := newUser(t)
	u.wait(1500)
	if u.browser.Fragment() != "" {
		t.Errorf("a first visit became #%s", u.browser.Fragment())
	}
	u.click("add-consumer", "play")
	want := digests(u.root.shownViewer())
	u.set("scenario", "scenarios/02-crash.json")
	u.click("tab-assignors", "member-add", "tab-lessons")
	u.back()
	u.expect("assignors-change", "c4 has joined")
	u.back()
	if p := u.root.playground(); u.root.tab != "playground" || p.starter != "scenarios/02-crash.json" {
		t.Errorf("on %s, with %q", u.root.tab, p.starter)
	}
	u.back()
	if got := digests(u.root.shownViewer()); got != want || len(u.browser.History) != 1 {
		t.Errorf("back at %s, want %s; history %d", got, want, len(u.browser.History))
	}
}

// The links in testdata/v1.links were copied from the page in format version 1, and must always open.
func TestVersionOneLinksOpen(t *testing.T) {
	data, err := os.ReadFile("testdata/v1.links")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		id, rest, _ := strings.Cut(strings.TrimSpace(line), " | ")
		want, link, _ := strings.Cut(rest, " | ")
		u := visitor(t, link)
		if u.root.notice.text != "" {
			t.Errorf("%.30s: %s", link, u.root.notice.text)
		}
		u.expect(id, want)
	}
}

func TestABadLinkLeavesAWorkingPage(t *testing.T) {
	u := newUser(t)
	u.click("tab-compare")
	_, good, _ := strings.Cut(u.share(), "=")
	good, _, _ = strings.Cut(good, "&")
	for link, want := range map[string]string{
		"compare=" + good[:len(good)/2]: "cut",
		"compare=2" + good[1:]:          "version 2",
		"assignors=" + good:             "This tab shows",
		"sizing=" + good:                "corrupt",
		"playground=" + good:            "corrupt",
		"s=" + good:                     "variants",
		"tab=nowhere":                   "nowhere",
		"lesson=nothing":                "nothing",
	} {
		other := visitor(t, "#"+link)
		other.expect("notice", want)
		if other.root.tab != "playground" || !other.root.playground().player.Playing() {
			t.Errorf("%.20s: on %s, not playing", link, other.root.tab)
		}
	}
}
