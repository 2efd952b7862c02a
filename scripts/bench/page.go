package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"

	"regroup/core/scenario"
	"regroup/scripts/e2e/drive"
)

// warmUp lets Chromium compile the busiest functions with its optimising compiler.
const warmUp = 3 * time.Second

func (b *bench) size() {
	for name, content := range b.site() {
		if strings.HasPrefix(name, "assets/main.") && strings.HasSuffix(name, ".bin") {
			row("First download of wasm, gzip", float64(len(content))/1000, atMost(1800, "kB"), "%d bytes", len(content))
		}
	}
}

func (b *bench) frames() {
	for _, c := range []struct {
		what, fragment, click string
		most                  float64
	}{
		{"the default scenario", "", "", 3},
		{"sizing", b.linkAt(b.sizing(4, "10m"), 20*scenario.Second) + "&autoplay=1", "", 8},
		{"sizing beside 3 servers", "tab=sizing", "#simulate", 8},
		{"four variants", "tab=compare", "", 16.7},
	} {
		tab := b.open(c.fragment)
		if c.click != "" {
			tab.Click(c.click)
			tab.Box("#variant-0")
		}
		time.Sleep(warmUp)
		u := b.watch(tab, "frames "+c.what, 8*time.Second)
		row("Main thread for a frame, "+c.what, 1000*u.busy/u.frames, atMost(c.most, "ms"),
			"%.2f ms of it script; %.1f frames a second", 1000*u.script/u.frames, u.frames/u.seconds)
		tab.Close()
	}
}

func (b *bench) idle() {
	tab := b.open("")
	defer tab.Close()
	rest := func(state string) {
		time.Sleep(10500 * time.Millisecond) // The last words to a screen reader may take two of its rests.
		u := b.watch(tab, state, 2*time.Second)
		row("Script while "+state, 1000*u.script, atMost(0, "ms"), "%.0f frames in %.0f s", u.frames, u.seconds)
	}
	tab.Click("#play")
	rest("paused")
	tab.Click("#play")
	drive.Call(tab, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{})
	window := drive.Call(tab, browser.GetWindowForTarget, browser.GetWindowForTargetParams{}).WindowID
	drive.Call(tab, browser.SetWindowBounds, browser.SetWindowBoundsParams{WindowID: window, Bounds: &browser.Bounds{WindowState: "minimized"}})
	tab.Wait("document.hidden && " + jumping)
	rest("hidden")
}

func (b *bench) seek() {
	s := b.opening()
	s.Duration = scenario.Hour
	tab := b.open(b.linkAt(s, s.Duration))
	defer tab.Close()
	tab.Wait("!" + jumping)
	box, random := tab.Box("#timeline"), rand.New(rand.NewPCG(1, 1))
	took := make([]float64, 40)
	b.measure(tab, "seek", func() {
		for i := range took {
			took[i] = timeClick(tab, func() { tab.ClickAt(box.X+box.Width*(0.05+0.9*random.Float64()), box.Y+box.Height/3) }).Release
		}
	})
	slices.Sort(took)
	row("Seek in an hour of the default scenario", slices.Max(took), atMost(50, "ms"),
		"slowest of %d clicks; median %.0f ms", len(took), took[len(took)/2])
}

// controlsAtLimits are clicked in turn, mostly while the run plays as fast as it can.
var controlsAtLimits = []string{
	"#do-stall", "#do-isolate", ".stage", "#side-describe", "#side-log", "#side-protocol",
	"#all-settings", "#dialog-close", "#more-actions", "#dialog-close", "#share", "#dialog-close", "#play", "#next-event", "#previous", "#play",
}

func (b *bench) limits() {
	for _, c := range []struct {
		what            string
		groups, readers int
	}{
		{"one group", 1, 1},
		{"16 groups share the topics", scenario.MaxGroups, 1},
		{"16 groups read every topic", scenario.MaxGroups, scenario.MaxGroups},
	} {
		tab := b.open(b.link(b.atLimits(c.groups, c.readers)))
		tab.Select("#speed", "1000")
		for second := range 11 { // By then, members have their partitions.
			await(tab, second)
		}
		tab.WaitText("#speed-now", "keep up")
		says := tab.Text("#speed-now")
		var took []answer
		b.measure(tab, "limits "+c.what, func() {
			for range roundsAtLimits {
				for _, control := range controlsAtLimits {
					time.Sleep(100 * time.Millisecond)
					a := timeClick(tab, func() { tab.Click(control) })
					a.control = control
					took = append(took, a)
				}
			}
		})
		slices.SortFunc(took, func(a, b answer) int { return cmp.Compare(a.Press, b.Press) })
		slowest, inTime := took[len(took)-1], sort.Search(len(took), func(i int) bool { return took[i].Press > 100 })
		row("Click at the limits, "+c.what, slowest.Press, atMost(100, "ms"), "slowest, on %s; median %.0f ms; %d of %d in time; %.0f MB; says %q",
			slowest.control, took[len(took)/2].Press, inTime, len(took), megabytes(tab), says)
		tab.Close()
	}
}

func (b *bench) memory() {
	s := b.sizing(4, "24h")
	tab := b.open(b.linkAt(s, s.Duration))
	defer tab.Close()
	tab.Eval("watched.hurry = true", nil)
	var levels []string
	for minute := 15; minute <= 24*60; minute += 15 {
		if await(tab, minute*60); minute%(6*60) == 0 || minute == 60 {
			levels = append(levels, fmt.Sprintf("%.0f at %d h", megabytes(tab), minute/60))
		}
	}
	row("Wasm memory over 24 hours of sizing", megabytes(tab), atMost(128, "MB"), "%s", strings.Join(levels, ", "))
}
