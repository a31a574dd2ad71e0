package grader

import (
	"math/big"
	"slices"

	"grader/grader/diff"
	"grader/grader/result"
	"grader/grader/suite"
	"grader/grader/text"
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

func (p *program) describeCases(runs []run) []result.Case {
	cases := make([]result.Case, len(runs))
	imperfect, failed := 0, 0
	for _, i := range suite.ShortestFirst(p.exam.Cases) {
		r := runs[i]
		if p.exam.IsHidden(r.Name) {
			cases[i] = result.Case{Name: text.Line(r.Name), Verdict: r.verdict, Hidden: true}
			continue
		}
		level := verdictOnly
		if r.verdict != result.Pass || r.outcome.Stderr != "" {
			if imperfect++; imperfect <= casesInBrief {
				level = inBrief
			}
		}
		// Blanks alone need no second example.
		if r.verdict != result.Pass && (failed == 0 || failed < casesInFull && !r.verdict.Passed()) {
			level = inFull
			failed++
		}
		cases[i] = r.describe(level)
		if weight := p.exam.Weight(r.Name); weight != result.Whole {
			cases[i].Weight = &weight
		}
	}
	return cases
}

func (r run) describe(level detail) result.Case {
	c := result.Case{Name: text.Line(r.Name), Verdict: r.verdict, ExitStatus: r.outcome.ExitStatus}
	if !r.compared.Right() {
		c.Credit = new(share(100*result.Whole, big.NewRat(int64(r.compared.Earned), int64(r.compared.Possible))))
	}
	if level == verdictOnly {
		return c
	}
	c.Reason = result.Text(text.Line(r.reason()))
	size, stderrLines := diff.Size{Context: 0, Lines: 2}, 2
	if level == inFull {
		size, stderrLines = diff.Size{Context: 18, Lines: 70}, 10
		c.Input = result.Text(text.Safe(text.Clip(r.Input, 40, 2000)))
		c.Boards = describeBoards(r.compared.Boards)
	}
	if r.verdict != result.Pass {
		c.Diff = result.Text(diff.Unified(r.Expected, r.outcome.Stdout, size))
	}
	c.Stderr = result.Text(text.Safe(text.Clip(r.outcome.Stderr, stderrLines, 80*stderrLines)))
	return c
}

func (r run) reason() string {
	switch {
	case r.stop == "":
		return r.compared.Reason
	case r.compared.Right():
		return r.stop + " The answers that it printed are right."
	}
	return r.stop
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

// remarks are what a student should know although it costs nothing.
func remarks(runs []run) []result.Text {
	var notes []result.Text
	if slices.ContainsFunc(runs, func(r run) bool { return r.verdict.Passed() && r.outcome.ExitStatus != 0 }) {
		notes = append(notes, "The program exits with a status other than 0. That costs nothing here, but main should return 0.")
	}
	if slices.ContainsFunc(runs, func(r run) bool { return r.verdict.Passed() && r.outcome.Stderr != "" }) {
		notes = append(notes, "The program writes to standard error. That costs nothing.")
	}
	return notes
}
