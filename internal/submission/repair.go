package submission

import (
	"cmp"
	"context"

	"grader/grader/cc"
	"grader/grader/exam"
	"grader/grader/machine"
	"grader/grader/result"
	"grader/grader/suite"
	"grader/internal/help/explain"
	"grader/internal/help/repair"
	"grader/internal/run/program"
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
	if e.Fuzzer() != nil || e.Generator != nil || e.Paper.Generate == nil {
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

func (m *Marker) findRepair(ctx context.Context, p *program.Program, runs []program.Run, findings []explain.Finding, effort repair.Effort, r *result.Result) (err error) {
	task := repair.Task{
		Marked: repair.Marked{Program: p, Runs: runs, Score: *cmp.Or(r.Findings.Earned, new(result.Points))}, Cases: m.exam.Cases, Fresh: m.fresh,
		Mark: func(unit cc.Unit) (repair.Marked, error) { return m.markChanged(ctx, p.Runners, unit) },
	}
	for _, f := range findings {
		task.Example = cmp.Or(f.Run, task.Example)
	}
	if len(r.Violations) == 0 {
		r.Repair, err = repair.Find(ctx, task, effort)
	}
	return err
}

// markChanged gives a changed program the mark that it would get if it were handed in.
func (m *Marker) markChanged(ctx context.Context, runners machine.Runners, unit cc.Unit) (marked repair.Marked, err error) {
	unit.Flags = m.exam.Flags
	if marked.Program, err = program.Build(ctx, m.exam.Terms(), runners, unit); err != nil || marked.Failure != "" {
		return marked, err
	}
	inspection, err := runners.Compiler.Inspect(ctx, marked.Build, m.exam.Bans)
	if err != nil {
		return marked, err
	}
	if marked.Runs, err = marked.RunAll(ctx, m.exam.Cases); err != nil {
		return marked, err
	}
	_, _, err = marked.FindLeaks(ctx, marked.Runs)
	_, score := Score(marked.Terms, marked.Runs)
	if marked.IsBanned = len(inspection.Violations) > 0; marked.IsBanned {
		marked.WouldBe = *score
	} else {
		marked.Score = *score
	}
	return marked, err
}

// Gave reports whether a result comes from the marker's cases and settings.
func (m *Marker) Gave(r *result.Result) bool {
	return r.MarkedWith.CasesSHA256 == m.markedWith.CasesSHA256 && r.MarkedWith.SettingsSHA256 == m.markedWith.SettingsSHA256
}

// Mend marks a result's program with some edits. The run is its first that fails, or nil.
func (m *Marker) Mend(ctx context.Context, r *result.Result, edits []result.Edit) (*result.Repair, *result.Case, error) {
	unit, err := repair.Apply(m.exam.UnitOf(r.Submission.Files()), edits)
	if err != nil {
		return nil, nil, err
	}
	runners := m.machine.Runners(m.exam.Name + unit.Text())
	defer runners.Save()
	marked, err := m.markChanged(ctx, runners, unit)
	if err != nil {
		return nil, nil, err
	}
	mended := &result.Repair{Score: marked.Score, WouldBeScore: marked.WouldBe, Edits: edits, Tried: result.Text(repair.Passes(marked)), Cost: m.exam.Repairs.Cost.Of(m.exam.MaxScore)}
	for _, run := range program.ShortestFirst(marked.Runs) {
		if !run.Verdict.Passed() {
			return mended, new(describe(run, inFull)), nil
		}
	}
	return mended, nil, nil
}
