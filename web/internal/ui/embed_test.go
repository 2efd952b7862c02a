package ui

import (
	"strings"
	"testing"

	"regroup/core/scenario"
)

func TestWrongPartsOfALinkAreExplained(t *testing.T) {
	for fragment, want := range map[string]string{
		"s=1.AAAA":                "link",
		"s=99.AAAA&t=5000":        "newer",
		"t=soon":                  "milliseconds",
		"embed=1&panels=stag,log": "panels must be",
		"lesson=no-such":          "no-such",
	} {
		u := newUser(t)
		u.browser.Navigate(fragment)
		u.wait(100)
		u.expect("notice", want)
		if !u.root.playground().player.Playing() {
			t.Errorf("%s: the page stands still", fragment)
		}
	}
}

func TestFactsAreToldOnceAndNotWhenSkipped(t *testing.T) {
	u := newUser(t)
	told := func() int { return strings.Count(strings.Join(u.browser.Posted, ""), `"kind":"rebalance-ended"`) }
	u.browser.Receive(`{"regroup": 1, "type": "load", "t": "20s", "scenario": {"version": 1, "duration": "1m",
		"topics": [{"name": "t", "partitions": 2}], "groups": [{"id": "g", "consumers": [{"id": "c1"}, {"id": "c2"}]}]}}`)
	u.wait(100)
	if player := u.root.playground().player; told() != 0 || player.Now() != 20*scenario.Second || player.Playing() {
		t.Fatalf("after load: %v", u.browser.Posted)
	}
	u.browser.Receive(`{"regroup": 1, "type": "act", "action": {"do": "close", "consumer": "c2"}}`)
	u.browser.Receive(`{"regroup": 1, "type": "play"}`)
	u.wait(30_000)
	if told() != 1 {
		t.Errorf("one rebalance was told %d times", told())
	}
}

func TestFactsBeforeTheMomentInTheAddressAreNotTold(t *testing.T) {
	u := newUser(t)
	u.browser.Navigate("embed=1&t=30000")
	u.wait(100)
	if posted := strings.Join(u.browser.Posted, ""); strings.Contains(posted, `"type":"fact"`) || !strings.Contains(posted, `"t":30000`) {
		t.Errorf("posted %v", u.browser.Posted)
	}
}
