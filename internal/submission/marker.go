// Package submission turns what one student handed in into their record. It has the
// program evaluated, explained and repaired, and adds up late versions and questions.
package submission

import (
	"context"
	"errors"
	"fmt"
	"runtime"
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
	"grader/internal/help/repair"
	"grader/internal/judge/facts"
	"grader/internal/mark"
	"grader/internal/program"
)

// A Marker marks submissions to one exam. It is safe for concurrent use.
type Marker struct {
	exam       *exam.Exam
	machine    *machine.Machine
	markedWith result.MarkedWith
	// build tells apart even two builds of one commit.
	build string
	// fresh returns generated cases that are not the exam's, for testing repairs.
	fresh func() ([]suite.Case, error)
	// wording is what repairs may take from the expected output.
	wording func() repair.Wording
	// rulings are the examiner's on wording.
	rulings []facts.Ruling
	*noticed
}

// noticed is what a marker has seen of a class, whatever its rulings.
type noticed struct {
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
	wording := sync.OnceValue(func() repair.Wording { return repair.ReadWording(mark.Exam{Terms: e.Terms(), Cases: e.Cases}) })
	return &Marker{exam: e, machine: m, build: buildID(), fresh: fresh, wording: wording, noticed: &noticed{}, markedWith: result.MarkedWith{
		CasesSHA256: result.Quoted(e.CasesDigest()), SettingsSHA256: result.Quoted(exam.SettingsDigest(e.Exam)),
		Compiler: m.Toolchain.Version, Flags: strings.Join(m.Toolchain.Flags(e.Flags), " "), Sandbox: string(m.Sandbox),
		Processor: runtime.GOARCH, Grader: Edition(),
	}}, nil
}

// Under returns a marker that follows the examiner's rulings on wording.
func (m *Marker) Under(rulings decide.Rulings) *Marker {
	ruled := *m
	ruled.rulings = rulings[m.exam.Name]
	return &ruled
}

// LacksSanitizers reports whether some program went without them for that reason.
func (m *Marker) LacksSanitizers() bool { return m.noSanitizers.Load() }

// PartlyRight returns how many programs have got nothing for answers that are mostly right.
func (m *Marker) PartlyRight() int { return int(m.partlyRight.Load()) }

// Mark never fails: what the grader could not do is a result with status Error.
// If ctx ends first, the record is to be thrown away.
func (m *Marker) Mark(ctx context.Context, entry lms.Entry, opts Options) decide.Record {
	if entry.Read != nil {
		entry = m.withoutScratchFiles(ctx, m.withSpareFiles(ctx, entry))
	}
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

// Remark evaluates a stored result's program again, as it was evaluated before but under
// the marker's rulings, and puts that in the record.
func (m *Marker) Remark(ctx context.Context, rec *decide.Record, task *result.Result) error {
	files, private := task.Submission.Files(), rec.PrivateOf(task.Exam)
	content := func(file result.SourceFile) func() ([]byte, error) {
		return func() ([]byte, error) { return []byte(file.Source), nil }
	}
	entry := lms.Entry{Exam: task.Exam, BuiltAs: files[0].Name, Read: content(files[0])}
	for _, file := range files[1:] {
		entry.Others = append(entry.Others, lms.Companion{Name: file.Name, Read: content(file)})
	}
	fresh := Unmarked(m.exam.Exam, entry)
	opts := Options{Options: explain.Options{Sanitize: private.Sanitized}, Repair: repair.Effort(private.Searched)}
	if err := m.markFile(ctx, entry, opts, &fresh); err != nil {
		return err
	}
	rec.Reevaluate(task.Exam, fresh)
	return nil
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
	for _, note := range entry.Notes {
		r.Notes = append(r.Notes, result.Text(note))
	}
	for _, alias := range entry.Aliases {
		r.Submission.Aliases = append(r.Submission.Aliases, result.Quoted(alias))
	}
	if !entry.Time.IsZero() {
		r.Submission.Time = result.Quoted(entry.Time.Format(time.RFC3339))
	}
	r.Settle(result.Ruling{})
	return rec
}

// evaluate is mark.Evaluate on some of the exam's cases. The caller saves the runners.
func (m *Marker) evaluate(ctx context.Context, unit cc.Unit, cases []suite.Case) (*mark.Evaluation, error) {
	return mark.Evaluate(ctx, m.examOf(cases), m.machine.Runners(m.exam.Name+unit.Text()), unit)
}

func (m *Marker) examOf(cases []suite.Case) mark.Exam {
	terms := m.exam.Terms()
	terms.Rulings = m.rulings
	return mark.Exam{Terms: terms, Cases: cases, NoForks: m.machine.NoForks}
}

func (m *Marker) markFile(ctx context.Context, entry lms.Entry, opts Options, rec *decide.Record) (err error) {
	// No submission may stop the class, not even by finding a bug of ours.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	r := rec.Result
	files, digest, err := ReadFiles(entry, m.exam.FileName())
	if err != nil {
		return err
	}
	r.MarkedWith.SourceSHA256 = result.Quoted(digest)
	m.keepSources(files, &r.Submission)
	e, err := m.evaluate(ctx, m.exam.UnitOf(files), m.exam.Cases)
	defer e.Runners.Save()
	if err == nil && e.Earned == 0 {
		r.Findings.Absent = result.Text(m.exam.LeftOut(string(files[0].Source)))
	}
	if r.Findings.Absent != "" {
		return nil
	}
	m.describeBuild(e, r)
	if err != nil {
		return err
	}
	noteMissing(entry.Missing, r)
	m.describeMark(e, r)
	rec.SetWordings(decide.WordingsOf(e.Wordings))
	rec.Private.Searched, rec.Private.Sanitized = string(opts.Repair), opts.Sanitize
	if err := m.help(ctx, e, opts, rec); err != nil {
		return err
	}
	for _, doubt := range e.Doubts {
		switch {
		case doubt.OfLayout && r.Diagnosis != nil:
		case doubt.Private:
			rec.Doubt(doubt.Text)
		default:
			r.Findings.Doubts = append(r.Findings.Doubts, result.Text(doubt.Text))
		}
	}
	return nil
}

// describeBuild records what gcc said, and the bans that the program breaks.
func (m *Marker) describeBuild(e *mark.Evaluation, r *result.Result) {
	r.Diagnostics, r.CompilerOutput = e.Compiled.Diagnostics, result.Text(e.Compiled.Output)
	r.Findings.CompileError, r.Violations, r.Findings.BanCost = result.Text(e.Failure), e.Violations, e.BanCost
	r.MarkedWith.Flags = strings.Join(m.machine.Toolchain.Flags(e.Unit.Flags), " ")
	if e.Compiled.Strict {
		r.Notes = append(r.Notes, "The program clashes with today's C library or dialect, so it was compiled as strict standard C.")
	}
	for _, name := range e.Compiled.Shared {
		r.Notes = append(r.Notes, result.Text(fmt.Sprintf("Several files define the variable %s, which gcc has refused since version 10. That costs nothing here. "+
			"Write `extern` before it in the header, and define it in one C file.", text.Line(name))))
	}
}

func (m *Marker) describeMark(e *mark.Evaluation, r *result.Result) {
	if e.Failure != "" {
		return
	}
	r.Cases, r.Behaviour, r.Leaks = describeCases(m.exam.Terms(), e), behaviour(e.Runs), e.Leaks
	r.MemoryErrors = e.MemoryErrors
	r.Arithmetic, r.Parts, r.Findings.Earned = e.Steps, e.Parts, new(e.Earned)
	if e.Any(func(r program.Run) bool { return r.Judged.Partly }) {
		m.partlyRight.Add(1)
	}
}

// help adds the explanations and the repair. It fails only where that could cost marks.
func (m *Marker) help(ctx context.Context, e *mark.Evaluation, opts Options, rec *decide.Record) error {
	findings, errExplain := explain.All(ctx, m.exam, e.Program, e.Runs, opts.Options)
	addFindings(m.exam.Terms(), rec.Result, findings)
	errRepair := m.findRepair(ctx, e, findings, opts.Repair, rec)
	if errRepair != nil && m.exam.Repairs.Accept {
		return errRepair
	}
	err := errors.Join(errExplain, errRepair)
	if errors.Is(err, cc.ErrNoSanitizers) {
		m.noSanitizers.Store(true)
	}
	if err != nil {
		rec.Result.Notes = append(rec.Result.Notes, "The grader could not finish its explanation, so some advice or a repair may be missing.")
		rec.Private.Notes = append(rec.Private.Notes, result.Text("The explanation stopped at: "+text.Line(err.Error())))
	}
	return nil
}
