package cli

import (
	"flag"
	"fmt"
	"io"
	"os"
	"slices"

	"regroup/core/sim"
	"regroup/web/app"
	"regroup/web/locales"
)

// exports are the flags with which run writes files.
type exports struct {
	files              []*string // by app.ExportFormats
	group, lang, theme *string
}

func exportFlags(flags *flag.FlagSet) *exports {
	e := &exports{
		group: flags.String("group", "", "the group in --timeline and --sequence (default the first)"),
		lang:  languageFlag(flags, "exports"),
		theme: flags.String("theme", "light", "the colours of pictures: light or dark"),
	}
	for _, format := range app.ExportFormats() {
		e.files = append(e.files, flags.String(format.Name, "", fmt.Sprintf("write the %s to this .%s file; - is standard output", format.Name, format.Extension)))
	}
	return e
}

// check refuses bad flags before the run is played.
func (e *exports) check() error {
	if err := checkLanguage(*e.lang); err != nil {
		return err
	}
	if app.Palettes()[*e.theme] == nil {
		return fmt.Errorf("--theme: %q is neither light nor dark", *e.theme)
	}
	return nil
}

// takesStdout reports whether an export stands in place of the usual output.
func (e *exports) takesStdout() bool {
	return slices.ContainsFunc(e.files, func(file *string) bool { return *file == "-" })
}

func (e *exports) write(run *sim.Run, stdout io.Writer) error {
	if *e.group != "" {
		if _, exists := run.Report().Groups[*e.group]; !exists {
			return fmt.Errorf("--group: the run has no group %q", *e.group)
		}
	}
	subject := &app.ExportSubject{Run: run, Group: *e.group, Text: locales.Catalog(*e.lang), Palette: app.Palettes()[*e.theme]}
	for i, format := range app.ExportFormats() {
		file := *e.files[i]
		if file == "" {
			continue
		}
		content, err := format.Write(subject)
		if err == nil && file == "-" {
			_, err = stdout.Write(content)
		} else if err == nil {
			err = os.WriteFile(file, content, 0o666)
		}
		if err != nil {
			return failure{fmt.Errorf("--%s: %w", format.Name, err)}
		}
	}
	return nil
}
