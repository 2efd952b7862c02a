package ui

import (
	"strings"
	"testing"
)

func (u *user) finishComparison() {
	u.set("speed", "1000")
	for range 100 {
		u.wait(100)
	}
}

func TestFourProtocolsShareOneDeploy(t *testing.T) {
	u := newUser(t)
	u.click("tab-compare")
	u.finishComparison()
	u.expect("clock", "02:00.000")
	u.expect("score-rebalances-0", "7")
	u.expect("score-rebalances-2", "1", "(best)")
	u.expect("score-moved-2", "0")
	u.expect("variant-3", "KIP-848")
}

func TestABusyMemberMakesEagerPauseMost(t *testing.T) {
	u := newUser(t)
	u.click("tab-compare", "compare-busy")
	u.finishComparison()
	paused := func(i int) int64 { return int64(u.root.comparison().player.View(i).Groups[0].Totals.PausedTime / 1000) }
	if min(paused(0), paused(2)) < 2*max(paused(1), paused(3)) {
		t.Errorf("paused ms: eager %d, cooperative %d, static %d, KIP-848 %d", paused(0), paused(1), paused(2), paused(3))
	}
}

func TestAnActionHitsEveryVariant(t *testing.T) {
	u := newUser(t)
	u.click("tab-compare", "compare-partitioners")
	u.wait(500)
	u.click("add-consumer")
	u.finishComparison()
	p := u.root.comparison()
	for i := range 2 {
		if members := p.player.View(i).Groups[0].Members; len(members) != 4 {
			t.Errorf("variant %d has %d members", i, len(members))
		}
	}
	sticky, even := p.player.View(0).Producers[0], p.player.View(1).Producers[0]
	if sticky.Batches*2 > even.Batches {
		t.Errorf("%d sticky batches, %d round robin", sticky.Batches, even.Batches)
	}
}

func TestVaryingASetting(t *testing.T) {
	u := newUser(t)
	u.click("tab-compare", "compare-setting")
	u.set("variant-value-2", "1000")
	u.click("compare-run")
	if text := textOf(u.tree); !strings.Contains(text, "session.timeout.ms=1000 can’t run") || !strings.Contains(text, "heartbeat.interval.ms") {
		t.Errorf("no reason in: %s", text)
	}
	u.set("variant-value-2", "20000")
	u.click("compare-run")
	u.finishComparison()
	u.expect("variant-2", "session.timeout.ms=20000")
	u.expect("score-paused-0", "(best)")
}

func TestAssignorsShowWhatEachDoesAboutAChange(t *testing.T) {
	u := newUser(t)
	u.click("tab-assignors")
	u.expect("sticky-revoked", "10")
	u.expect("cooperative-sticky-revoked", "3")
	u.expect("assignor-cooperative-sticky", "Round 2. ", "c3 gets")
	u.expect("range-balance", "2–4")
	u.click("member-remove-0")
	u.expect("assignors-change", "c1 has left")
	u.expect("uniform-revoked", "0")
	u.set("topic-size-0", "lots")
	u.expect("notice", "1 to 24 partitions")
	u.expect("assignors-change", "c1 has left")
	u.set("lookup-key", "TT0124")
	u.set("lookup-partitions-now", "15")
	u.expect("lookup-error", "only adds partitions")
	u.set("lookup-partitions-then", "20")
	u.expect("lookup-murmur2", "P10")
	u.expect("lookup-crc32", "P9")
	u.expect("lookup-fnv1a", "P2")
}

func TestSizingPlansAndSimulates(t *testing.T) {
	u := newUser(t)
	u.click("tab-sizing")
	u.expect("plan-partitions", "400")
	u.expect("arithmetic", "400 ÷ 100 → 4 servers", "89 × 3.33 s < 300 s")
	u.click("simulate")
	u.expect("variant-1", "3 servers")
	u.set("sizing-throughput", "NaN")
	u.expect("sizing-error", "Records a second")
	u.set("sizing-throughput", "0.01")
	u.click("simulate")
	u.expect("notice", "can’t be simulated")
	u.expect("variant-0", "4 servers")
}
