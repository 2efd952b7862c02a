package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"time"

	"regroup/scripts/site"
)

func runServe(ctx context.Context, env Env, args []string) error {
	flags := flag.NewFlagSet("serve", flag.ContinueOnError)
	addr := flags.String("addr", "127.0.0.1:8080", "where to listen; :8080 serves the whole room, and port 0 picks a free one")
	if err := parseOnlyFlags(flags, args); err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", *addr)
	if err != nil {
		return fmt.Errorf("cannot listen on %s: %w\nChoose another address, such as --addr 127.0.0.1:8081", *addr, errors.Unwrap(err))
	}
	defer listener.Close()
	files, err := site.Build(ctx, site.Options{Source: env.Source})
	if err != nil {
		return failure{err}
	}
	fmt.Fprintf(env.Stdout, "Regroup is at http://%s/\n", listener.Addr())
	server := &http.Server{Handler: files.Handler(), ReadHeaderTimeout: 10 * time.Second}
	return failure{server.Serve(listener)}
}
