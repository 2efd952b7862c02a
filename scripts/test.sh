#!/usr/bin/env bash
# Runs all the tests, which need only Go. Those that also need Chromium, Firefox, Node.js or
# MkDocs are skipped where that is missing, except under CI, where they fail.
# Arguments go to go test: -short leaves out the browsers.
set -euo pipefail
cd "$(dirname "$0")/.."

# note_missing WHAT PROGRAM... says what will be skipped if none of the programs is there.
note_missing() {
  local what=$1 program
  shift
  for program; do
    if command -v "$program" >/dev/null; then return; fi
  done
  echo "No $1 on PATH: skipping $what." >&2
}

note_missing "the browser tests" chromium chromium-browser google-chrome chrome \
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" "${REGROUP_CHROMIUM:-}"
note_missing "the Firefox tests" firefox firefox-esr
note_missing "the tests that run wasm outside a browser" node
note_missing "the MkDocs example" mkdocs

go test -timeout 45m "$@" ./...
