//go:build js && wasm

// Package worker makes a function from bytes to bytes into a program that the
// page reaches through Browser.Incident. web/static/incident-worker.js runs it.
package worker

import (
	"fmt"

	"github.com/hack-pad/safejs"
)

// Serve answers requests for as long as the page lives. A panic in answer
// becomes that request's error.
func Serve(answer func(request []byte) (response []byte)) {
	serve := must(safejs.FuncOf(func(_ safejs.Value, args []safejs.Value) (result any) {
		defer func() {
			if cause := recover(); cause != nil {
				result = map[string]any{"error": fmt.Sprint(cause)}
			}
		}()
		request := make([]byte, must(args[0].Length()))
		must(safejs.CopyBytesToGo(request, args[0]))
		response := answer(request)
		content := must(must(safejs.Global().Get("Uint8Array")).New(len(response)))
		must(safejs.CopyBytesToJS(content, response))
		return map[string]any{"content": safejs.Unsafe(content)}
	}))
	must(safejs.Global().Call("regroupServe", serve.Value()))
	select {}
}

func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}
