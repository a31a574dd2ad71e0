// Package exam assembles an exam from its settings, its paper and its cases. A
// paper is either written in Go or made here from the examiner's C programs;
// from then on nothing can tell the difference.
package exam

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"

	"grader/grader/cc"
	"grader/grader/compare"
	"grader/grader/config"
	"grader/grader/machine"
	"grader/grader/sandbox"
	"grader/grader/suite"
	"grader/grader/text"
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
	Compare   compare.Func
	// Warnings are for the examiner, and stop nothing.
	Warnings []string

	faultMu   sync.Mutex
	faultData map[[2]int]func() (string, error)

	// The examiner's programs, each nil if there is none.
	model, checker, generator *tool
	// mutantBench is apart from the model's, which every run has to load.
	mutantBench func() machine.Bench
	saves       []func()
	jobs        int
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

// Paper returns an exam that has no cases yet. The examiner's programs run
// under ctx for as long as the exam is in use.
func (l Loader) Paper(ctx context.Context, settings *config.Exam) (*Exam, error) {
	e := &Exam{Exam: settings, Paper: reference.Paper{Name: settings.Name, Parse: compare.Data(settings)}, jobs: l.Jobs}
	e.faultData = map[[2]int]func() (string, error){}
	for _, paper := range l.Papers {
		if paper.Name == settings.Name && settings.Model == nil {
			if paper.Parse == nil {
				paper.Parse = e.Paper.Parse
			}
			e.Paper = paper
		}
	}
	if err := e.addTools(ctx, l.Machine); err != nil {
		return nil, err
	}
	e.setComparison()
	return e, nil
}

// Load returns an exam with its cases, all checked.
func (l Loader) Load(ctx context.Context, settings *config.Exam) (*Exam, error) {
	e, err := l.Paper(ctx, settings)
	if err != nil {
		return nil, err
	}
	defer e.Save()
	if err := e.ReadCases(l.folderOrBuiltIn(e)); err != nil {
		return nil, err
	}
	if len(e.Cases) == 0 {
		return nil, fmt.Errorf("exam %q has no cases; put each input in %s as NAME.in", e.Name, e.CasesFrom)
	}
	if err := e.solveCases(ctx); err != nil {
		return nil, err
	}
	return e, e.checkSettings()
}

// FaultData returns the Digest of what a fault prints for a case, parsed. It
// takes their indexes, and works each out when it is first needed.
func (e *Exam) FaultData(fault, c int) (string, error) {
	e.faultMu.Lock()
	data, ok := e.faultData[[2]int{fault, c}]
	if !ok {
		data = sync.OnceValues(func() (string, error) {
			output, err := e.Paper.Faults[fault].Solve(e.Cases[c].Input)
			return Digest(e.Paper.Parse(output)), err
		})
		e.faultData[[2]int{fault, c}] = data
	}
	e.faultMu.Unlock()
	return data()
}

// Save lets the next run reuse what the examiner's programs have worked out.
func (e *Exam) Save() {
	for _, save := range e.saves {
		save()
	}
}

// InGo reports whether the paper is written in Go.
func (e *Exam) InGo() bool { return e.Paper.Solve != nil && e.model == nil }

func (e *Exam) setComparison() {
	if e.checker != nil {
		e.Compare = e.checker.check
		return
	}
	var expected []string
	for _, c := range e.Cases {
		expected = append(expected, c.Expected)
	}
	e.Compare = compare.New(e.Exam, e.Paper, expected)
}

// Unit returns source as the exam has it compiled.
func (e *Exam) Unit(source string) cc.Unit {
	return cc.Unit{Name: e.Source, Source: source, Flags: e.Flags}
}

// Job returns the run of a compiled program on a case. The program's name, its
// folder and its environment are always the same, so that its memory is too.
func (e *Exam) Job(binary string, c suite.Case) sandbox.Job {
	job := programJob(binary, e.Limits, e.Args...)
	job.Limits.Output += 2 * int64(len(c.Expected))
	contents, _ := suite.Unbundle(e.Input, c.Input) // Validate has seen to it
	for i, content := range contents {
		switch part := e.Input[i]; part {
		case config.Stdin:
			job.Stdin = content
		case config.Args:
			job.Args = append(job.Args, strings.Fields(content)...)
		default:
			job.Files = append(job.Files, sandbox.File{Name: part, Content: content})
		}
	}
	return job
}

func programJob(binary string, limits sandbox.Limits, args ...string) sandbox.Job {
	return sandbox.Job{
		Args:    slices.Concat([]string{"./program"}, args),
		Env:     []string{"LC_ALL=C", "TZ=UTC", "TMPDIR=."},
		Program: binary,
		Limits:  limits,
	}
}

// Try builds and runs a faultless program under the exam's flags and limits.
func (e *Exam) Try(ctx context.Context, bench machine.Bench) error {
	const remedy = "check `flags:` and `limits:`, and that every user can read gcc's folders"
	build, err := bench.Compiler.Compile(ctx, e.Unit("int main(void)\n{\n\treturn 0;\n}\n"))
	if err != nil {
		return err
	}
	if build.Failure != "" {
		return fmt.Errorf("gcc cannot build even an empty program; %s:\n%s", remedy, build.Output)
	}
	outcome, err := bench.Run(ctx, programJob(build.Binary, e.Limits))
	if err == nil && !outcome.Succeeded() {
		err = fmt.Errorf("even an empty program does not run; %s (for the sanitizers, use --sanitize):\n%s", remedy, text.Clip(outcome.Stderr, 3, 400))
	}
	return err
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
	for _, program := range settings.Programs() {
		source, _ := os.ReadFile(program.Path) // whoever needs it will say that it is missing
		encoded = append(encoded, source...)
	}
	return Digest(string(encoded))
}
