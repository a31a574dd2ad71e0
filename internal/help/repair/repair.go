// Package repair searches for the smallest change that mends a program. Whatever
// it finds has been built and marked as a submission would be.
//
// An editor offers small edits, each with a rarity that says how seldom students make
// the mistake that it mends. The search tries the least rare first, on one of two paths:
//
//   - A program that does not compile goes to mendBuild. It offers edits for gcc's first
//     error, compiles each, and goes on from those that leave fewest errors.
//   - A program that is wrong goes to mendAnswers. Each round builds hundreds of edits
//     into one program behind switches (see package trial), and keeps those that bring
//     the output closer to what is expected. Only the best few are marked.
//
// A new kind of edit is a short method of editor that calls add. Call it from
//
//   - expression or statement, if it is within a function;
//   - declarations, if it changes a type, a size or a global value;
//   - punctuation, if it is for a file that does not parse;
//   - byMessage, if it answers one of gcc's errors.
//
// Edits of equal rarity are tried in the order of their offer, and budgets cut the list
// short, so the order of those calls decides which repair is found.
//
// No edit takes code from the model, or a number from a case. Only wording is taken
// from expected output, and only from that of visible cases.
package repair

import (
	"context"

	"grader/grader/cc"
	"grader/grader/result"
	"grader/grader/suite"
	"grader/internal/mark"
	"grader/internal/program"
)

// largestSource is the most that is searched, in bytes.
const largestSource = 64 << 10

// A Task is a program to mend.
type Task struct {
	// Evaluation is the program's own, under Exam.
	*mark.Evaluation
	Exam mark.Exam
	// Example is the smallest run known to fail, or nil.
	Example *program.Run
	// Fresh returns generated cases beyond the exam's, if it can.
	Fresh func() ([]suite.Case, error)
	// Wording returns the exam's, from ReadWording.
	Wording func() Wording
}

// Found is a changed program, as it would be marked if it were handed in.
type Found struct {
	*mark.Evaluation
	// Fresh counts the generated cases that it was tried on.
	Fresh int
	// FailsFresh is true if it got the last of those wrong.
	FailsFresh bool
	// addsFault is true if it has a kind of fault that the student's program was seen not to have.
	addsFault bool
}

// IsWorthSearching reports whether there are marks to win, and the effort allows a search for them.
func (t Task) IsWorthSearching(effort Effort) bool {
	ownCode := cc.Unit{Source: t.Unit.Source, Own: t.Unit.Own}.Text()
	return budgetFor(effort).depth > 0 && t.Earned != t.Terms.FullMarks() && len(ownCode) <= largestSource
}

// Find takes a task that is worth searching, and returns nil if it finds no repair.
func Find(ctx context.Context, task Task, effort Effort) (*Found, error) {
	s := &search{Task: task, toBeat: task.Score(), budget: budgetFor(effort), seen: map[visit]bool{}}
	if err := s.run(ctx); err != nil {
		return nil, err
	}
	return s.best, nil
}

// A Proposal is a Found without its marking, so that it can be kept. The zero Proposal is no repair.
type Proposal struct {
	// Sources has one for each of the program's files.
	Sources    []string
	Fresh      int
	FailsFresh bool
}

// Proposal may be called on nil.
func (f *Found) Proposal() (p Proposal) {
	if f == nil {
		return p
	}
	for _, file := range f.Unit.Files() {
		p.Sources = append(p.Sources, file.Content)
	}
	p.Fresh, p.FailsFresh = f.Fresh, f.FailsFresh
	return p
}

// Mark evaluates what an earlier search for the same task proposed. It returns nil for no repair.
func (t Task) Mark(ctx context.Context, p Proposal) (*Found, error) {
	if p.Sources == nil {
		return nil, nil
	}
	unit := t.Unit
	for i, source := range p.Sources {
		unit = unit.With(i, source)
	}
	evaluation, err := t.markChanged(ctx, unit)
	if err != nil {
		return nil, err
	}
	return &Found{Evaluation: evaluation, Fresh: p.Fresh, FailsFresh: p.FailsFresh}, nil
}

func (t Task) markChanged(ctx context.Context, unit cc.Unit) (*mark.Evaluation, error) {
	evaluation, err := mark.Evaluate(ctx, t.Exam, t.Runners, unit)
	// A function is built without the helpers that it no longer calls, which is no part of the repair.
	evaluation.Unit.Source = unit.Source
	return evaluation, err
}

func (f *Found) isRight() bool {
	return f.Runs != nil && !f.IsBanned() && !f.FailsFresh && !f.addsFault && allRight(f.Runs)
}

func (f *Found) hasFullMarks() bool { return f.Score() == f.Terms.FullMarks() }

// isFailedBy reports whether a run on a generated case shows a fault. Other wording is
// a fault only if it would cost a mark, and the exam's cases have cost none.
func (f *Found) isFailedBy(r program.Run) bool {
	wordingCounts := f.hasFullMarks() && f.Terms.Deductions.Format.Points > 0
	return !r.IsRight() || r.Verdict == result.Misformat && wordingCounts
}
