// Package drive uses Chromium the way a person does, for the browser tests and
// the screenshot command. It is no API.
package drive

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"time"

	"github.com/chromedp/chromedp"
)

// patience is how long anything may take. It is long for the sake of busy machines.
const patience = 60 * time.Second

// RoomHost is a name for this machine that, like a teacher's laptop on a
// classroom network, the browser does not treat as secure.
const RoomHost = "room.test"

// ErrNoChromium is returned by Start when there is no browser to start.
var ErrNoChromium = errors.New("no Chromium or Chrome on PATH; install one, or set REGROUP_CHROMIUM to its path")

// Browser is a running headless Chromium that can reach only this machine.
type Browser struct {
	ctx   context.Context
	Close func()
}

// Start starts the browser.
func Start() (*Browser, error) {
	path := findChromium()
	if path == "" {
		return nil, ErrNoChromium
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.DisableGPU,
		chromedp.StartTimeout(patience),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP "+RoomHost+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
		// Frames stay in the tab's process, where their scripts and consoles can be reached.
		chromedp.Flag("disable-site-isolation-trials", true),
		chromedp.Flag("disable-features", "Translate,IsolateSandboxedIframes"),
	)
	allocator, stopProcess := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeWindow := chromedp.NewContext(allocator)
	b := &Browser{ctx: ctx, Close: func() {
		closeWindow()
		stopProcess()
	}}
	if err := chromedp.Do(ctx); err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

func eventually(holds func() bool) bool {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(25 * time.Millisecond) {
		if holds() {
			return true
		}
	}
	return false
}

func findChromium() string {
	for _, name := range []string{
		os.Getenv("REGROUP_CHROMIUM"), "chromium", "chromium-browser", "google-chrome", "chrome",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}
