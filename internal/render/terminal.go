package render

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/decide"
)

// mostPrinted is how many failed cases Print lists.
const mostPrinted = 10

// Print writes a result for a terminal, in the order of the student's page.
func Print(w io.Writer, r *result.Result) {
	who := strings.TrimSpace(string(r.Student + " " + r.Name))
	if strings.Contains(r.Exam, "/") {
		who = string(r.Student)
	}
	fmt.Fprintf(w, "%s, %s: %s of %s (%s)\n", text.Line(who), r.Exam, r.Mark(), r.MaxScore, StatusLabel(r.Status))
	for _, step := range Arithmetic(r) {
		fmt.Fprintf(w, "  %7s  %s\n", step.Points, text.Line(step.For))
	}
	for _, d := range r.Decisions {
		if d.Void != "" {
			d.Action += result.Text(" (" + d.Void + ")")
		}
		paragraph(w, describeDecision(d))
	}
	// Violations are left to printBuild, which lists them all.
	withoutBans := *r
	withoutBans.Violations = nil
	for _, rule := range rules(&withoutBans) {
		if rule.Settled {
			rule.Text = "Settled: " + rule.Text
		}
		paragraph(w, rule.Text)
	}
	printBuild(w, r)
	for _, doubt := range r.Findings.Doubts {
		paragraph(w, string(doubt))
	}
	for _, reason := range r.ReviewReasons {
		if len(r.Decisions) > 0 && !slices.Contains(r.Findings.Doubts, reason) {
			paragraph(w, "To review: "+string(reason))
		}
	}
	for _, d := range r.Diagnosis {
		paragraph(w, fmt.Sprintf("Diagnosis (%s): %s", d.Fault, d.Advice))
	}
	for _, m := range r.UndefinedBehaviour {
		paragraph(w, fmt.Sprintf("Undefined behaviour%s: %s", onLine(m.File, m.Line), m.Message))
	}
	if r.EndlessLoop != nil {
		paragraph(w, string(r.EndlessLoop.Message))
	}
	printMemory(w, "Memory error", r.MemoryErrors, misuseInput(r))
	printMemory(w, "Leak", r.Leaks, r.LeakInput)
	if r.SmallestFailure != nil {
		smallest := *r.SmallestFailure
		smallest.Name = "Smallest failing input"
		if smallest.Command == "" && smallest.Input == "" {
			smallest.Input = result.Text(text.Clip(string(r.SmallestFailingInput), 40, 2000))
		}
		printCase(w, smallest)
	}
	printRepair(w, r)
	for _, c := range r.Comments {
		paragraph(w, fmt.Sprintf("Comment%s: %s", onLine(c.File, c.Line), c.Text))
	}
	for _, note := range r.Notes {
		paragraph(w, string(note))
	}
	printFailures(w, r.Cases)
	for i := range r.Questions {
		fmt.Fprintln(w, "\n"+strings.Repeat("-", 60))
		Print(w, &r.Questions[i])
	}
}

func printFailures(w io.Writer, cases []result.Case) {
	if len(cases) == 0 {
		return
	}
	paragraph(w, "Cases: "+tally(cases))
	listed := 0
	for _, c := range cases {
		if c.Verdict.Passed() {
			continue
		}
		listed++
		if listed <= mostPrinted {
			fmt.Fprintf(w, "  %-12s  %s\n", verdictLabel(c.Verdict), text.Line(c.Name))
		}
	}
	if listed > mostPrinted {
		fmt.Fprintf(w, "  and %d more\n", listed-mostPrinted)
	}
}

// PrintTrial writes whether a program compiles and keeps to the bans, and then
// each of its cases in full.
func PrintTrial(w io.Writer, r *result.Result) {
	for i, q := range r.Questions {
		paragraph(w, fmt.Sprintf("Question %s", q.Name))
		PrintTrial(w, &r.Questions[i])
	}
	switch {
	case r.Questions != nil:
	case r.Findings.Absent != "":
		paragraph(w, string(r.Findings.Absent))
	case r.Findings.CompileError != "":
		paragraph(w, string(r.Findings.CompileError))
	case len(r.Violations) > 0:
		paragraph(w, banWarning(r))
	default:
		paragraph(w, "It compiles, and breaks no ban.")
	}
	printBuild(w, r)
	for _, remark := range slices.Concat(r.Findings.Doubts, r.Notes) {
		paragraph(w, string(remark))
	}
	for _, d := range r.Diagnosis {
		paragraph(w, string(d.Advice))
	}
	for _, c := range r.Cases {
		printCase(w, c)
	}
}

// printBuild writes the bans that a program breaks, and why it does not compile.
func printBuild(w io.Writer, r *result.Result) {
	for _, v := range r.Violations {
		paragraph(w, describeViolation(v))
	}
	if r.Findings.CompileError != "" && r.CompilerOutput != "" {
		block(w, "gcc says", text.Clip(string(r.CompilerOutput), 30, 4000))
	}
}

// printCase writes one run, with its input and its diff.
func printCase(w io.Writer, c result.Case) {
	paragraph(w, strings.TrimSpace(fmt.Sprintf("%s: %s. %s", c.Name, verdictLabel(c.Verdict), c.Reason)))
	if c.Verdict != result.Pass {
		block(w, "Command", string(c.Command))
		block(w, "Input", string(c.Input))
	}
	block(w, "Drawn", string(c.Drawing))
	block(w, "Difference", string(c.Diff))
	block(w, "Standard error", string(c.Stderr))
}

func onLine(file string, line int) string {
	if line == 0 {
		return ""
	}
	return " on " + result.Place(file, line)
}

func paragraph(w io.Writer, s string) { fmt.Fprintf(w, "\n%s\n", text.Safe(s)) }

func block(w io.Writer, title, body string) {
	if body == "" {
		return
	}
	paragraph(w, title+":")
	for line := range strings.Lines(text.Safe(body)) {
		fmt.Fprintln(w, strings.TrimRight("  "+line, " \n"))
	}
}

// PrintWordings writes a program's own wordings, numbered, beside the model's.
func PrintWordings(w io.Writer, exam string, wordings []decide.Wording) {
	if wordings == nil {
		return
	}
	paragraph(w, fmt.Sprintf("Its own wording in %s; settle it with --wording right or wrong:", exam))
	indented := func(printed result.Quoted) string {
		return strings.ReplaceAll(text.Safe(string(printed)), "\n", "\n"+strings.Repeat(" ", len("  1. they print  ")))
	}
	for i, wording := range wordings {
		fmt.Fprintf(w, "%3d. they print  %s\n     the model   %s\n", i+1, indented(wording.Example.They), indented(cmp.Or(wording.Example.Model, "(nothing)")))
		if !wording.IsOpen() {
			fmt.Fprintf(w, "     settled as  %s\n", wording.State)
		}
	}
}
