// Package exam assembles an exam from its settings, its paper and its cases. A
// paper is either written in Go or made here from the examiner's C programs;
// from then on nothing can tell the difference.
package exam

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"sync"

	"grader/grader/cc"
	"grader/grader/compare"
	"grader/grader/config"
	"grader/grader/machine"
	"grader/grader/sandbox"
	"grader/grader/suite"
	"grader/internal/c/isolate"
	"grader/internal/call"
	"grader/internal/fuzz"
	"grader/internal/judge"
	"grader/internal/program"
	"grader/reference"
)

// An Exam is ready to mark against. It is safe for concurrent use.
type Exam struct {
	*config.Exam
	Paper reference.Paper
	// Cases all have their Expected output. The paper's sample comes first.
	Cases []suite.Case
	// CasesFrom is their folder, or "built-in".
	CasesFrom string
	// Compare weighs one output by itself. A function put here judges in its place.
	Compare compare.Func
	// Warnings are for the examiner, and stop nothing.
	Warnings []string

	judge judge.Judge
	// skeleton holds what the handout with the source's name prints, by case, or is nil.
	skeleton map[string]string
	// call is nil unless the question is a function, which driver then calls.
	call   *call.Function
	driver sandbox.File
	// handedOut is the skeleton of such a question.
	handedOut isolate.File
	// given are the provided files, and data those among them that are not code.
	given, data []sandbox.File
	// What a paper in Go guarantees and an examiner's model does not.
	inputsHaveOneSpelling, timeFollowsSize bool

	// wrongSolutions are by their index among the paper's faults.
	wrongSolutions map[int]func() (wrongSolution, error)
	faultMu        sync.Mutex
	faultData      map[[2]int]func() (string, error)

	// The examiner's programs, each nil if there is none.
	model, checker, generator *tool
	fuzzer                    *fuzz.Fuzzer
	// mutantRunners is apart from the model's, which every run has to load.
	mutantRunners func() machine.Runners
	saves         []func()
	jobs          int
}

// A Loader finds exams' papers and cases.
type Loader struct {
	Papers []reference.Paper
	// BuiltInCases has a folder for each paper.
	BuiltInCases fs.FS
	CasesDir     string
	// Machine is called only for an exam that has C programs.
	Machine func() (*machine.Machine, error)
	// Jobs is how many programs may run at once.
	Jobs int
}

// WithoutCases returns an exam that has no cases yet. The examiner's programs run
// under ctx for as long as the exam is in use.
func (l Loader) WithoutCases(ctx context.Context, settings *config.Exam) (*Exam, error) {
	e := &Exam{Exam: settings, Paper: reference.Paper{Name: settings.Name, Parse: judge.Data(settings)}, jobs: l.Jobs}
	e.wrongSolutions = map[int]func() (wrongSolution, error){}
	e.faultData = map[[2]int]func() (string, error){}
	for _, paper := range l.Papers {
		if paper.Name == settings.Name && settings.Model == nil {
			if paper.Parse == nil {
				paper.Parse = e.Paper.Parse
			}
			e.Paper, e.inputsHaveOneSpelling, e.timeFollowsSize = paper, true, true
		}
	}
	if err := e.readProvided(); err != nil {
		return nil, err
	}
	if e.Function != nil {
		if err := e.addFunction(ctx, l.Machine); err != nil {
			return nil, err
		}
	}
	if err := e.addTools(ctx, l.Machine); err != nil {
		return nil, err
	}
	e.chooseJudge()
	return e, nil
}

// Load returns an exam with its cases, all checked.
func (l Loader) Load(ctx context.Context, settings *config.Exam) (*Exam, error) {
	return l.LoadWith(ctx, settings, nil)
}

// LoadWith is Load with further cases, after those on disk.
func (l Loader) LoadWith(ctx context.Context, settings *config.Exam, more []suite.Case) (*Exam, error) {
	e, err := l.WithoutCases(ctx, settings)
	if err != nil {
		return nil, err
	}
	defer e.Save()
	if err := e.ReadCases(l.folderOrBuiltIn(e)); err != nil {
		return nil, err
	}
	e.Cases = append(e.Cases, more...)
	if len(e.Cases) == 0 && e.Function != nil {
		return nil, fmt.Errorf("the function %s has no cases; make them with `grader gen-cases --exam %s`", e.Function.Name, path.Dir(e.Name))
	}
	if len(e.Cases) == 0 {
		return nil, fmt.Errorf("exam %q has no cases; put each input in %s as NAME.in", e.Name, e.CasesFrom)
	}
	if err := e.solveCases(ctx, l.Machine); err != nil {
		return nil, err
	}
	return e, cmp.Or(e.checkSettings(), e.checkOutputFiles(), e.checkParts())
}

// Save lets the next run reuse what the examiner's programs have worked out.
func (e *Exam) Save() {
	for _, save := range e.saves {
		save()
	}
}

func (e *Exam) chooseJudge() {
	if e.Compare = e.compareAlone; e.checker != nil {
		e.judge = judge.ByChecker(e.Exam, e.checker.check)
		return
	}
	evidence := e.evidence(e.Cases, e.model)
	for _, c := range e.Cases {
		if printed, hasRun := e.skeleton[c.Name]; hasRun {
			evidence.Skeleton = append(evidence.Skeleton, printed)
		}
	}
	e.judge = e.newJudge(evidence)
}

func (e *Exam) newJudge(evidence judge.Evidence) judge.Judge {
	if e.call != nil {
		return judge.OfCalls(e.Exam, e.call, evidence)
	}
	return judge.New(e.Exam, e.Paper, evidence)
}

// evidence is what a judge may learn from: cases, and the program that solved them.
func (e *Exam) evidence(cases []suite.Case, solver *tool) (evidence judge.Evidence) {
	for _, c := range cases {
		evidence.Cases = append(evidence.Cases, judge.Answer{Name: c.Name, Input: c.Input, Expected: c.Expected})
	}
	if solver != nil {
		evidence.Source = solver.Unit.Text()
	}
	return evidence
}

// Terms returns what the exam holds every program to.
func (e *Exam) Terms() program.Terms {
	return program.Terms{
		Exam: e.Exam, Data: e.data, Judge: e.callersJudge(), Parse: e.Paper.Parse, TimeFollowsSize: e.timeFollowsSize,
		Skeleton: e.skeleton, Call: e.call, Driver: e.driver,
	}
}

// Unit returns source as the exam has it compiled.
func (e *Exam) Unit(source string) cc.Unit {
	return cc.Unit{Name: e.FileName(), Source: source, Flags: e.Flags, Given: e.given}
}

// Job returns the run of a compiled program on a case.
func (e *Exam) Job(binary string, c suite.Case) sandbox.Job {
	return program.Terms{Exam: e.Exam, Data: e.data}.CaseJob(binary, c)
}

// Digest returns the SHA-256 of s, in hexadecimal.
func Digest(s string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(s))) }

// CasesDigest identifies the cases, for the reports.
func (e *Exam) CasesDigest() string {
	hash := sha256.New()
	for _, c := range e.Cases {
		fmt.Fprintf(hash, "%q %d %d\n%s%s", c.Name, len(c.Input), len(c.Expected), c.Input, c.Expected)
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// SettingsDigest identifies an exam's settings and the examiner's programs.
func SettingsDigest(settings *config.Exam) string {
	// Every field is of a plain type, so this cannot fail.
	encoded, _ := json.Marshal(settings)
	for _, file := range settings.Programs() {
		source, _ := os.ReadFile(file.Path) // whoever needs it will say that it is missing
		encoded = append(encoded, source...)
	}
	return Digest(string(encoded))
}
