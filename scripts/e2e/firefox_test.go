package e2e

import (
	"errors"
	"testing"

	"regroup/scripts/e2e/drive"
	"regroup/scripts/site"
)

func TestFirefox(t *testing.T) {
	skipIfShort(t)
	firefox, err := drive.StartFirefox(t, t.TempDir())
	if errors.Is(err, drive.ErrNoFirefox) {
		lacking(t, err)
	} else if err != nil {
		t.Fatal(err)
	}
	defer firefox.Close()
	const ready = `document.documentElement.dataset.state === "ready"`

	for _, url := range []string{fileURL(tempFile(t, site.OneFile, probeSite(t)[site.OneFile])), serve(t, probeSite(t).Handler())} {
		firefox.Go(url)
		firefox.Wait(ready)
		firefox.Wait(pixelOf(1, 1) + ` === "255,0,0,255"`)
		firefox.Click("text=incident")
		firefox.Wait(`document.querySelector("#log").textContent.includes("re: hello")`)
		firefox.Click("#fidelity")
		firefox.Wait(`getComputedStyle(document.querySelector("table")).borderCollapse === "collapse"`)
	}

	firefox.Go(fileURL(tempFile(t, site.OneFile, builtSite(t)[site.OneFile])))
	firefox.Wait(ready + " && !navigator.onLine")
	before := firefox.Wait(`document.querySelector("canvas").toDataURL()`)
	firefox.Wait(ready + ` && document.querySelector("canvas").toDataURL() !== ` + drive.Quote(before))

	b := newBlog(t, playgroundTag(`sandbox`))
	firefox.Go(b.url)
	firefox.Wait(`document.querySelector("regroup-playground").shadowRoot.querySelector("iframe").style.height !== "480px"`)
	firefox.Wait(`document.querySelector("regroup-playground").seek(10000).then((state) => state.groups[0].state === "Stable")`)
}
