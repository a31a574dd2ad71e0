package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/urfave/cli/v2"

	"grader/grader/config"
	"grader/grader/desk"
	"grader/grader/text"
)

func (a *app) deskCommand() *cli.Command {
	return &cli.Command{
		Name: "desk", Category: "The exam room", Usage: "take students' submissions during an exam", ArgsUsage: "--exam NAME",
		Description: "Runs until Ctrl-C, and shows each submission as it comes. A change to the deadline or the\n" +
			"extensions in grader.yaml takes effect at once. Afterwards, `grader run desk/` marks the store.",
		Flags: []cli.Flag{
			&cli.StringSliceFlag{Name: "exam", Usage: "take submissions to the exam `NAME` (required; repeat it for several)"},
			&cli.StringFlag{Name: "store", Usage: "keep the submissions in `DIR`", Value: "desk", TakesFile: true},
			socketFlag(), casesFlag(), configFlag(), sandboxFlag(),
		},
		Action: a.desk,
	}
}

// socketFlag defaults to /tmp and not TMPDIR, which differs between users.
func socketFlag() cli.Flag {
	return &cli.StringFlag{Name: "socket", Usage: "the desk listens on `PATH`", Value: "/tmp/grader-desk.sock", EnvVars: []string{"GRADER_DESK"}, TakesFile: true}
}

func (a *app) desk(c *cli.Context) error {
	names := slices.Compact(slices.Sorted(slices.Values(append(c.StringSlice("exam"), c.Args().Slice()...))))
	if len(names) == 0 {
		return usage(errors.New("say which exam is being sat, with --exam NAME"))
	}
	w, err := a.workspace(c)
	if err != nil {
		return err
	}
	defer w.Close()
	w.Hide(c.String("store"))
	var servers []*desk.Server
	for _, name := range names {
		server, err := w.Desk(c.Context, name, len(names) > 1)
		if err != nil {
			return err
		}
		at := slices.IndexFunc(servers, func(other *desk.Server) bool { return other.Source == server.Source })
		if at >= 0 {
			return usage(fmt.Errorf("exams %s and %s both ask for %s; give each its own desk, with --socket", servers[at].Exam, name, server.Source))
		}
		settings, _ := w.Exam(name)
		server.Deadline = a.liveDeadline(c, settings)
		if server.Store, err = desk.OpenStore(c.String("store"), server.Exam, server.Source); err != nil {
			return usage(err)
		}
		defer server.Store.Close()
		if deadline := server.Deadline(""); deadline.IsZero() {
			a.warn("exam " + name + " has no deadline, so nothing is late; set `deadline:` in grader.yaml")
		} else if time.Now().After(deadline) {
			a.warn("the deadline has passed, so only students with an extension can submit on time")
		}
		servers = append(servers, server)
	}
	listener, err := desk.Listen(c.String("socket"))
	if err != nil {
		return usage(err)
	}
	defer os.Remove(c.String("socket"))

	fmt.Fprintf(a.stdout, "The desk for %s is listening on %s. Ctrl-C closes it.\n", strings.Join(names, " and "), c.String("socket"))
	a.printSubmitted(servers)
	stopLog := a.startLog(servers)
	servers[0].Also = servers[1:]
	servers[0].Serve(c.Context, listener)
	stopLog()
	a.printSubmitted(servers)
	fmt.Fprintf(a.stdout, "The desk is closed. Mark the exam with `grader run %s`.\n", c.String("store"))
	return nil
}

// liveDeadline reads the settings again whenever their file changes. While it
// is broken or half saved, the last good ones hold.
func (a *app) liveDeadline(c *cli.Context, settings *config.Exam) func(student string) time.Time {
	path := cmp.Or(c.String("config"), config.FileName)
	seen, _ := os.ReadFile(path)
	var mu sync.Mutex
	return func(student string) time.Time {
		mu.Lock()
		defer mu.Unlock()
		if data, _ := os.ReadFile(path); len(data) > 0 && !bytes.Equal(data, seen) {
			seen = data
			if again, err := config.Parse(a.Settings, path, data); err != nil {
				go a.warn("the deadline stays as it was: " + err.Error())
			} else if e, err := again.Exam(settings.Name); err == nil {
				settings = e
			}
		}
		if until, ok := settings.Extensions[student]; ok {
			return until
		}
		return settings.Deadline
	}
}

// startLog prints events from a queue, so that a paused terminal stops no
// submission. A full queue drops lines, never files.
func (a *app) startLog(servers []*desk.Server) (stop func()) {
	lines := make(chan string, 10000)
	for _, server := range servers {
		server.Log = func(student, event string) {
			select {
			case lines <- text.Line(fmt.Sprintf("%s  %s %s", time.Now().Format(time.TimeOnly), student, event) + examLabel(servers, server)):
			default:
			}
		}
	}
	var printer sync.WaitGroup
	printer.Go(func() {
		for line := range lines {
			fmt.Fprintln(a.stdout, line)
		}
	})
	return func() {
		close(lines)
		printer.Wait()
	}
}

// examLabel names a server's exam only where there are several.
func examLabel(servers []*desk.Server, server *desk.Server) string {
	if len(servers) == 1 {
		return ""
	}
	return " for " + server.Exam
}

func (a *app) printSubmitted(servers []*desk.Server) {
	for _, server := range servers {
		if students := server.Store.Students(); len(students) > 0 {
			fmt.Fprintf(a.stdout, "Submitted so far%s (%d): %s\n", examLabel(servers, server), len(students), text.Line(strings.Join(students, ", ")))
		}
	}
}
