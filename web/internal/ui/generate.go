package ui

// Each NAME.vugu becomes NAME_gen.go. Declare its struct in NAME.go.
//go:generate go run regroup/web/internal/vugufix/generate
