package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"time"
)

func runServe(ctx context.Context, env Env, args []string) error {
	flags := flag.NewFlagSet("serve", flag.ContinueOnError)
	addr := flags.String("addr", "127.0.0.1:8080", "where to listen; :8080 serves the whole room, and port 0 picks a free one")
	lessons := lessonsFlag(flags)
	if err := parseOnlyFlags(flags, args); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	listener, err := listen(ctx, *addr) // First, so that a busy port is known at once.
	if err != nil {
		return err
	}
	defer listener.Close()
	files, err := buildSite(ctx, env, *lessons)
	if err != nil {
		return err
	}
	announce(env.Stdout, listener.Addr().(*net.TCPAddr))
	server := &http.Server{Handler: files.Handler(), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return failure{err}
	}
	return nil
}

// addressInUseOnWindows is WSAEADDRINUSE.
const addressInUseOnWindows = syscall.Errno(10048)

func listen(ctx context.Context, addr string) (net.Listener, error) {
	host, _, err := net.SplitHostPort(addr)
	if err != nil {
		return nil, fmt.Errorf("--addr %q is not a host and a port, like 127.0.0.1:8080 or :8080", addr)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, addressInUseOnWindows) {
		return nil, fmt.Errorf("%s is already in use, perhaps by another regroup; stop that, or add --addr %s for any free port",
			addr, net.JoinHostPort(host, "0"))
	}
	if err != nil {
		return nil, fmt.Errorf("--addr %s: %w", addr, err)
	}
	return listener, nil
}

func announce(w io.Writer, addr *net.TCPAddr) {
	url := func(ip net.IP) string {
		return "http://" + net.JoinHostPort(ip.String(), strconv.Itoa(addr.Port)) + "/"
	}
	if !addr.IP.IsUnspecified() {
		fmt.Fprintf(w, "Regroup is at %s (Ctrl+C stops it)\n", url(addr.IP))
		return
	}
	fmt.Fprintf(w, "Regroup is at %s (Ctrl+C stops it)\n", url(net.IPv4(127, 0, 0, 1)))
	addresses, _ := net.InterfaceAddrs() // Without them, the line above is all there is to say.
	for _, address := range addresses {
		if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil && !network.IP.IsLoopback() {
			fmt.Fprintf(w, "Others on your network open %s\n", url(network.IP))
		}
	}
}
