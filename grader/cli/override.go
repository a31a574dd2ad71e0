package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"os/user"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"grader/grader/config"
	"grader/grader/override"
	"grader/grader/result"
	"grader/grader/text"
	"grader/grader/yamlfile"
	"grader/internal/workspace"
)

func (a *app) overrideCommand() *cli.Command {
	return &cli.Command{
		Name: "override", Category: "Marking", Usage: "record a decision about students' results", ArgsUsage: "STUDENT...",
		Description: "The decision goes into overrides.yaml, beside grader.yaml. The reports show it at once,\n" +
			"and every later run keeps it.",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "score", Usage: "set the mark to `N`"},
			&cli.StringFlag{Name: "adjust", Usage: "add `N` marks to whatever the mark becomes, or take them with a minus sign"},
			switchFlag("accept-repair", "let the repair's mark count, less its cost"),
			&cli.StringSliceFlag{Name: "source", Usage: "let the mark of `FILE`, a copy that you mended, count in the same way", TakesFile: true},
			&cli.StringFlag{Name: "cost", Usage: "take `N` marks, or N%, for the repair or the copy", DefaultText: "the exam's"},
			&cli.StringSliceFlag{Name: "rubric", Usage: "fill in the rubric with these `ITEMS`, or none"},
			&cli.StringFlag{Name: "comment", Usage: "tell the student `TEXT`"},
			&cli.StringFlag{Name: "line", Usage: "put the comment on line `N`, or FILE:N"},
			&cli.StringSliceFlag{Name: "waive", Usage: "let the would-be mark stand despite `RULE`: banned, misnamed or late"},
			&cli.StringFlag{Name: "wording", Usage: "say that the student's own wording is `right` or wrong, for everyone who has it"},
			&cli.StringSliceFlag{Name: "rows", Usage: "rule on only these `ROWS` of the wording, as grader show numbers them"},
			switchFlag("confirm", "accept the result, and take it off the review queue"),
			&cli.StringSliceFlag{Name: "withdraw", Usage: "take back earlier decisions of one `KIND`: score, adjust, waive, confirm, repair, rubric, comment, wording or all"},
			&cli.StringFlag{Name: "reason", Usage: "say why in `TEXT`, which the student will see (required, except with --accept-repair, --rubric, --comment and --wording)"},
			&cli.StringFlag{Name: "by", Usage: "record `NAME` as the author", DefaultText: "your login name, which students do not see"},
			examFlag("decide on the exam `NAME`, if the student sat several"), questionFlag(), outFlag(), configFlag(),
		},
		Action: a.override,
	}
}

func (a *app) override(c *cli.Context) error {
	if err := needArguments(c, 1, math.MaxInt); err != nil {
		return err
	}
	o, err := readDecision(c)
	if err != nil {
		return usage(err)
	}
	var mended []result.SourceFile
	for _, path := range c.StringSlice("source") {
		data, err := os.ReadFile(path)
		if err != nil {
			return usage(fmt.Errorf("--source: %w", err))
		}
		mended = append(mended, result.SourceFile{Name: filepath.Base(path), Source: result.Source(data)})
	}
	var rows []int
	for _, written := range c.StringSlice("rows") {
		row, err := strconv.Atoi(written)
		if err != nil || o.Wording == "" || c.NArg() > 1 {
			return usage(errors.New("--rows goes with --wording for one student, and takes numbers like 1,3"))
		}
		rows = append(rows, row)
	}
	var price *config.Amount
	if c.IsSet("cost") {
		price, err = workspace.ParseCost(c.String("cost"))
		if err != nil {
			return usage(fmt.Errorf("--cost: %w", err))
		}
	}
	var proposals []workspace.Proposal
	for i, student := range c.Args().Slice() {
		if o.Student = result.Quoted(student); !slices.Contains(c.Args().Slice()[:i], student) {
			proposals = append(proposals, workspace.Proposal{Override: o, Copy: mended, Rows: rows, Price: price})
		}
	}
	w, err := a.workspace(c)
	if err != nil {
		return err
	}
	defer w.Close()
	decided, err := w.Decide(c.Context, proposals...)
	if err != nil {
		return err
	}
	for _, o := range decided.Made {
		fmt.Fprintf(a.stdout, "Recorded in %s: %s for %s, %s.\n", w.OverridesPath(), o.Action(), text.Line(string(o.Student)), o.Exam)
	}
	if decided.Others > 0 {
		fmt.Fprintf(a.stdout, "It holds for %s too.\n", text.Count(decided.Others, "other student"))
	}
	printChanges(a.stdout, decided.Change)
	for i, r := range decided.Results {
		who := ""
		if len(decided.Results) > 1 {
			who = text.Line(string(r.Student)) + ": "
		}
		if caveat := decided.Caveats[i]; caveat != nil {
			a.warn(who + caveat.Error())
		}
		for _, reason := range r.ReviewReasons {
			a.warn(who + "still to review: " + string(reason))
		}
	}
	return nil
}

func readDecision(c *cli.Context) (o override.Override, err error) {
	o = override.Override{
		Exam: examOrQuestion(c), Confirm: c.Bool("confirm"), AcceptRepair: c.Bool("accept-repair"), Comment: result.Quoted(strings.TrimSpace(c.String("comment"))),
		Reason: result.Quoted(strings.TrimSpace(c.String("reason"))),
		By:     result.Quoted(cmp.Or(c.String("by"), author())), ByLogin: c.String("by") == "", At: result.Quoted(time.Now().Format(time.RFC3339)),
	}
	for _, flag := range []struct {
		name  string
		into  **result.Points
		parse func(string) (*result.Points, error)
	}{{"score", &o.Score, override.ParseScore}, {"adjust", &o.Adjust, override.ParseAdjustment}} {
		if c.IsSet(flag.name) {
			if *flag.into, err = flag.parse(c.String(flag.name)); err != nil {
				return o, fmt.Errorf("--%s: %w", flag.name, err)
			}
		}
	}
	if c.IsSet("wording") {
		o.Wording, err = yamlfile.OneOf("right", "wrong")(c.String("wording"))
		if err != nil {
			return o, fmt.Errorf("--wording: %w", err)
		}
	}
	if c.IsSet("rubric") {
		o.Rubric = new(append([]string{}, slices.DeleteFunc(c.StringSlice("rubric"), func(name string) bool { return name == "none" || name == "" })...))
	}
	if place := c.String("line"); place != "" {
		at := strings.LastIndex(place, ":")
		if o.Line, _ = strconv.Atoi(place[at+1:]); o.Line < 1 || o.Comment == "" {
			return o, errors.New("--line goes with --comment, and takes a line like 12 or stack.c:12")
		}
		o.File = place[:max(at, 0)]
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
	mends := c.IsSet("source")
	decidesMore := slices.ContainsFunc([]string{"score", "adjust", "waive", "confirm", "withdraw"}, c.IsSet)
	switch {
	case o.Action() == "" && !mends:
		return o, errors.New("say what you decide: --score N, --waive RULE, --confirm or --withdraw KIND; `grader override --help` has more")
	case mends && (o.AcceptRepair || c.NArg() > 1):
		return o, errors.New("--source is for one student, and stands in place of --accept-repair")
	case c.IsSet("cost") && !mends && !o.AcceptRepair:
		return o, errors.New("--cost goes with --accept-repair or --source; to take marks off, use --adjust")
	case o.Reason == "" && o.AcceptRepair && !decidesMore:
		o.Reason = "It is a small slip."
	case o.LacksReason(), mends && o.Reason == "":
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
