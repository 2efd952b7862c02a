//go:build js && wasm

// Command wasm is the playground in a browser. It is the only Go here that
// touches the browser, and it does so through safejs.
package main

func main() {
	h := newHost()
	h.guard(h.start)
	select {} // The browser's callbacks do the rest.
}
