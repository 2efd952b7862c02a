package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"

	"regroup/scripts/e2e/drive"
)

var (
	monkeySteps = flag.Int("monkey.steps", 200, "steps that the monkey takes")
	monkeySeed  = flag.Uint64("monkey.seed", 1, "seed of the monkey's choices")
)

// pickControl scrolls to one of the controls in use, remembers it and describes it. The header comes
// up less often, so that each tab is worked for a while. Links would leave the page.
const pickControl = `((share, header) => {
	const within = document.querySelector(".dialog") ?? document.querySelector(header ? "#app" : "main");
	const all = [...within.querySelectorAll("button, input, select, textarea, summary, canvas")]
		.filter((e) => !e.disabled && e.checkVisibility() && e.clientWidth > 1);
	const e = all[Math.floor(share * all.length)] ?? document.body;
	e.scrollIntoView({block: "nearest", inline: "nearest"});
	const box = e.getBoundingClientRect();
	window.monkeyTarget = e;
	return {Tag: e.tagName, Type: e.type, ID: e.id, X: box.x, Y: box.y, Width: box.width, Height: box.height};
})(%v, %v)`

const pickOption = `((e, share) => {
	if (!e.isConnected || !e.options?.length) return;
	e.selectedIndex = Math.floor(share * e.options.length);
	for (const name of ["input", "change"]) e.dispatchEvent(new Event(name, {bubbles: true}));
})(monkeyTarget, %v)`

var (
	monkeyTexts = []string{
		"", "0", "1", "3", "-1", "40", "6000", "0.5", "1e9", "NaN", "99999999999999999999", "2s", "1h", "8, 100", "a:1, b:2",
		"orders", "c1", "latest", "{id}", "<img src=x>", "한글", `{"version": 1, "duration": "1m", "topics": [{"name": "t", "partitions": 1}]}`,
	}
	monkeyKeys = []string{
		" ", "ArrowLeft", "ArrowRight", "Shift+ArrowRight", "Shift+ArrowLeft", "Home", "End", "Escape", "Escape",
		"PageDown", "PageUp", "a", "n", "?", "Tab",
	}
)

// TestMonkey clicks, types, drags and resizes at random. For a long run:
//
//	go test ./scripts/e2e -run Monkey -timeout 1h -monkey.steps 10000 -monkey.seed 7
func TestMonkey(t *testing.T) {
	tab, random := open(t, "", drive.Options{}), rand.New(rand.NewPCG(*monkeySeed, 0))
	var trail []string
	defer func() {
		if t.Failed() {
			t.Logf("seed %d, step %d, after %q", *monkeySeed, len(trail), trail[max(0, len(trail)-15):])
		}
	}()
	for range *monkeySteps {
		trail = append(trail, monkeyStep(tab, random))
		// The page answers only if it has not frozen.
		state := tab.String(`document.documentElement.dataset.state`)
		if problems := tab.TakeProblems(); state != "ready" || len(problems) > 0 {
			t.Fatalf("the page is %s: %v", state, problems)
		}
	}
}

func monkeyStep(tab *drive.Tab, random *rand.Rand) string {
	switch roll := random.IntN(100); {
	case roll < 2 && !tab.Is(`document.fullscreenElement`):
		width, height := 360+random.IntN(1300), 500+random.IntN(500)
		tab.Resize(width, height)
		return fmt.Sprint("resize ", width, height)
	case roll < 14:
		key := monkeyKeys[random.IntN(len(monkeyKeys))]
		tab.Eval(`document.activeElement.matches("select, a") && document.activeElement.blur()`, nil)
		tab.Press(key)
		return "press " + key
	}
	var control struct {
		Tag, Type, ID string
		drive.Box
	}
	tab.Eval(fmt.Sprintf(pickControl, random.Float64(), random.IntN(4) == 0), &control)
	point := func() (x, y float64) {
		return control.X + control.Width*(0.05+0.9*random.Float64()), control.Y + control.Height*(0.05+0.9*random.Float64())
	}
	x, y := point()
	switch {
	case control.Tag == "SELECT":
		tab.Eval(fmt.Sprintf(pickOption, random.Float64()), nil)
	case control.Type == "text" || control.Type == "number" || control.Tag == "TEXTAREA":
		text := monkeyTexts[random.IntN(len(monkeyTexts))]
		tab.ClickAt(x, y)
		tab.Eval(`monkeyTarget.select?.()`, nil)
		tab.Press("Backspace")
		if text != "" {
			tab.Press(text)
		}
		return fmt.Sprintf("type %s in #%s", text, control.ID)
	case (control.Tag == "CANVAS" || control.Type == "range") && random.IntN(2) == 0:
		toX, toY := point()
		tab.Drag(x, y, toX, toY)
	default:
		tab.ClickAt(x, y)
	}
	return control.Tag + "#" + control.ID
}
