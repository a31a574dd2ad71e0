// Package mark turns one submission into its result: it is built, run on the
// cases and given a mark, and then its failures are explained.
package submission

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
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
	"grader/internal/decide"
	"grader/internal/help/explain"
	"grader/internal/run/program"
)

// NoForks says what is wrong where machine.Machine.NoForks is true.
const NoForks = "something else supervises system calls on this machine, as WSL2 does with mirrored networking, and programs cannot start processes or threads"

// A Marker marks submissions to one exam. It is safe for concurrent use.
type Marker struct {
	exam       *exam.Exam
	machine    *machine.Machine
	markedWith result.MarkedWith
	// fresh returns generated cases that are not the exam's, for testing repairs.
	fresh func() ([]suite.Case, error)
	// noSanitizers is set once gcc has shown that it lacks them.
	noSanitizers atomic.Bool
	// partlyRight counts the programs that `compare: partial` would give more.
	partlyRight atomic.Int64
}

// NewMarker returns an error if the exam's settings would fail every student.
func NewMarker(ctx context.Context, m *machine.Machine, e *exam.Exam) (*Marker, error) {
	if m.MostStack < e.Limits.Stack {
		return nil, fmt.Errorf("%s: exam %q gives programs %d KB of stack, but this shell allows %d; raise `ulimit -Hs`, or lower `stack:` under `limits:`",
			e.Origin, e.Name, e.Limits.Stack>>10, m.MostStack>>10)
	}
	runners := m.Runners("trial")
	if err := program.TrySettings(ctx, e.Exam, runners); err != nil {
		return nil, fmt.Errorf("%s: exam %q: %w", e.FlagsOrigin, e.Name, err)
	}
	runners.Save()
	for _, c := range e.Cases {
		m.Share(c.Input)
		m.Share(c.Expected)
	}
	fresh := sync.OnceValues(func() ([]suite.Case, error) {
		cases, err := drawFresh(ctx, e)
		for _, c := range cases {
			m.Share(c.Expected)
		}
		return cases, err
	})
	return &Marker{exam: e, machine: m, fresh: fresh, markedWith: result.MarkedWith{
		CasesSHA256: result.Quoted(e.CasesDigest()), SettingsSHA256: result.Quoted(exam.SettingsDigest(e.Exam)),
		Compiler: m.Toolchain.Version, Flags: strings.Join(m.Toolchain.Flags(e.Flags), " "), Sandbox: string(m.Sandbox), Grader: Edition(),
	}}, nil
}

// LacksSanitizers reports whether some program went without them for that reason.
func (m *Marker) LacksSanitizers() bool { return m.noSanitizers.Load() }

// PartlyRight returns how many programs have got nothing for answers that are mostly right.
func (m *Marker) PartlyRight() int { return int(m.partlyRight.Load()) }

// Mark never fails: what the grader could not do is a result with status Error.
// If ctx ends first, the record is to be thrown away.
func (m *Marker) Mark(ctx context.Context, entry lms.Entry, opts Options) decide.Record {
	rec := Unmarked(m.exam.Exam, entry)
	rec.Result.MarkedWith = m.markedWith
	if entry.Read != nil {
		if err := m.markFile(ctx, entry, opts, &rec); err != nil {
			rec.Fail(err)
		}
	}
	decide.UseTerms(rec.Result, m.exam.Exam)
	rec.Result.Settle(result.Ruling{})
	return rec
}

// Unmarked returns what is known of an entry before its file is read. For an
// entry with no file, that is its whole result.
func Unmarked(settings *config.Exam, entry lms.Entry) decide.Record {
	r := &result.Result{
		Format:  result.Format,
		Summary: result.Summary{Student: result.Quoted(entry.Student), Name: result.Quoted(entry.Name), Exam: entry.Exam, MaxScore: settings.MaxScore},
		Findings: result.Findings{
			Absent: result.Text(entry.Absent), CompileError: result.Text(entry.Unusable),
			Misnamed: result.Text(entry.Misnamed), Late: result.Text(entry.Late),
		},
		Submission: result.Submission{File: result.Quoted(entry.File), Folder: result.Quoted(entry.Folder), Section: result.Quoted(entry.Section)},
	}
	rec := decide.Record{Result: r}
	rec.Doubt(entry.Doubts...)
	noteLeftOut(settings, entry.LeftOut, r)
	for _, alias := range entry.Aliases {
		r.Submission.Aliases = append(r.Submission.Aliases, result.Quoted(alias))
	}
	if !entry.Time.IsZero() {
		r.Submission.Time = result.Quoted(entry.Time.Format(time.RFC3339))
	}
	r.Settle(result.Ruling{})
	return rec
}

// addDoubts is for those about the program itself, which its author may read.
func addDoubts(r *result.Result, doubts ...string) {
	for _, doubt := range doubts {
		r.Findings.Doubts = append(r.Findings.Doubts, result.Text(doubt))
	}
}

func (m *Marker) markFile(ctx context.Context, entry lms.Entry, opts Options, rec *decide.Record) (err error) {
	r := rec.Result
	// No submission may stop the class, not even by finding a bug of ours.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	files, digest, err := ReadFiles(entry, m.exam.Source)
	if err != nil {
		return err
	}
	r.MarkedWith.SourceSHA256 = result.Quoted(digest)
	m.keepSources(files, &r.Submission)
	p, err := m.build(ctx, files, r)
	defer p.Runners.Save()
	if err != nil {
		return err
	}
	noteMissing(entry.Missing, r)
	var runs []program.Run
	if p.Failure == "" {
		if p, runs, err = m.score(ctx, p, rec); err != nil {
			return err
		}
	}
	findings, err := explain.All(ctx, m.exam, p, runs, opts.Options)
	addFindings(r, findings)
	errRepair := m.findRepair(ctx, p, runs, findings, opts.Repair, r)
	// Where repairs count, one that was not looked for could cost marks.
	if errRepair != nil && m.exam.Repairs.Accept {
		return errRepair
	}
	err = errors.Join(err, errRepair)
	if errors.Is(err, cc.ErrNoSanitizers) {
		m.noSanitizers.Store(true)
	}
	if err != nil {
		r.Notes = append(r.Notes, "Part of the explanation is missing, though the mark is whole.")
		rec.Private.Notes = append(rec.Private.Notes, result.Text("The explanation stopped at: "+text.Line(err.Error())))
	}
	if p.Terms.Judge.Guesses && r.Diagnosis == nil && mayBeMisread(runs) {
		rec.Doubt("Its answers look wrong, but its layout may not be the paper's; check that they were read rightly.")
	}
	return nil
}

// build compiles files, and records what gcc said and the bans that they break.
func (m *Marker) build(ctx context.Context, files []result.SourceFile, r *result.Result) (*program.Program, error) {
	unit := m.exam.UnitOf(files)
	p, err := program.Build(ctx, m.exam.Terms(), m.machine.Runners(m.exam.Name+unit.Text()), unit)
	if err != nil {
		return p, err
	}
	r.Diagnostics, r.CompilerOutput = p.Diagnostics, result.Text(p.Output)
	if p.Failure != "" {
		r.Findings.CompileError = result.Text(p.Failure)
		return p, nil
	}
	if p.Strict {
		r.MarkedWith.Flags = strings.Join(m.machine.Toolchain.Flags(p.Unit.Flags), " ")
		r.Notes = append(r.Notes, "The program clashes with today's C library or dialect, so it was compiled as strict standard C.")
	}
	if p.Strict && m.exam.OwnFlags {
		addDoubts(r, "It does not compile with the exam's flags as they are written, only as strict standard C.")
	}
	if m.machine.NoForks && p.Forks() {
		return p, errors.New(NoForks + "; mark it on another")
	}
	inspection, err := p.Runners.Compiler.Inspect(ctx, p.Build, m.exam.Bans)
	r.Violations = inspection.Violations
	addDoubts(r, inspection.Doubts...)
	return p, err
}

// score runs the cases, and records the mark and how far it can be trusted. It
// returns the build that the mark is of.
func (m *Marker) score(ctx context.Context, p *program.Program, rec *decide.Record) (*program.Program, []program.Run, error) {
	runs, err := p.RunAll(ctx, m.exam.Cases)
	if err != nil {
		return nil, nil, err
	}
	r := rec.Result
	if plain, better, err := m.withoutZeroing(ctx, p, runs, rec); err != nil {
		return nil, nil, err
	} else if plain != nil {
		p, runs, r.MarkedWith.Flags = plain, better, strings.Join(m.machine.Toolchain.Flags(plain.Unit.Flags), " ")
	}
	r.Cases, r.Behaviour = describeCases(m.exam.Exam, runs), behaviour(runs)
	var looked bool
	if r.Leaks, looked, err = p.FindLeaks(ctx, runs); err != nil {
		return nil, nil, err
	} else if !looked && m.exam.Deductions.Leak.Points > 0 {
		addDoubts(r, "It could not be checked for lost memory, so nothing was taken off for that.")
	}
	r.Arithmetic, r.Findings.Earned = Score(p.Terms, runs)
	if i := slices.IndexFunc(runs, func(r program.Run) bool { return r.Judged.Doubt != "" }); i >= 0 {
		rec.Doubt(runs[i].Judged.Doubt)
	}
	if slices.ContainsFunc(runs, func(r program.Run) bool { return r.Judged.Partly }) {
		m.partlyRight.Add(1)
	}
	if m.exam.ConstantOutputCap == nil && *r.Findings.Earned > 0 && program.IgnoresInput(runs) {
		rec.Doubt("It prints the same whatever the input; `constant_output_cap:` or `compare: partial` would limit its mark.")
	}
	if restsOnShortLimit(m.exam.Exam, runs) {
		rec.Doubt("It kept timing out, so some cases were stopped early. If it may only be slow, set `limits: {shorten: false}` and run again.")
	}
	return p, runs, checkStability(ctx, p, runs, r)
}

// behaviour is equal for programs whose wrong answers are all the same.
func behaviour(runs []program.Run) result.Quoted {
	if !program.AnyWrong(runs) {
		return ""
	}
	var all strings.Builder
	for _, r := range runs {
		if all.WriteString(r.Data); r.Verdict.Stopped() {
			all.WriteString(string(r.Verdict))
		}
	}
	return result.Quoted(exam.Digest(all.String())[:16])
}

// Replay runs a program on some cases, hidden or not, for an appeal.
// The result has no mark, and no cases if it does not compile.
func (m *Marker) Replay(ctx context.Context, files []result.SourceFile, cases []suite.Case) (*result.Result, error) {
	return m.replay(ctx, files, cases, true)
}

// Check is Replay that runs nothing but the given cases, so that it is quick and
// tells a student nothing of the others.
func (m *Marker) Check(ctx context.Context, files []result.SourceFile, cases []suite.Case) (*result.Result, error) {
	return m.replay(ctx, files, cases, false)
}

func (m *Marker) replay(ctx context.Context, files []result.SourceFile, cases []suite.Case, learn bool) (*result.Result, error) {
	r := &result.Result{MarkedWith: m.markedWith}
	p, err := m.build(ctx, files, r)
	if err == nil && p.Failure != "" {
		findings, _ := explain.All(ctx, m.exam, p, nil, explain.Options{})
		addFindings(r, findings)
	}
	if err != nil || p.Failure != "" {
		return r, err
	}
	// The judge reads one answer in the light of all the others.
	if p.Terms.Judge.Model != nil && len(cases) > 0 && learn {
		if _, err := p.RunAll(ctx, m.exam.Cases); err != nil {
			return nil, err
		}
	}
	p.Runners.Run = p.Runners.Fresh
	for _, c := range cases {
		run, err := p.Run(ctx, c, p.Job(c))
		if err != nil {
			return nil, err
		}
		r.Cases = append(r.Cases, describe(run, inFull))
	}
	return r, nil
}
