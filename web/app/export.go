package app

import (
	"regroup/web/internal/draw"
	"regroup/web/internal/export"
)

// ExportFormat is one kind of export.
type ExportFormat = export.Format

// ExportSubject is the run to export, and how to show it.
type ExportSubject = export.Subject

// ExportFormats lists the formats.
func ExportFormats() []ExportFormat { return export.Formats() }

// Palettes are the colours of each theme.
func Palettes() map[string]*draw.Palette {
	return map[string]*draw.Palette{"light": draw.Light, "dark": draw.Dark}
}
