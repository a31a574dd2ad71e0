package submission

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"grader/grader/cc"
	"grader/grader/exam"
	"grader/grader/machine"
	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/grader/suite"
	"grader/grader/text"
	"grader/internal/decide"
	"grader/internal/help/explain"
	"grader/internal/help/repair"
	"grader/internal/mark"
	"grader/internal/program"
)

// Options switch on what is too dear to do for everyone.
type Options struct {
	explain.Options
	// Repair is empty for none.
	Repair repair.Effort
}

// freshCases is how many generated inputs a repair is tried on, beyond the exam's.
const freshCases = 150

// drawFresh returns the same cases for every student and every run.
func drawFresh(ctx context.Context, e *exam.Exam) ([]suite.Case, error) {
	const seed = 0x5eed
	var taken []string
	for _, c := range e.Cases {
		taken = append(taken, c.Input)
	}
	if e.Paper.Generate == nil {
		return e.DrawInferred(ctx, seed, freshCases)
	}
	if e.Fuzzer() != nil || e.Generator != nil {
		return e.Draw(ctx, seed, freshCases, taken)
	}
	generated, err := e.Paper.Generate(seed, freshCases/2, taken)
	cases := make([]suite.Case, len(generated))
	for i := 0; err == nil && i < len(cases); i++ {
		cases[i] = suite.Case{Name: generated[i].Name, Input: generated[i].Input}
		cases[i].Expected, err = e.Paper.Solve(cases[i].Input)
	}
	return cases, err
}

// Gave reports whether a result comes from the marker's cases and settings.
func (m *Marker) Gave(r *result.Result) bool {
	return r.MarkedWith.CasesSHA256 == m.markedWith.CasesSHA256 && r.MarkedWith.SettingsSHA256 == m.markedWith.SettingsSHA256
}

func (m *Marker) findRepair(ctx context.Context, e *mark.Evaluation, findings []explain.Finding, effort repair.Effort, rec *decide.Record) error {
	task := repair.Task{Evaluation: e, Exam: m.examOf(m.exam.Cases), Fresh: m.fresh, Wording: m.wording}
	if e.IsBanned() || !task.IsWorthSearching(effort) {
		return nil
	}
	for _, f := range findings {
		task.Example = cmp.Or(f.Run, task.Example)
	}
	found, err := m.searchOnce(ctx, task, effort)
	if found == nil {
		return err
	}
	edits := repair.Between(e.Unit, found.Unit)
	if m.exam.Function != nil {
		// The search saw only a part of the file, and the edits must hold in the whole.
		whole, _, err := m.Mend(ctx, rec.Result, edits)
		if err != nil || whole.Score != found.Score() {
			return err
		}
	}
	change := m.describeChange(e.Unit, found.Evaluation, edits)
	change.Tried += result.Text(furtherTests(found))
	change.CasesOnly = found.Fresh == 0
	rec.SetRepair(change)
	return nil
}

// searchOnce is repair.Find, unless this build of the grader has done the same search before.
// Only what the search proposed is remembered, and that is marked again.
func (m *Marker) searchOnce(ctx context.Context, task repair.Task, effort repair.Effort) (found *repair.Found, err error) {
	example := cmp.Or(task.Example, &program.Run{}).Input
	key := fmt.Sprintf("repair %#v %q %#v %#v %q %q %s", m.markedWith, m.build, m.rulings, task.Unit.Files(), example, effort, task.Score())
	proposal, err := machine.Keep(m.machine, key, func() (repair.Proposal, error) {
		found, err = repair.Find(ctx, task, effort)
		return found.Proposal(), cmp.Or(err, ctx.Err())
	})
	if found != nil || err != nil {
		return found, err
	}
	return task.Mark(ctx, proposal)
}

// Mend marks a result's program with some edits. The case is the first that it fails, or nil.
func (m *Marker) Mend(ctx context.Context, r *result.Result, edits []result.Edit) (decide.Change, *result.Case, error) {
	original := m.exam.UnitOf(r.Submission.Files())
	unit, err := repair.Apply(original, edits)
	if err != nil {
		return decide.Change{}, nil, err
	}
	e, err := m.evaluate(ctx, unit, m.exam.Cases)
	e.Runners.Save()
	if err != nil {
		return decide.Change{}, nil, err
	}
	change := m.describeChange(original, e, edits)
	for _, run := range program.ShortestFirst(e.Runs) {
		if !run.Verdict.Passed() {
			return change, new(describe(m.exam.Terms(), run, inFull)), nil
		}
	}
	return change, nil, nil
}

// describeChange says what the edits of a program earn, given their evaluation.
func (m *Marker) describeChange(original cc.Unit, e *mark.Evaluation, edits []result.Edit) decide.Change {
	change := decide.Change{Repair: result.Repair{Score: e.Score(), Edits: edits, Tried: result.Text(casesPassed(e) + stillLost(e)), Cost: m.exam.Repairs.Cost.Of(m.exam.MaxScore)}}
	change.Private.Wordings = decide.WordingsOf(e.Wordings)
	if len(e.Violations) > 0 {
		change.WouldBeScore = e.Earned
	}
	for _, v := range e.Violations {
		file := max(slices.IndexFunc(original.Files(), func(f sandbox.File) bool { return f.Name == v.File }), 0)
		v.Line = repair.OriginalLine(original.Files()[file].Content, e.Unit.Files()[file].Content, v.Line)
		change.Violations = append(change.Violations, v)
	}
	for _, doubt := range e.Doubts {
		said := result.Text("Once it is changed: " + doubt.Text)
		if doubt.Private {
			change.Private.Doubts = append(change.Private.Doubts, said)
		} else {
			change.Doubts = append(change.Doubts, said)
		}
	}
	return change
}

func countRight(runs []program.Run) (right int) {
	for _, r := range runs {
		if r.IsRight() {
			right++
		}
	}
	return right
}

// casesPassed says how a changed program does on the exam's cases.
func casesPassed(e *mark.Evaluation) string {
	right := countRight(e.Runs)
	switch {
	case e.Failure != "":
		return e.Failure
	case right == len(e.Runs):
		return fmt.Sprintf("It then gets every case right (%d of %d).", right, right)
	}
	return fmt.Sprintf("It then compiles, and gets %d of %s right.", right, text.Count(len(e.Runs), "case"))
}

// stillLost names what else keeps a changed program from full marks, as sentences to follow casesPassed.
func stillLost(e *mark.Evaluation) (said string) {
	for _, step := range e.Steps {
		if step.Points < 0 {
			said += fmt.Sprintf(" It still loses %s for “%s”.", -step.Points, strings.TrimSuffix(step.For, ", taken once"))
		}
	}
	return said
}

// furtherTests says how a repair does beyond them, as a sentence to follow casesPassed.
func furtherTests(found *repair.Found) string {
	switch {
	case found.FailsFresh:
		return " It is still wrong on a newly generated input."
	case found.Fresh > 0:
		return fmt.Sprintf(" It is right on %s too.", text.Count(found.Fresh, "newly generated input"))
	case !found.IsBanned() && countRight(found.Runs) == len(found.Runs):
		return " It was tried on no other input, so it may fit these by luck."
	}
	return ""
}
