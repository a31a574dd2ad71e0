// Package trial tries many small edits of a program for the price of one
// compilation. The edits are built into it side by side, each behind a switch, and
// runtime/trial.c runs one after another within a single sandboxed job.
package trial

import (
	"context"
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"time"

	"grader/grader/cc"
	"grader/grader/config"
	"grader/grader/csource"
	"grader/grader/sandbox"
	"grader/grader/suite"
	"grader/internal/cases/cover"
	"grader/internal/judge/stream"
	"grader/internal/program"
)

//go:embed runtime/trial.c
var runtimeSource string

// Whole is the Closeness of the expected output itself, Aligned that of one that differs only
// in blanks at the ends of lines, and Alike the least of one that differs only in blanks.
const (
	Whole   = 1_000_000
	Aligned = Whole - 1
	Alike   = Whole - 1000
)

// A Pick chooses one edit of a switched program. The zero Pick is none.
type Pick struct {
	Switch int
	// Number and Text are what the edit's grader_number and grader_text stand for.
	Number int
	Text   string
}

// A Case is one to try picks on.
type Case struct {
	suite.Case
	// Steps bounds the turns of loops and the calls.
	Steps int
	// A pick whose Closeness is below Floor is tried on no later case.
	Floor int
}

// A Result is how one pick did on one case.
type Result struct {
	Closeness int
	// Endless is true if it ran out of steps, or printed far too much.
	Endless bool
	Crashed bool
	Steps   int
	// Counts are a Watched program's, by statement; if Endless, of the later steps only.
	Counts []int
}

// A Bench is a program built for trials.
type Bench struct {
	program *program.Program
	binary  string
	board   *Board
	// places is how many counts each result has.
	places int
}

// compile builds a unit whose file has been replaced by a switched one.
func compile(ctx context.Context, p *program.Program, file int, source string) (cc.Build, error) {
	runtime, err := p.Runners.Object(ctx, "grader-trial.c", runtimeSource)
	if err != nil {
		return cc.Build{}, err
	}
	unit := p.Unit.With(file, source)
	for i, f := range unit.Files() {
		if i == file || strings.HasSuffix(f.Name, ".c") {
			unit = unit.With(i, declarations+withSteps(f.Content))
		}
	}
	unit.Given = slices.Clone(unit.Given)
	for i, f := range unit.Given {
		if strings.HasSuffix(f.Name, ".c") {
			unit.Given[i].Content = declarations + withSteps(f.Content)
		}
	}
	unit.Others = append(slices.Clone(unit.Others), runtime)
	// gcc looks for what the exam's flags warn of even under -w, which takes a tenth of its time.
	unit.Flags = append(program.WithoutWarnings(unit.Flags), "-w", "-O0", "-fmax-errors=0", "-fno-diagnostics-show-caret",
		"-fno-asynchronous-unwind-tables", "-ftrack-macro-expansion=0", "-pipe", "-s", "-fno-pie", "-fno-canonical-system-headers",
		"-Dregister=",                           // an edit may take a variable's address
		"--param=ira-max-conflict-table-size=0", // the quicker way to allot registers
		"-Wl,-z,relro,-z,now")                   // so that a wild write cannot divert the runtime's own calls
	for _, name := range strings.Fields("main exit malloc calloc realloc free fopen freopen fclose system sleep usleep nanosleep") {
		unit.Flags = append(unit.Flags, "-Wl,--wrap="+name)
	}
	return p.Runners.Compiler.Attempt(ctx, unit)
}

// declarations take one line, and leave the numbers of the others as they were.
const declarations = "extern int grader_number; extern const char *grader_text; extern unsigned short grader_on[]; " +
	"extern __thread int grader_counts[]; void grader_step(void); int grader_compare(double, double);\n#line 1\n"

// withSteps has every turn of a loop counted.
func withSteps(source string) string {
	var out strings.Builder
	last, depth, semicolons := "", 0, 0 // depth is of the brackets in a for loop's head
	pending := false
	for _, t := range csource.Tokens(source) {
		if t.Kind == csource.Space || t.Kind == csource.Comment {
			out.WriteString(t.Text)
			continue
		}
		if pending && t.Text != ")" {
			out.WriteByte(',')
		}
		out.WriteString(t.Text)
		pending = false
		switch {
		case t.Text == "(" && last == "while":
			pending = true
		case t.Text == "(" && (last == "for" || depth > 0):
			depth++
		case t.Text == ")" && depth > 0:
			depth--
		case t.Text == ";" && depth == 1:
			semicolons++
			pending = semicolons%2 == 0
		}
		if last = t.Text; pending {
			out.WriteString("grader_step()")
		}
	}
	return out.String()
}

// mostRestarts is how many picks may upset the runtime before the rest are given up.
const mostRestarts = 12

// Run returns each pick's results, which end at the first case below its floor.
// A pick that could not be tried has none.
func (b *Bench) Run(ctx context.Context, picks []Pick, cases []Case) ([][]Result, error) {
	var results [][]Result
	for restarts := 0; len(results) < len(picks) && restarts <= mostRestarts; restarts++ {
		// The steps are the budget; these limits are for what escapes them.
		limits := b.program.Terms.Limits
		limits.CPU, limits.Wall, limits.Memory, limits.Disk = 4*time.Second, 5*time.Second, 2*limits.Memory+64<<20, 64<<20
		job := program.Job(b.binary, limits)
		job.Files, job.Wanted = []sandbox.File{{Name: "grader-plan", Content: b.plan(picks[len(results):], cases)}}, []string{"grader-results"}
		outcome, err := b.program.Runners.Run(ctx, job)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(outcome.Files[0]) {
			results = append(results, b.read(line))
		}
		if results = append(results, nil); outcome.TimedOut() {
			break
		}
	}
	return append(results, make([][]Result, len(picks))...)[:len(picks)], nil
}

func (b *Bench) plan(picks []Pick, cases []Case) string {
	var plan []byte
	numbers := func(all ...int) {
		for _, n := range all {
			plan = append(strconv.AppendInt(plan, int64(n), 10), ' ')
		}
	}
	texts := func(all ...string) {
		for _, s := range all {
			numbers(len(s))
			plan = append(append(plan, s...), ' ')
		}
	}
	terms := b.program.Terms
	outputs := append([]string{""}, terms.OutputFiles[:min(len(terms.OutputFiles), 12)]...)
	numbers(b.places, len(outputs))
	texts(outputs...)
	numbers(len(cases))
	for _, c := range cases {
		job := b.program.Job(c.Case)
		expected, ending := endingOf(terms, c.Expected)
		numbers(c.Floor, c.Steps, ending.lowest, ending.highest, cover.Bit(ending.isAll), len(job.Args))
		texts(job.Args...)
		numbers(1 + len(job.Files))
		for _, file := range append([]sandbox.File{{Content: job.Stdin}}, job.Files...) {
			texts(file.Name, file.Content)
		}
		names, contents := stream.Outputs(expected)
		for i, name := range names[1:] {
			if !slices.Contains(terms.OutputFiles, name) { // it is under a pattern
				contents[i+1] = name + contents[i+1]
			}
		}
		texts(strings.Join(contents, ""))
	}
	numbers(len(picks))
	for _, pick := range picks {
		numbers(pick.Number)
		texts(pick.Text)
		variants := b.turnedOnBy(pick)
		numbers(len(variants))
		for _, v := range variants {
			numbers(v.host.place, v.number)
		}
	}
	return string(plan)
}

// turnedOnBy returns a pick's variants, or none unless all of them have compiled.
func (b *Bench) turnedOnBy(pick Pick) []*variant {
	if pick.Switch == 0 {
		return nil
	}
	variants := b.board.switches[pick.Switch-1]
	if slices.ContainsFunc(variants, func(v *variant) bool { return v.isBroken }) {
		return nil
	}
	return variants
}

// An ending is the range of exit statuses that are right for a case.
type ending struct {
	lowest, highest int
	// isAll is true if nothing but the status is judged.
	isAll bool
}

func endingOf(terms program.Terms, expected string) (output string, e ending) {
	const highestStatus = 255
	switch {
	case terms.ExitStatus == "" && terms.NonzeroExitFails:
		return expected, ending{}
	case terms.ExitStatus == "":
		return expected, ending{highest: highestStatus}
	}
	output, status := stream.CutStatus(expected)
	e = ending{lowest: status, highest: status, isAll: status != 0 && terms.Compare != config.Exact}
	if status != 0 && terms.ExitStatus == config.NonzeroStatus {
		e.lowest, e.highest = 1, highestStatus
	}
	return output, e
}

// read trusts nothing, since the program could have written the line itself.
func (b *Bench) read(line string) (results []Result) {
	const crashed, endless = 2, 3
	var numbers []int
	for field := range strings.FieldsSeq(line) {
		n, _ := strconv.Atoi(field)
		numbers = append(numbers, max(n, 0))
	}
	for size := 3 + b.places; len(numbers) >= size; numbers = numbers[size:] {
		results = append(results, Result{
			Closeness: min(numbers[0], Whole), Endless: numbers[1] == endless, Crashed: numbers[1] == crashed, Steps: numbers[2], Counts: numbers[3:size],
		})
	}
	return results
}
