package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/user"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"grader/grader/override"
	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/render"
)

func (a *app) overrideCommand() *cli.Command {
	return &cli.Command{
		Name: "override", Category: "Marking", Usage: "record a decision about a student's result", ArgsUsage: "STUDENT",
		Description: "The decision goes into overrides.yaml, beside grader.yaml. The reports show it at once,\n" +
			"and every later run keeps it.",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "score", Usage: "set the mark to `N`"},
			&cli.StringSliceFlag{Name: "waive", Usage: "let the would-be mark stand despite `RULE`: banned, misnamed or late"},
			switchFlag("confirm", "accept the result, and take it off the review queue"),
			&cli.StringSliceFlag{Name: "withdraw", Usage: "take back earlier decisions of one `KIND`: score, waive, confirm or all"},
			&cli.StringFlag{Name: "reason", Usage: "say why in `TEXT`, which the student will see (required)"},
			&cli.StringFlag{Name: "by", Usage: "record `NAME` as the author", DefaultText: "your login name"},
			examFlag("decide on the exam `NAME`, if the student sat several"), questionFlag(), outFlag(), configFlag(),
		},
		Action: a.override,
	}
}

func (a *app) override(c *cli.Context) error {
	if err := needArguments(c, 1, 1); err != nil {
		return err
	}
	o, err := readDecision(c)
	if err != nil {
		return usage(err)
	}
	w, err := a.workspace(c)
	if err != nil {
		return err
	}
	defer w.Close()
	decided, err := w.Decide(c.Context, o)
	if err != nil {
		return err
	}
	r := decided.Result
	fmt.Fprintf(a.stdout, "Recorded in %s: %s for %s, %s.\n", w.OverridesPath(), o.Action(), text.Line(string(o.Student)), r.Exam)
	printChanges(a.stdout, decided.Change)
	if wins := render.Decisive(r); len(o.Waive) > 0 && o.Score == nil && wins.Score != nil {
		a.warn(fmt.Sprintf("the mark stays %s, as was set before; for the waiver to count, add a decision with --withdraw score", wins.Score))
	}
	for _, reason := range r.ReviewReasons {
		a.warn("still to review: " + string(reason))
	}
	return nil
}

func readDecision(c *cli.Context) (o override.Override, err error) {
	o = override.Override{
		Student: result.Quoted(c.Args().First()), Exam: examOrQuestion(c), Confirm: c.Bool("confirm"),
		Reason: result.Quoted(strings.TrimSpace(c.String("reason"))),
		By:     result.Quoted(cmp.Or(c.String("by"), author())), At: result.Quoted(time.Now().Format(time.RFC3339)),
	}
	if c.IsSet("score") {
		if o.Score, err = override.ParseScore(c.String("score")); err != nil {
			return o, fmt.Errorf("--score: %w", err)
		}
	}
	for _, name := range c.StringSlice("waive") {
		rule, err := override.ParseWaiver(name)
		if err != nil {
			return o, fmt.Errorf("--waive: %w", err)
		}
		o.Waive = append(o.Waive, rule)
	}
	for _, name := range c.StringSlice("withdraw") {
		kind, err := override.ParseKind(name)
		if err != nil {
			return o, fmt.Errorf("--withdraw: %w", err)
		}
		o.Withdraw = append(o.Withdraw, kind)
	}
	switch {
	case o.Action() == "":
		return o, errors.New("say what you decide: --score N, --waive RULE, --confirm or --withdraw KIND")
	case o.Reason == "":
		return o, errors.New("say why, with --reason TEXT")
	}
	return o, nil
}

func author() string {
	if u, err := user.Current(); err == nil {
		return u.Username
	}
	return os.Getenv("USER")
}
