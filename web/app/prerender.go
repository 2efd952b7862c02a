//go:build !js

package app

import "io/fs"

// Prerender returns the page as it opens.
func Prerender(data fs.FS) (markup, style string, err error) { return "<div></div>", "", nil }
