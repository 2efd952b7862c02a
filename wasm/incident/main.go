//go:build js && wasm

// Command incident is the second wasm: the importer and the adviser, which the page loads when
// they are first needed.
package main

import (
	"regroup/core/incident/desk"
	"regroup/wasm/internal/worker"
)

func main() { worker.Serve(new(desk.Desk).Answer) }
