// Package grader is the pipeline: a submission is built, run on the cases,
// given verdicts and a mark, and then its failures are explained.
package grader

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"grader/grader/cc"
	"grader/grader/config"
	"grader/grader/exam"
	"grader/grader/lms"
	"grader/grader/machine"
	"grader/grader/result"
	"grader/grader/suite"
	"grader/grader/text"
)

// A Marker marks submissions to one exam. It is safe for concurrent use.
type Marker struct {
	// Sanitize looks for undefined behaviour in every program and case.
	Sanitize bool

	exam       *exam.Exam
	machine    *machine.Machine
	markedWith result.MarkedWith
	// noSanitizers is set once gcc has shown that it lacks them.
	noSanitizers atomic.Bool
}

// NewMarker returns an error if the exam's settings would fail every student.
func NewMarker(ctx context.Context, m *machine.Machine, e *exam.Exam) (*Marker, error) {
	bench := m.Bench("trial")
	if err := e.Try(ctx, bench); err != nil {
		return nil, fmt.Errorf("%s: exam %q: %w", e.FlagsOrigin, e.Name, err)
	}
	bench.Save()
	for _, c := range e.Cases {
		m.Share(c.Input)
		m.Share(c.Expected)
	}
	return &Marker{exam: e, machine: m, markedWith: result.MarkedWith{
		CasesSHA256: result.Quoted(e.CasesDigest()), SettingsSHA256: result.Quoted(exam.SettingsDigest(e.Exam)),
		Compiler: m.Toolchain.Version, Flags: strings.Join(m.Toolchain.Flags(e.Flags), " "), Sandbox: string(m.Sandbox),
	}}, nil
}

// LacksSanitizers reports whether some program went without them for that reason.
func (m *Marker) LacksSanitizers() bool { return m.noSanitizers.Load() }

// Mark never fails: what the grader could not do is a result with status Error.
// If ctx ends first, the result is to be thrown away.
func (m *Marker) Mark(ctx context.Context, entry lms.Entry) *result.Result {
	r := Unmarked(m.exam.Exam, entry)
	r.MarkedWith = m.markedWith
	if entry.Read != nil {
		if err := m.markFile(ctx, entry, r); err != nil {
			r.Findings.Error = result.Text("The grader could not mark this: " + text.Line(err.Error()))
			r.Findings.Earned, r.Arithmetic = nil, nil
		}
	}
	r.Settle(result.Ruling{})
	return r
}

// Unmarked returns what is known of an entry before its file is read. For an
// entry with no file, that is its whole result.
func Unmarked(settings *config.Exam, entry lms.Entry) *result.Result {
	r := &result.Result{
		Format:  result.Format,
		Summary: result.Summary{Student: result.Quoted(entry.Student), Name: result.Quoted(entry.Name), Exam: entry.Exam, MaxScore: settings.MaxScore},
		Findings: result.Findings{
			Absent: result.Text(entry.Absent), CompileError: result.Text(entry.Unusable),
			Misnamed: result.Text(entry.Misnamed), Late: result.Text(entry.Late),
		},
		Submission: result.Submission{File: result.Quoted(entry.File), Folder: result.Quoted(entry.Folder)},
	}
	addDoubts(r, entry.Doubts...)
	for _, alias := range entry.Aliases {
		r.Submission.Aliases = append(r.Submission.Aliases, result.Quoted(alias))
	}
	if !entry.Time.IsZero() {
		r.Submission.Time = result.Quoted(entry.Time.Format(time.RFC3339))
	}
	r.Settle(result.Ruling{})
	return r
}

func addDoubts(r *result.Result, doubts ...string) {
	for _, doubt := range doubts {
		r.Findings.Doubts = append(r.Findings.Doubts, result.Text(doubt))
	}
}

func (m *Marker) markFile(ctx context.Context, entry lms.Entry, r *result.Result) (err error) {
	// No submission may stop the class, not even by finding a bug of ours.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	data, err := entry.Read()
	if err != nil {
		return err
	}
	r.MarkedWith.SourceSHA256 = result.Quoted(exam.Digest(string(data)))
	source := cc.Normalise(data)
	if !cc.IsBinary(source) {
		r.Submission.Source = result.Source(source)
	}
	p, err := m.compile(ctx, source)
	defer p.bench.Save()
	if err != nil {
		return err
	}
	if err := p.describeBuild(ctx, r); err != nil || p.build.Failure != "" {
		return err
	}
	runs, err := p.runCases(ctx)
	if err != nil {
		return err
	}
	r.Cases = p.describeCases(runs)
	r.Arithmetic, r.Findings.Earned = score(m.exam.Exam, runs)
	if !m.exam.InGo() && slices.ContainsFunc(runs, func(r run) bool { return r.cutShort }) {
		addDoubts(r, "It finished no case, so most were stopped early. If it may only be slow, set `limits: {shorten: false}` and run again.")
	}
	if err := p.checkStability(ctx, runs, r); err != nil {
		return err
	}
	p.explain(ctx, runs, r)
	if m.exam.Paper.Judge != nil && r.Diagnosis == nil && mayBeMisread(runs) {
		addDoubts(r, "Its answers look wrong, but its layout may not be the paper's; check that they were read rightly.")
	}
	return nil
}

// A program is one submission, compiled.
type program struct {
	*Marker
	bench machine.Bench
	build cc.Build
	pace  pace
}

func (m *Marker) compile(ctx context.Context, source string) (p *program, err error) {
	p = &program{Marker: m, bench: m.machine.Bench(m.exam.Name + source), pace: pace{exam: m.exam}}
	p.build, err = p.bench.Compiler.Compile(ctx, m.exam.Unit(source))
	return p, err
}

// describeBuild records what gcc said, and the bans that the program breaks.
func (p *program) describeBuild(ctx context.Context, r *result.Result) error {
	r.Diagnostics, r.CompilerOutput = p.build.Diagnostics, result.Text(p.build.Output)
	if p.build.Failure != "" {
		r.Findings.CompileError = result.Text(p.build.Failure)
		return nil
	}
	if p.build.Strict {
		r.MarkedWith.Flags = strings.Join(p.machine.Toolchain.Flags(p.build.Unit.Flags), " ")
		r.Notes = append(r.Notes, "The program clashes with today's C library or dialect, so it was compiled as strict standard C.")
	}
	inspection, err := p.bench.Compiler.Inspect(ctx, p.build, p.exam.Bans)
	r.Violations = inspection.Violations
	addDoubts(r, inspection.Doubts...)
	return err
}

// Replay runs source on some cases, hidden or not, for an appeal or a student's
// check. The result has no mark, and no cases if the source does not compile.
func (m *Marker) Replay(ctx context.Context, source string, cases []suite.Case) (*result.Result, error) {
	r := &result.Result{MarkedWith: m.markedWith}
	p, err := m.compile(ctx, source)
	if err != nil {
		return nil, err
	}
	p.bench.Run = p.bench.Fresh
	if err := p.describeBuild(ctx, r); err != nil || p.build.Failure != "" {
		return r, err
	}
	for _, c := range cases {
		run, err := p.run(ctx, c, m.exam.Limits.Wall)
		if err != nil {
			return nil, err
		}
		r.Cases = append(r.Cases, run.describe(inFull))
	}
	return r, nil
}
