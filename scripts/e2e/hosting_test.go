package e2e

import (
	"testing"

	"regroup/scripts/e2e/drive"
)

func TestStarts(t *testing.T) {
	tab := open(t, "", drive.Options{})
	tab.Wait(drive.Find("[data-canvas] canvas"))
}
