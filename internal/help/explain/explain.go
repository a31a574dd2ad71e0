// Package explain finds what helps a student to mend a program. Nothing here
// changes a mark.
package explain

import (
	"context"
	"errors"
	"slices"
	"strings"

	"grader/grader/exam"
	"grader/grader/result"
	"grader/internal/program"
)

// An explainer looks for one kind of help. An error means that it broke, and
// costs only its own findings.
type explainer struct {
	// ofFailedBuilds is true of one that is for programs that do not compile,
	// and false of one that is for those that do.
	ofFailedBuilds bool
	run            func(context.Context, *pass) ([]Finding, error)
}

// explainers are in the order in which they run and their findings are shown.
func explainers() []explainer {
	return []explainer{
		{run: harmlessHabits},
		{run: wrongSignature, ofFailedBuilds: true},
		{run: foreignHabits, ofFailedBuilds: true},
		{run: wrongSignature},
		{run: misplacedInput},
		{run: knownFault},
		{run: smallestInput},
		{run: endlessLoop},
		{run: smallestMisuse},
		{run: smallestLeak},
		{run: freeLeftovers},
		{run: undefinedBehaviour},
		{run: readPastEnd},
		{run: unsetVariables},
		{run: flushedInput},
	}
}

// A Kind says what a Finding is.
type Kind int

const (
	Note      Kind = iota // a remark that costs nothing
	Diagnosis             // the mistake behind the failures, named by Fault
	Example               // the smallest failing input, in Run
	Undefined             // a line that does what C leaves undefined
	Endless               // the loop that a program is stopped in
	Misuse                // a memory error that costs marks, on the smallest Input
	Leak                  // a leak that costs marks, on the smallest Input
)

// A Finding is something to tell the student.
type Finding struct {
	Kind Kind
	// File and Line are the place in the student's source. File is empty if there
	// is only one, and line 0 is all of it.
	File    string
	Line    int
	Message string
	Fault   string
	Run     *program.Run
	Input   string
}

// Options switch on what is too dear to do for everyone.
type Options struct {
	// Sanitize looks for undefined behaviour in every program and case.
	Sanitize bool
}

// A pass is what an explainer has to go on.
type pass struct {
	Options
	exam    *exam.Exam
	program *program.Program
	// runs are in the order of the exam's cases, with all but the verdict withheld
	// from the hidden ones. visible are the others, shortest first.
	runs, visible []program.Run
	ignoresInput  bool
	// hasFault looks at every case, and tells only whether the program has a known fault.
	hasFault func(fault int) (bool, error)
	// hidden holds a key for each input that must not be shown.
	hidden map[string]bool
	// found is what the explainers before this one found.
	found []Finding
}

// All returns every explainer's findings. A program that did not compile has no runs.
func All(ctx context.Context, e *exam.Exam, p *program.Program, runs []program.Run, opts Options) ([]Finding, error) {
	shared := &pass{Options: opts, exam: e, program: p, runs: slices.Clone(runs), ignoresInput: program.IgnoresInput(runs), hidden: map[string]bool{}}
	shared.hasFault = func(fault int) (bool, error) { return e.HasFault(ctx, fault, runs) }
	for i, r := range runs {
		if e.IsHidden(r.Name) {
			shared.runs[i], shared.hidden[inputKey(r.Input)] = r.Withheld(), true
		}
	}
	shared.visible = slices.DeleteFunc(program.ShortestFirst(runs), func(r program.Run) bool { return e.IsHidden(r.Name) })
	var problems []error
	for _, x := range explainers() {
		if x.ofFailedBuilds != (p.Failure != "") {
			continue
		}
		found, err := x.run(ctx, shared)
		shared.found, problems = append(shared.found, found...), append(problems, err)
	}
	return shared.found, errors.Join(problems...)
}

// inputKey is the same for inputs that differ only in their blanks.
func inputKey(input string) string { return strings.Join(strings.Fields(input), " ") }

// first returns the first finding of a kind, or nil.
func (p *pass) first(kind Kind) *Finding {
	if i := slices.IndexFunc(p.found, func(f Finding) bool { return f.Kind == kind }); i >= 0 {
		return &p.found[i]
	}
	return nil
}

func (p *pass) anyRun(holds func(program.Run) bool) bool { return slices.ContainsFunc(p.runs, holds) }

// harmlessHabits are what a student should know although it costs nothing.
func harmlessHabits(_ context.Context, p *pass) (notes []Finding, _ error) {
	if p.anyRun(func(r program.Run) bool { return r.Verdict.Passed() && !p.program.Terms.Answered(r.Outcome) }) {
		notes = append(notes, Finding{Message: "The program exits with a status other than 0. That costs nothing here, but main should return 0."})
	}
	if p.anyRun(func(r program.Run) bool {
		return r.Verdict.Passed() && r.Outcome.Stderr != "" && (p.exam.ExitStatus == "" || r.Outcome.Succeeded())
	}) {
		notes = append(notes, Finding{Message: "The program writes to standard error. That costs nothing."})
	}
	if p.program.Unit.HasSpareMain() {
		notes = append(notes, Finding{Message: "The program has a main function of its own. The examiner's was used in its place, and that costs nothing."})
	}
	return notes, nil
}

func findingAt(kind Kind, m result.Message) Finding {
	return Finding{Kind: kind, File: m.File, Line: m.Line, Message: string(m.Message)}
}
