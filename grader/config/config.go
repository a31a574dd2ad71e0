// Package config reads grader.yaml: the built-in one, and the user's on top.
package config

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"grader/grader/cc"
	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/internal/format"
)

// FileName is the configuration that is read when none is named.
const FileName = "grader.yaml"

// Config is every setting, with the defaults filled in.
type Config struct {
	// Path is the user's file, or empty if there is none.
	Path string
	// Exams are the built-in ones first, then the user's in their order.
	Exams     []*Exam
	CacheSize int64
	// Roster and Times are paths, or empty.
	Roster, Times string
}

// The inputs and outputs that are not files.
const (
	Stderr = "stderr"
	Stdin  = "stdin"
	// Args has arguments between blanks, and Argv one on each line.
	Args   = "args"
	Argv   = "argv"
	Stdout = "stdout"
)

// A Comparison is a way to tell a right output from a wrong one.
type Comparison string

const (
	Tiers   Comparison = "tiers"
	Partial Comparison = "partial"
	Exact   Comparison = "exact"
	Tokens  Comparison = "tokens"
	Numbers Comparison = "numbers"
	Pattern Comparison = "pattern"
	Checker Comparison = "checker"
)

// A StatusRule says when an exit status matches the model's.
type StatusRule string

const (
	ExactStatus   StatusRule = "exact"
	NonzeroStatus StatusRule = "nonzero"
)

// Exam is the policy for one paper.
type Exam struct {
	Name string
	// Origin is the file and line at which the user set the exam up.
	Origin string `json:"-"`
	// Untouched is true of a built-in exam that the user's file does not name.
	Untouched bool `json:"-"`
	// Questions make one mark between them. Each is an exam called EXAM/QUESTION.
	Questions []*Exam `json:"-"`
	// Function is set for a question that is one function.
	Function *Function `json:",omitzero"`
	// Source is the student's file, and OtherSources any more that they must write.
	Source       string
	OtherSources []string `json:",omitzero"`
	// Provided are the examiner's files that every program is built or run with.
	Provided []*Program `json:",omitzero"`
	// Handouts are what students are given in the exam room.
	Handouts []*Program `json:"-"`
	// Input names the parts of a case: files, Stdin, Args or Argv.
	Input []string
	Args  []string
	// OutputFiles are judged beside standard output. One may be Stderr.
	OutputFiles []string `json:",omitzero"`
	// InputFormat describes the valid inputs, or is nil.
	InputFormat *format.Format `json:",omitzero"`

	MaxScore result.Points
	// Bonus is true of a question whose marks come on top of its exam's MaxScore.
	Bonus      bool `json:",omitzero"`
	Deductions Deductions
	// ConstantOutputCap is nil for no cap.
	ConstantOutputCap *Amount
	// RoundTo is the step that a mark is rounded to, or 0.
	RoundTo          result.Points `json:",omitzero"`
	Weights          []Weight
	Hidden           []string
	NonzeroExitFails bool
	// ExitStatus is empty unless the model may fail, and its status is an answer.
	ExitStatus StatusRule `json:",omitzero"`
	// Binary names the inputs and outputs that are taken byte for byte.
	Binary []string `json:",omitzero"`
	// UnfreedLeaks is true if any block that is not freed is a leak, and any file left open.
	UnfreedLeaks bool `json:",omitzero"`

	Flags []string
	// FlagsOrigin is the file and line that set them.
	FlagsOrigin string `json:"-"`
	// OwnFlags is true if they are not the built-in ones.
	OwnFlags bool `json:"-"`
	Limits   sandbox.Limits
	// FullLimitAlways gives every case its full time, even after time-outs.
	FullLimitAlways bool
	Bans            cc.Bans

	Deadline   time.Time
	Extensions map[string]time.Time `json:"-"`
	Late       Late                 `json:",omitzero"`

	// PassMark is nil for half of the total.
	PassMark *Amount `json:"-"`
	// Repairs and Rubric are applied with the decisions, so a change needs no new run.
	Repairs Repairs        `json:"-"`
	Rubric  *result.Rubric `json:"-"`

	Compare   Comparison
	Tolerance Tolerance
	Pattern   *regexp.Regexp
	// AnyOrder takes an output's lines in whatever order they come.
	AnyOrder bool `json:",omitzero"`
	// Parts are the paper's own mark scheme. Only under Partial can they have Lines.
	Parts []Part `json:",omitzero"`

	// The examiner's C programs. Each is nil if there is none.
	Model, Checker, Generator, Validator *Program
	WrongSolutions                       []WrongSolution
	// ModelOthers are the model's further files.
	ModelOthers []*Program `json:",omitzero"`
}

// Deductions are each taken once.
type Deductions struct {
	Whitespace, Format, Crash Amount
	Wrong, Leak, MemoryError  Amount `json:",omitzero"`
	// Banned is nil if a broken ban or requirement makes the mark 0.
	Banned *Amount `json:",omitzero"`
}

// A Part is a share of the marks, for the expected lines that match, in the cases that
// match. One with neither Lines nor Cases has what is in no other.
type Part struct {
	Name  string
	Marks result.Points
	Lines *regexp.Regexp
	// Cases are patterns, as for a Weight.
	Cases *[]string `json:",omitzero"`
	// All is true if it earns nothing unless every case is right.
	All bool `json:",omitzero"`
	// Bonus is true if its marks come on top of MaxScore.
	Bonus bool `json:",omitzero"`
	// Origin is the file and line that name it.
	Origin string `json:"-"`
}

// An Amount is a number of marks, or a percentage of the maximum.
type Amount struct {
	Points  result.Points
	Percent bool
}

// Of returns the amount in marks.
func (a Amount) Of(maxScore result.Points) result.Points {
	if a.Percent {
		const all = 100 * result.Whole
		return (a.Points*maxScore + all/2) / all
	}
	return a.Points
}

// A Tolerance is how far a number may be from the expected one: an absolute
// distance, or a fraction of the expected number.
type Tolerance struct {
	Size     float64
	Relative bool
}

// A Weight applies to the cases whose names match a pattern.
type Weight struct {
	Pattern string
	Weight  result.Points
}

// A Program is a file of the examiner's, most often in C.
type Program struct {
	Path string `json:"-"`
	// Origin is the file and line that name it.
	Origin string `json:"-"`
}

// A WrongSolution is a program with a known mistake.
type WrongSolution struct {
	Name, Advice string
	Program      *Program
}

// InputFiles returns the parts of a case that are files.
func (e *Exam) InputFiles() []string {
	return slices.DeleteFunc(slices.Clone(e.Input), func(part string) bool { return part == Stdin || IsArguments(part) })
}

// IsArguments reports whether a part of a case goes on the command line.
func IsArguments(part string) bool { return part == Args || part == Argv }

// BinaryInputs returns the parts of a case that are taken byte for byte.
func (e *Exam) BinaryInputs() []string { return e.binaryAmong(e.Input) }

// BinaryOutputs returns the outputs that are judged byte for byte.
func (e *Exam) BinaryOutputs() []string { return e.binaryAmong([]string{Stdout}, e.OutputFiles) }

func (e *Exam) binaryAmong(names ...[]string) []string {
	return slices.DeleteFunc(slices.Concat(names...), func(name string) bool { return !slices.Contains(e.Binary, name) })
}

// Weight returns how much a case counts.
func (e *Exam) Weight(name string) result.Points {
	for _, w := range slices.Backward(e.Weights) {
		if Matches(w.Pattern, name) {
			return w.Weight
		}
	}
	return result.Whole
}

// IsHidden reports whether students may see only the verdict of a case.
func (e *Exam) IsHidden(name string) bool {
	return slices.ContainsFunc(e.Hidden, func(pattern string) bool { return Matches(pattern, name) })
}

// Matches reports whether a case's name fits a pattern, in which * stands for
// anything, slashes too.
func Matches(pattern, name string) bool {
	ok, _ := path.Match(strings.ReplaceAll(pattern, "/", "\x00"), strings.ReplaceAll(name, "/", "\x00"))
	return ok || pattern == name
}

// Dir returns the folder of the user's file, where overrides.yaml belongs too.
func (c *Config) Dir() string { return filepath.Dir(c.Path) }

// Describe says which configuration this is.
func (c *Config) Describe() string {
	if c.Path == "" {
		return "built-in"
	}
	return c.Path
}

// Exam returns the exam with the given name, or the question EXAM/QUESTION.
func (c *Config) Exam(name string) (*Exam, error) {
	var names []string
	for _, exam := range c.Exams {
		if exam.Name == name {
			return exam, nil
		}
		if strings.HasPrefix(name, exam.Name+"/") {
			return exam.question(name)
		}
		names = append(names, exam.Name)
	}
	return nil, fmt.Errorf("there is no exam %q; choose from %s, or add it with `grader init --exam NAME`", name, strings.Join(names, ", "))
}

// Load reads the user's file over the built-in one. With no path it reads
// FileName, if that exists. The error lists every mistake in the file.
func Load(builtIn []byte, path string) (*Config, error) {
	named := path != ""
	if !named {
		path = FileName
	}
	data, err := os.ReadFile(path)
	switch {
	case errors.Is(err, os.ErrNotExist) && !named:
		path = ""
	case errors.Is(err, os.ErrNotExist):
		return nil, fmt.Errorf("%s does not exist; check the path after --config, or write one with `grader init`", path)
	case err != nil:
		return nil, err
	}
	return Parse(builtIn, path, data)
}

// Programs returns all the examiner's programs for the exam.
func (e *Exam) Programs() []*Program {
	programs := []*Program{e.Model, e.Checker, e.Generator, e.Validator}
	for _, wrong := range e.WrongSolutions {
		programs = append(programs, wrong.Program)
	}
	return slices.DeleteFunc(slices.Concat(programs, e.ModelOthers, e.Provided), func(p *Program) bool { return p == nil })
}
