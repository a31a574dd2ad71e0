package exam

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"grader/grader/config"
	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/grader/suite"
	"grader/grader/text"
	"grader/internal/judge"
	"grader/internal/judge/stream"
	"grader/internal/program"
	"grader/internal/words"
)

// These look for an exam that would mark right programs wrong.

// checkModel runs the model a second time on each case, once they are solved.
func (e *Exam) checkModel(ctx context.Context) error {
	// A checker is there to accept more than one output.
	mayVary := e.checker != nil
	if !mayVary {
		if err := e.checkModelIgnoresClock(ctx); err != nil {
			return err
		}
	}
	outcomes := make([]sandbox.Outcome, len(e.Cases))
	err := e.Each(len(e.Cases), func(i int) (err error) {
		c := e.Cases[i]
		outcomes[i], err = e.runModel(ctx, e.model.Runners.Rerun, c.Input)
		if err == nil && outcomes[i].Stdout != c.Expected && !mayVary {
			err = fmt.Errorf("mend %s: it printed something else when run again; look for random numbers, the clock or uninitialised memory", e.model.name)
		}
		if outcomes[i].Stdout = c.Expected; err != nil {
			return fmt.Errorf("%s: %w", c.Path, err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return cmp.Or(e.checkWhereModelWrites(outcomes), e.checkModelReadsInput(), e.checkModelMemory(ctx))
}

// checkOutputFiles makes sure that each is expected to hold something.
func (e *Exam) checkOutputFiles() error {
	written := map[string]bool{}
	for _, c := range e.Cases[:len(e.Cases)*min(len(e.OutputFiles), 1)] {
		expected, status := stream.CutStatus(c.Expected)
		if status != 0 && expected == "" {
			continue
		}
		names, contents := stream.Split(expected)
		if len(names) == 0 || !e.areOutputFiles(names[1:]) {
			return fmt.Errorf("%s must hold each output under a heading: `==> stdout <==`, then `==> %s <==`", c.ExpectedPath, strings.Join(e.OutputFiles, " <==`, then `==> "))
		}
		for i, name := range names[1:] {
			entry := e.OutputFiles[e.outputEntry(name)]
			written[entry] = written[entry] || contents[i+1] != "" || config.IsPattern(entry)
		}
	}
	for _, name := range e.OutputFiles {
		if !written[name] && name != config.Stderr {
			return fmt.Errorf("%s: no case of exam %q expects anything in %s; check its name under `output_files:`", e.Origin, e.Name, name)
		}
	}
	return nil
}

// outputEntry returns the place in OutputFiles of a file's own name, or else of the first pattern that has it, or else -1.
func (e *Exam) outputEntry(name string) int {
	own := slices.Index(e.OutputFiles, name)
	if own >= 0 {
		return own
	}
	return slices.IndexFunc(e.OutputFiles, func(entry string) bool { return config.Matches(entry, name) })
}

// areOutputFiles reports whether a run could give these headings, in this order.
func (e *Exam) areOutputFiles(names []string) bool {
	isUnknown := func(name string) bool { return e.outputEntry(name) < 0 || config.IsPattern(name) }
	isMissing := func(entry string) bool { return !config.IsPattern(entry) && !slices.Contains(names, entry) }
	inOrder := slices.IsSortedFunc(names, func(a, b string) int { return cmp.Or(e.outputEntry(a)-e.outputEntry(b), strings.Compare(a, b)) })
	return inOrder && !slices.ContainsFunc(names, isUnknown) && !slices.ContainsFunc(e.OutputFiles, isMissing)
}

// checkModelReadsInput catches a model that prints one thing for every case,
// which would fail the students who are right.
func (e *Exam) checkModelReadsInput() error {
	first := e.Cases[0]
	if slices.ContainsFunc(e.Cases, func(c suite.Case) bool { return c.Expected != first.Expected }) {
		return nil
	}
	varied := slices.ContainsFunc(e.Cases, func(c suite.Case) bool { return c.Input != first.Input })
	inFiles := len(e.InputFiles()) > 0
	switch {
	case strings.TrimSpace(first.Expected) == "":
		return fmt.Errorf("%s: mend %s: it prints nothing on any case; check it, and `input:`", e.Model.Origin, e.model.name)
	case varied && inFiles != e.model.OpensFiles():
		return fmt.Errorf("%s: %s prints the same for every case, and does not seem to read %s; mend it, or `input:`",
			e.Model.Origin, e.model.name, strings.Join(e.Input, " and "))
	case varied:
		e.Warnings = append(e.Warnings, e.model.name+" prints the same for every case; check it, and `input:`")
	}
	return nil
}

func (e *Exam) checkModelObeysBans(ctx context.Context) error {
	if clock := e.model.Clock(); clock != "" && e.checker == nil {
		e.Warnings = append(e.Warnings, fmt.Sprintf("%s calls %s; if its output depends on that, marks will not repeat", e.model.name, clock))
	}
	inspection, err := e.model.Runners.Compiler.Inspect(ctx, e.model.Build, e.Bans)
	switch {
	case err != nil:
		return err
	case len(inspection.Missing) > 0:
		return fmt.Errorf("%s: `within:` names %s, but the model has no such function; mend one or the other", e.Origin, inspection.Missing[0])
	case len(inspection.Violations) == 0:
		return nil
	}
	v := inspection.Violations[0]
	if v.Rule == result.Required {
		return fmt.Errorf("%s:%d: the model misses the exam's own requirement: %s; mend the model or `required:`", e.model.path(v.File), v.Line, v.Message)
	}
	return fmt.Errorf("%s:%d: the model breaks the exam's own ban (%s): %s; mend the model or lift the ban", e.model.path(v.File), v.Line, v.Rule, v.Message)
}

// checkSettings looks for settings that do not fit the cases.
func (e *Exam) checkSettings() error {
	unmatched := func(key, pattern string) {
		if !slices.ContainsFunc(e.Cases, func(c suite.Case) bool { return config.Matches(pattern, c.Name) }) {
			e.Warnings = append(e.Warnings, fmt.Sprintf("exam %q: %q under `%s:` matches no case; give names without .in", e.Name, pattern, key))
		}
	}
	for _, pattern := range e.Hidden {
		unmatched("hidden", pattern)
	}
	for _, part := range e.Parts {
		for _, pattern := range *cmp.Or(part.Cases, new([]string)) {
			unmatched("cases", pattern)
		}
	}
	for _, weight := range e.Weights {
		unmatched("weights", weight.Pattern)
	}
	if !slices.ContainsFunc(e.Cases, func(c suite.Case) bool { return e.Weight(c.Name) > 0 }) {
		return fmt.Errorf("%s: every case of exam %q weighs 0; give one a weight", e.Origin, e.Name)
	}
	return nil
}

// stoppedClock stands in for the C library's, and reads the time from its environment.
const stoppedClock = `#include <stdlib.h>
#include <time.h>
time_t time(time_t *now) { time_t t = atol(getenv("NOW")); return now ? *now = t : t; }
`

// checkModelIgnoresClock runs the model on other days. Run twice in one second,
// a model that seeds its dice from the clock would seem to repeat.
func (e *Exam) checkModelIgnoresClock(ctx context.Context) error {
	if !slices.Contains(e.model.Imports, "time") {
		return nil
	}
	unit := e.model.Unit
	unit.Flags, unit.Others = append(slices.Clone(unit.Flags), "-w"), append(slices.Clone(unit.Others), sandbox.File{Name: "grader-clock.c", Content: stoppedClock})
	built, err := program.Build(ctx, e.Terms(), e.model.Runners, unit)
	if err != nil || built.Failure != "" {
		return err
	}
	const days, mostCases = 8, 4
	for day := range days {
		for _, c := range e.Cases[:min(len(e.Cases), mostCases)] {
			job := built.Job(c)
			job.Env = append(job.Env, fmt.Sprint("NOW=", 1_000_000_000+day*98_765_431))
			r, err := built.Execute(ctx, c, job)
			if err != nil {
				return err
			}
			if built.Terms.Answered(r.Outcome) && !r.Printed(c.Expected) {
				return fmt.Errorf("%s: mend %s: what it prints depends on the clock, so no mark would repeat; take the seed or the date from the input", c.Path, e.model.name)
			}
		}
	}
	return nil
}

// checkWhereModelWrites catches answers that go where nothing is judged.
func (e *Exam) checkWhereModelWrites(outcomes []sandbox.Outcome) error {
	if i := slices.IndexFunc(outcomes, func(o sandbox.Outcome) bool { return o.Made != "" }); i >= 0 {
		made := text.Line(outcomes[i].Made)
		entry := made
		if slices.ContainsFunc(outcomes, func(o sandbox.Outcome) bool { return o.Made != "" && o.Made != outcomes[i].Made }) {
			entry = strconv.Quote("*" + path.Ext(made))
		}
		writes := fmt.Sprintf("%s writes the file %s, which is not marked without `output_files: [%s]`", e.model.name, made, entry)
		if !slices.ContainsFunc(outcomes, func(o sandbox.Outcome) bool { return o.Stdout != outcomes[0].Stdout }) {
			return fmt.Errorf("%s: %s; add that, or have it print its answers", e.Model.Origin, writes)
		}
		e.Warnings = append(e.Warnings, writes)
	}
	if i := slices.IndexFunc(outcomes, func(o sandbox.Outcome) bool { return o.Stderr != "" && o.Succeeded() }); i >= 0 {
		e.Warnings = append(e.Warnings, fmt.Sprintf("%s prints to standard error on %s, which is not compared without `output_files: [stderr]`: a student who leaves that out loses nothing, and one who prints it on standard output is wrong",
			e.model.name, e.Cases[i].Path))
	}
	return nil
}

// checkCaseFiles warns of files that were probably not saved as they were meant.
func (e *Exam) checkCaseFiles() {
	var unended, echoing, binary []string
	for _, c := range e.Cases {
		if c.Input != "" && !strings.HasSuffix(c.Input, "\n") && e.endsInLines() {
			unended = append(unended, c.Path)
		}
		if len(e.BinaryOutputs()) == 0 && suite.LooksBinary(c.Expected) {
			binary = append(binary, c.Path)
		}
		if e.Paper.Solve == nil && isTranscript(c) {
			echoing = append(echoing, c.ExpectedPath)
		}
	}
	if len(binary) > 0 {
		e.Warnings = append(e.Warnings, "the output looks binary for these cases, but is judged as text; name it under `binary:` to have it judged byte for byte: "+words.Some(binary))
	}
	if len(unended) > 0 {
		e.Warnings = append(e.Warnings, "these inputs lack a last newline, which right programs that read by line may need; add one unless that is the test: "+words.Some(unended))
	}
	if 2*len(echoing) > len(e.Cases) {
		e.Warnings = append(e.Warnings, "these expected outputs seem to echo the input, as if copied from a terminal; keep only what the program prints: "+words.Some(echoing))
	}
}

// endsInLines reports whether the last part of a case is text that a program reads.
func (e *Exam) endsInLines() bool {
	last := e.Input[len(e.Input)-1]
	return last != config.Argv && !e.IsBinary(last)
}

// isTranscript reports whether each line of the input ends a line of the expected
// output, in order, with more output after the last.
func isTranscript(c suite.Case) bool {
	rest := "\n" + c.Expected
	for line := range strings.Lines(c.Input) {
		before, after, found := strings.Cut(rest, strings.TrimSpace(line)+"\n")
		if !found || !strings.ContainsAny(before[max(len(before)-1, 0):], " :?>\n") {
			return false
		}
		rest = "\n" + after
	}
	return c.Input != "" && strings.TrimSpace(rest) != ""
}

// checkModelIgnoresBlanks catches a model that takes a last newline for data.
// Every generated input has one, so its answers to them would all be wrong.
func (e *Exam) checkModelIgnoresBlanks(written, tidied string) error {
	if e.model == nil {
		return nil
	}
	before, errBefore := e.Paper.Solve(written)
	after, errAfter := e.Paper.Solve(tidied)
	if errBefore == nil && errAfter == nil && strings.Join(strings.Fields(before), "") != strings.Join(strings.Fields(after), "") {
		return fmt.Errorf("%s gives another answer once this input ends its lines as `input_format` does, with a newline and no spare blanks; mend the model, or save the case that way", e.model.name)
	}
	return nil
}

// checkParts looks for a mark scheme that does not fit the cases.
func (e *Exam) checkParts() error {
	if e.Parts == nil {
		return nil
	}
	// inPart holds the sentences of each part, or its cases; -1 is for none.
	inPart := map[int][]string{}
	if e.judge.Found != nil {
		inPart = e.judge.Survey().Sentences
	} else {
		for _, c := range e.Cases {
			if part := judge.PartOf(e.Parts, c.Name, ""); e.Weight(c.Name) > 0 {
				inPart[part] = append(inPart[part], "the case "+c.Name)
			}
		}
	}
	var total result.Points
	for i, part := range e.Parts {
		if len(inPart[i]) == 0 && part.Marks > 0 {
			return fmt.Errorf("%s: no expected line that states anything is in the part %q, so nobody could earn it; mend its `lines:` or `cases:`, or add a case", part.Origin, part.Name)
		}
		if !part.Bonus {
			total += part.Marks
		}
	}
	if outside := inPart[-1]; len(outside) > 0 {
		e.Warnings = append(e.Warnings, fmt.Sprintf("exam %q: no part has %s; add one without `lines:` or `cases:` to take the rest", e.Name, words.Some(outside)))
	}
	if total != e.MaxScore {
		e.Warnings = append(e.Warnings, fmt.Sprintf("exam %q: the parts come to %s marks, and are scaled to its max_score of %s", e.Name, total, e.MaxScore))
	}
	return nil
}
