package e2e

import (
	"testing"

	"regroup/scripts/e2e/drive"
)

// comparePaints paints each list afresh as well, and keeps the most pixels in which the two differ.
// Where a clip cuts an edge it is smoothed a little differently, which the eye cannot see.
const comparePaints = `(() => {
	const paint = regroupPaint, pixels = (c) => c.getContext("2d").getImageData(0, 0, c.width, c.height).data;
	Object.assign(window, {compared: 0, stale: 0, regroupPaint(canvas, bytes, dpr) {
		const fresh = document.createElement("canvas");
		paint(canvas, bytes, dpr);
		paint(fresh, bytes, dpr);
		const a = pixels(canvas), b = pixels(fresh);
		let wrong = 0;
		for (let i = 0; i < a.length; i += 4) {
			const apart = (k) => Math.abs(a[i + k] * a[i + 3] - b[i + k] * b[i + 3]) / 255;
			if (Math.max(Math.abs(a[i + 3] - b[i + 3]), apart(0), apart(1), apart(2)) > 80) wrong++;
		}
		stale = Math.max(stale, wrong);
		compared++;
	}});
})()`

func TestRepaintingOnlyWhatChangedLeavesNothingStale(t *testing.T) {
	tab := open(t, "", drive.Options{Density: 1.25, Language: "ko"})
	tab.Eval(comparePaints, nil)
	for _, control := range []string{"#next-rebalance", "#next-rebalance", "#play", "#do-crash", "#add-consumer", "#theme"} {
		tab.Click(control)
		tab.Eval("compared = 0", nil)
		if control != "#next-rebalance" {
			tab.Wait("compared > 25")
		}
	}
	if stale := tab.Number("stale"); stale > 0 {
		t.Errorf("%v pixels differ from a fresh painting", stale)
	}
}
