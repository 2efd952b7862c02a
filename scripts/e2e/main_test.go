// Package e2e tests the built site in real browsers.
package e2e

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"regroup/scripts/e2e/drive"
	"regroup/scripts/site"
)

const checkout = "../.."

var (
	chromium *drive.Browser

	startChromium = sync.OnceValue(func() (err error) {
		chromium, err = drive.Start()
		return err
	})
	buildSite = sync.OnceValues(func() (site.Files, error) {
		return site.Build(context.Background(), site.Options{Source: os.DirFS(checkout)})
	})
)

func TestMain(m *testing.M) {
	m.Run()
	if chromium != nil {
		chromium.Close()
	}
}

// lacking skips a test for want of a program, except under CI, which has them all.
func lacking(t *testing.T, why any) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(why)
	}
	t.Skip(why)
}

// installedTool returns the path of something that .ci/tools.sh installs.
func installedTool(name string) string {
	cache, _ := os.UserCacheDir() // Without one, the tool is simply not found.
	return filepath.Join(cache, "regroup-tools", name)
}

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("-short leaves out browsers and builds")
	}
}

// tempFile writes a file that lasts for the test, and returns its path.
func tempFile(t *testing.T, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// downloaded clicks something and returns the file that this saves.
func downloaded(t *testing.T, tab *drive.Tab, selector string) []byte {
	t.Helper()
	content, err := os.ReadFile(tab.Download(t.TempDir(), func() { tab.Click(selector) }))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// newTab returns an empty tab. Any error left in its console fails the test.
func newTab(t *testing.T, options drive.Options) *drive.Tab {
	t.Helper()
	skipIfShort(t)
	if err := startChromium(); errors.Is(err, drive.ErrNoChromium) {
		lacking(t, err)
	} else if err != nil {
		t.Fatal(err)
	}
	tab := chromium.NewTab(t, options)
	t.Cleanup(func() {
		for _, problem := range tab.TakeProblems() {
			t.Errorf("console error: %s", problem)
		}
		tab.Close()
	})
	return tab
}

// builtSite returns the site, which is built once. Clone it to change it.
func builtSite(t *testing.T) site.Files {
	t.Helper()
	return mustBuild(t, buildSite)
}

func mustBuild(t *testing.T, build func() (site.Files, error)) site.Files {
	t.Helper()
	skipIfShort(t)
	files, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// serve returns the URL, with a final slash, of a server that lasts for the test.
func serve(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL + "/"
}

// open returns the running playground, as a first visit to fragment finds it.
func open(t *testing.T, fragment string, options drive.Options) *drive.Tab {
	t.Helper()
	tab := newTab(t, options)
	tab.Go(serve(t, builtSite(t).Handler()) + fragment)
	tab.Ready()
	return tab
}
