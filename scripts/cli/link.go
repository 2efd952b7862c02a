package cli

import (
	"context"
	"flag"
	"fmt"
	"net/url"
	"strings"
)

func runLink(_ context.Context, env Env, args []string) error {
	flags := flag.NewFlagSet("link", flag.ContinueOnError)
	base := flags.String("base", "http://127.0.0.1:8080/", "where the playground is hosted (default http://127.0.0.1:8080/)")
	name, err := parseOneFile(flags, args)
	if err != nil {
		return err
	}
	address, _, _ := strings.Cut(*base, "#")
	page, err := url.Parse(address)
	if err != nil || plain(address) != address {
		return fmt.Errorf("--base: %q is not a URL", *base)
	}
	s, err := loadScenario(env, name)
	if err != nil {
		return err
	}
	fragment, err := s.Link()
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(env.Stdout, "%s#%s\n", page, fragment); err != nil {
		return failure{err}
	}
	return nil
}
