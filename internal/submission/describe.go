package submission

import (
	"cmp"
	"slices"
	"strings"

	"grader/grader/config"
	"grader/grader/diff"
	"grader/grader/exam"
	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/grader/suite"
	"grader/grader/text"
	"grader/internal/call"
	"grader/internal/help/explain"
	"grader/internal/mark"
	"grader/internal/program"
	"grader/reference"
)

// A detail is how much of a run goes into a report.
type detail int

const (
	verdictOnly detail = iota
	inBrief            // the reason and the first difference
	inFull             // the input, the boards and a long diff as well
)

// A report stays small because few cases are told in full, and the very many
// not even in brief.
const (
	casesInFull  = 3
	casesInBrief = 100
)

func describeCases(settings program.Terms, e *mark.Evaluation) []result.Case {
	runs := e.Runs
	cases := make([]result.Case, len(runs))
	imperfect, failed := 0, 0
	for _, i := range suite.ShortestFirst(program.Cases(runs)) {
		r := runs[i]
		if settings.IsHidden(r.Name) {
			cases[i] = result.Case{Name: text.Line(r.Name), Verdict: r.Verdict, Hidden: true}
			continue
		}
		level := verdictOnly
		if r.Verdict != result.Pass || r.Outcome.Stderr != "" {
			imperfect++
			if imperfect <= casesInBrief {
				level = inBrief
			}
		}
		// Blanks alone need no second example.
		if r.Verdict != result.Pass && (failed == 0 || failed < casesInFull && !r.Verdict.Passed()) {
			level = inFull
			failed++
		}
		cases[i] = describe(settings, r, level)
		if cost := e.Costs[r.Name]; cost > 0 {
			cases[i].Cost = &cost
		}
		if weight := settings.Weight(r.Name); weight != result.Whole {
			cases[i].Weight = &weight
		}
	}
	return cases
}

func describe(settings program.Terms, r program.Run, level detail) result.Case {
	c := result.Case{Name: text.Line(r.Name), Verdict: r.Verdict, ExitStatus: r.Outcome.ExitStatus}
	if !r.Judged.Right() {
		c.Credit = new(mark.Percent(r))
	}
	if level == verdictOnly {
		return c
	}
	c.Reason, c.Command = reason(settings, r), commandOf(settings.Exam, r.Input)
	size, stderrLines := diff.Size{Context: 0, Lines: 2}, 2
	if level == inFull {
		size, stderrLines = diff.Size{Context: 18, Lines: 70}, 10
		c.Input = inputOf(settings.Exam, r.Input)
		c.Boards, c.Drawing = describeBoards(r.Judged.Boards), drawingOf(settings, r)
	}
	if r.Verdict != result.Pass {
		c.Diff = diffOf(settings.Exam, r, size)
	}
	c.Stderr = result.Text(text.Safe(text.Clip(r.Outcome.Stderr, stderrLines, 80*stderrLines)))
	return c
}

func reason(settings program.Terms, r program.Run) result.Text {
	said := r.Stop
	switch {
	case r.Stop == "":
		said = r.Judged.Reason
	case settings.Call != nil:
		said = call.Brief(r.Input) + " did not return. " + r.Stop
	case r.Judged.Right():
		said += " The answers that it printed are right."
	}
	return result.Text(text.Line(said))
}

func describeBoards(boards *reference.Boards) *result.Boards {
	if boards == nil {
		return nil
	}
	rows := func(board []string) (rows []result.Quoted) {
		for _, row := range board {
			// A square is one byte; one that cannot be shown must not shift the rest.
			squares := []byte(row)
			for i, square := range squares {
				if square < ' ' || square > '~' {
					squares[i] = '?'
				}
			}
			rows = append(rows, result.Quoted(squares))
		}
		return rows
	}
	return &result.Boards{
		Caption: result.Text(text.Line(boards.Caption)), Expected: rows(boards.Expected), Actual: rows(boards.Actual),
		Focus: boards.Focus, Chequered: boards.Chequered,
	}
}

// addFindings puts the explainers' findings where a report has them.
func addFindings(settings program.Terms, r *result.Result, findings []explain.Finding) {
	var example *program.Run
	for _, f := range findings {
		switch f.Kind {
		case explain.Note:
			r.Notes = append(r.Notes, result.Text(f.Message))
		case explain.Diagnosis:
			r.Diagnosis = append(r.Diagnosis, result.Diagnosis{Fault: f.Fault, Advice: result.Text(f.Message)})
		case explain.Undefined:
			r.UndefinedBehaviour = append(r.UndefinedBehaviour, result.Message{File: f.File, Line: f.Line, Message: result.Text(f.Message)})
		case explain.Endless:
			r.EndlessLoop = &result.Message{File: f.File, Line: f.Line, Message: result.Text(f.Message)}
			if example != nil {
				example.Stop = cmp.Or(stoppedInLoop(example.Outcome.Ending, result.Place(f.File, f.Line)), example.Stop)
				r.SmallestFailure.Reason = reason(settings, *example)
			}
		case explain.Misuse:
			r.MemoryErrors, r.MemoryErrorInput = withFirst(r.MemoryErrors, f), commandAndInput(settings.Exam, f.Input)
		case explain.Leak:
			r.Leaks, r.LeakInput = withFirst(r.Leaks, f), commandAndInput(settings.Exam, f.Input)
		case explain.Example:
			example = new(*f.Run)
			r.SmallestFailingInput = result.Quoted(text.Clip(f.Run.Input, 5000, 64<<10))
			r.SmallestFailure = new(describe(settings, *f.Run, inFull))
			r.SmallestFailure.Credit = nil
			if isShownAsItIs(settings.Exam) {
				r.SmallestFailure.Input = ""
			}
		}
	}
}

// withFirst puts a finding first, in place of the message about its line.
func withFirst(messages []result.Message, f explain.Finding) []result.Message {
	shown := result.Message{File: f.File, Line: f.Line, Message: result.Text(f.Message)}
	others := slices.DeleteFunc(slices.Clone(messages), func(m result.Message) bool { return program.SamePlace(m, shown) })
	return append([]result.Message{shown}, others...)
}

// commandAndInput shows an input as one text, after its command if the cases have arguments.
func commandAndInput(settings *config.Exam, input string) result.Quoted {
	command := commandOf(settings, input)
	if command != "" {
		command = "$ " + command + "\n"
	}
	return result.Quoted(command + inputOf(settings, input))
}

// behaviour is equal for programs whose wrong answers are all the same.
func behaviour(runs []program.Run) result.Quoted {
	if !program.AnyWrong(runs) {
		return ""
	}
	var all strings.Builder
	for _, r := range runs {
		all.WriteString(r.Data)
		if r.Verdict.Stopped() {
			all.WriteString(string(r.Verdict))
		}
	}
	return result.Quoted(exam.Digest(all.String())[:16])
}

// stoppedInLoop says where a program was at a limit, or is empty for a limit that no loop explains.
func stoppedInLoop(ending sandbox.Ending, place string) string {
	switch ending {
	case sandbox.OutOfCPU:
		return "The program was still running at the time limit, in the loop on " + place + "."
	case sandbox.TooMuchOutput:
		return "The program printed far more than any answer needs, in the loop on " + place + "."
	}
	return ""
}
