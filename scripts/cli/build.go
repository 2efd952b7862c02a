package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"path/filepath"

	"regroup/scripts/site"
)

func runBuild(ctx context.Context, env Env, args []string) error {
	flags := flag.NewFlagSet("build", flag.ContinueOnError)
	out := flags.String("out", "dist", "the folder to write; files of your own in it are left alone")
	lessons := lessonsFlag(flags)
	if err := parseOnlyFlags(flags, args); err != nil {
		return err
	}
	if *out == "" {
		return errors.New("--out needs the name of a folder")
	}
	files, err := buildSite(ctx, env, *lessons)
	if err != nil {
		return err
	}
	if err := files.Write(*out); err != nil {
		return err
	}
	fmt.Fprintf(env.Stdout, "Wrote the site to %s. Copy that folder to any file server,\nor hand out %s (%.1f MB), which needs none.\n",
		*out, filepath.Join(*out, site.OneFile), float64(len(files[site.OneFile]))/1e6)
	return nil
}

func lessonsFlag(flags *flag.FlagSet) *string {
	return flags.String("lessons", "", "a folder of your own lesson files, to add to Regroup's")
}

func buildSite(ctx context.Context, env Env, lessonsDir string) (files site.Files, err error) {
	options := site.Options{Source: env.Source, Progress: env.Stderr}
	if lessonsDir != "" {
		if options.Lessons, err = site.ReadLessons(lessonsDir); err != nil {
			return nil, fmt.Errorf("--lessons: %w", err)
		}
	}
	if files, err = site.Build(ctx, options); err != nil {
		return nil, failure{err}
	}
	return files, nil
}
