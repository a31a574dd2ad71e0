package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"net"
	"net/http"
	"net/netip"
	"time"

	"github.com/urfave/cli/v2"

	"grader/internal/review"
)

// loopback is where browsers find the review, which refuses to answer under any other address.
const loopback = "127.0.0.1"

func (a *app) reviewCommand() *cli.Command {
	return &cli.Command{
		Name: "review", Category: "Marking", Usage: "settle a class in the browser",
		Description: "It prints an address on this machine, which holds a key; whoever has that can mark.\n" +
			"Decisions go into overrides.yaml. Other commands can be used meanwhile. Ctrl-C ends it.",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "port", Value: "0", Usage: "listen on port `N`; 0 for any that is free"},
			&cli.StringFlag{Name: "by", Usage: "record `NAME` as the author, until a marker gives theirs", DefaultText: "each marker is asked"},
			&cli.StringFlag{Name: "listen", Value: loopback, Usage: "in a container, listen on the IPv4 `ADDRESS` to which the host forwards its own " + loopback},
			switchFlag("anonymous", "hide students' names and ids from every marker"),
			outFlag(), casesFlag(), configFlag(), sandboxFlag(),
		},
		Action: a.review,
	}
}

func (a *app) review(c *cli.Context) error {
	port, err := wholeNumber(c, "port", 0, math.MaxUint16)
	if err = cmp.Or(needArguments(c, 0, 0), err); err != nil {
		return err
	}
	address, err := netip.ParseAddr(c.String("listen"))
	if err != nil || !address.Is4() {
		return usage(fmt.Errorf("--listen takes an IPv4 address, not %q; in a container give 0.0.0.0, and otherwise leave it out", c.String("listen")))
	}
	w, err := a.workspace(c)
	if err != nil {
		return err
	}
	defer w.Close()
	listener, err := net.Listen("tcp4", fmt.Sprintf("%s:%d", address, port))
	if err != nil {
		return usage(fmt.Errorf("%w; give another --port, or 0 for any", err))
	}
	defer listener.Close()
	session, err := w.Review(c.Context)
	if err != nil {
		return err
	}
	pages := review.New(session, review.Options{Marker: c.String("by"), Anonymous: c.Bool("anonymous"), Reports: w.ReportsDir})
	server := &http.Server{Handler: pages, ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(c.Context, func() { server.Close() })
	fmt.Fprintf(a.stdout, "http://%s:%d%s\n", loopback, listener.Addr().(*net.TCPAddr).Port, pages.Path)
	fmt.Fprintln(a.stderr, "Open that address in a browser. Whoever has it can change marks. Ctrl-C ends the review.")
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return errors.Join(err, session.Close())
	}
	return session.Close()
}
