package submission

import (
	"context"

	"grader/grader/result"
	"grader/grader/suite"
	"grader/internal/help/explain"
	"grader/internal/mark"
)

// Replay marks a program again, and then runs it afresh on some cases, hidden or not,
// for an appeal. The result has no mark, and no cases if it does not compile.
func (m *Marker) Replay(ctx context.Context, files []result.SourceFile, cases []suite.Case) (*result.Result, error) {
	// The whole exam decides which build counts, and how the judge reads its answers.
	e, r, err := m.rehearse(ctx, files, m.exam.Cases)
	if err != nil || e.Failure != "" {
		return r, err
	}
	e.Runners = e.Runners.Afresh()
	for _, c := range cases {
		run, err := e.Run(ctx, c, e.Job(c))
		if err != nil {
			return nil, err
		}
		r.Cases = append(r.Cases, describe(m.exam.Terms(), run, inFull))
	}
	return r, nil
}

// Check is Replay that runs nothing but the given cases, so that it is quick and
// tells a student nothing of the others.
func (m *Marker) Check(ctx context.Context, files []result.SourceFile, cases []suite.Case) (*result.Result, error) {
	e, r, err := m.rehearse(ctx, files, cases)
	for _, run := range e.Runs {
		r.Cases = append(r.Cases, describe(m.exam.Terms(), run, inFull))
	}
	return r, err
}

// rehearse evaluates a program, and describes all but its runs and its mark.
func (m *Marker) rehearse(ctx context.Context, files []result.SourceFile, cases []suite.Case) (*mark.Evaluation, *result.Result, error) {
	e, err := m.evaluate(ctx, m.exam.UnitOf(files), cases)
	r := &result.Result{MarkedWith: m.markedWith}
	m.describeBuild(e, r)
	for _, doubt := range e.Doubts {
		if !doubt.Private {
			r.Findings.Doubts = append(r.Findings.Doubts, result.Text(doubt.Text))
		}
	}
	if err == nil && e.Failure != "" {
		r.Findings.Absent = result.Text(m.exam.LeftOut(string(files[0].Source)))
		findings, _ := explain.All(ctx, m.exam, e.Program, nil, explain.Options{}) // gcc's messages stand without them
		addFindings(m.exam.Terms(), r, findings)
	}
	return e, r, err
}
