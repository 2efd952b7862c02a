package app

import (
	"regroup/web/internal/draw"
	"regroup/web/internal/export"
)

// What the command line needs to export a run.
type (
	ExportFormat  = export.Format
	ExportSubject = export.Subject
)

// ExportFormats lists the formats.
func ExportFormats() []ExportFormat { return export.Formats() }

// Palettes are the colours of each theme.
func Palettes() map[string]*draw.Palette {
	return map[string]*draw.Palette{"light": draw.Light, "dark": draw.Dark}
}
