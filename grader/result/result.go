// Package result holds what marking one submission found. One Result feeds
// every renderer, and its YAML is the student's report and the grader's record.
package result

import (
	"fmt"

	"gopkg.in/yaml.v3"

	"grader/reference"
)

// Format is the version of the YAML reports.
const Format = 1

// A Status says how a submission fared as a whole.
type Status string

const (
	Graded       Status = "graded"
	CompileError Status = "compile_error"
	Banned       Status = "banned"
	Misnamed     Status = "misnamed"
	Late         Status = "late"
	Absent       Status = "absent"
	Error        Status = "error"
)

// A Verdict says how one case went.
type Verdict string

const (
	Pass        Verdict = "pass"
	Whitespace  Verdict = "whitespace"
	Misformat   Verdict = "format"
	Wrong       Verdict = "wrong"
	Crash       Verdict = "crash"
	Timeout     Verdict = "timeout"
	OutputLimit Verdict = "output_limit"
	MemoryLimit Verdict = "memory_limit"
)

// Passed reports whether the output looks right on paper.
func (v Verdict) Passed() bool { return v == Pass || v == Whitespace }

// Stopped reports whether the program crashed or met a limit.
func (v Verdict) Stopped() bool { return !v.Passed() && v != Misformat && v != Wrong }

// Summary is a student's row for one exam.
type Summary struct {
	Student Quoted `yaml:"student"`
	Name    Quoted `yaml:"name,omitempty"`
	Exam    string `yaml:"exam"`
	Status  Status `yaml:"status"`
	// Score is nil for Absent and Error, unless the examiner has set one.
	Score    *Points `yaml:"score"`
	MaxScore Points  `yaml:"max_score"`
	// WouldBeScore is the mark that follows if the rules that withhold credit are waived.
	WouldBeScore *Points `yaml:"would_be_score,omitempty"`
	// Review is true when ReviewReasons is not empty.
	Review        bool   `yaml:"review"`
	ReviewReasons []Text `yaml:"review_reasons,omitempty"`
}

// Result is everything known about one student's work on one exam. It holds
// nothing about anyone else, and of a hidden case only the verdict.
type Result struct {
	Format  int `yaml:"format"`
	Summary `yaml:",inline"`

	// Bonus is how far the mark can go above MaxScore. IsBonus is true of a question whose marks all do.
	Bonus   Points `yaml:"bonus,omitempty"`
	IsBonus bool   `yaml:"is_bonus,omitempty"`
	// PassMark is given if it is not half of MaxScore.
	PassMark *Points `yaml:"pass_mark,omitempty"`
	// Arithmetic leads from the cases to the mark that the program earned, and on
	// through the steps that have a Kind.
	Arithmetic []Step `yaml:"arithmetic,omitempty"`
	// Decisions are the examiner's, oldest first.
	Decisions []Decision `yaml:"decisions,omitempty"`
	// Waived are the rules that those decisions have lifted.
	Waived []Status `yaml:"waived,flow,omitempty"`
	// Findings are the facts from which Status, Score and Review follow.
	Findings Findings `yaml:"findings"`

	// Repair is the smallest change found that mends the program. Mended is the one
	// that the examiner has accepted or made.
	Repair   *Repair   `yaml:"repair,omitempty"`
	Mended   *Repair   `yaml:"mended,omitempty"`
	Rubric   *Rubric   `yaml:"rubric,omitempty"`
	Comments []Comment `yaml:"comments,omitempty"`

	// Questions have the rest, for an exam that has them. A question's Name is its
	// own, and its Exam is EXAM/QUESTION.
	Questions []Result `yaml:"questions,omitempty"`

	Violations           []Violation `yaml:"violations,omitempty"`
	Diagnosis            []Diagnosis `yaml:"diagnosis,omitempty"`
	SmallestFailingInput Quoted      `yaml:"smallest_failing_input,omitempty"`
	// SmallestFailure is what the program does on SmallestFailingInput.
	SmallestFailure    *Case     `yaml:"smallest_failure,omitempty"`
	UndefinedBehaviour []Message `yaml:"undefined_behaviour,omitempty"`
	// EndlessLoop is the one that the program was in when it met a limit.
	EndlessLoop *Message `yaml:"endless_loop,omitempty"`
	// Leaks are the lines that allocate memory which is then lost, or under
	// `leaks: unfreed` anything that is not freed or closed.
	Leaks []Message `yaml:"leaks,omitempty"`
	// MemoryErrors are looked for only where they cost marks.
	MemoryErrors []Message `yaml:"memory_errors,omitempty"`
	// LeakInput and MemoryErrorInput are the smallest found that show the first of each,
	// written for reading: clipped, with bytes in hexadecimal and arguments as a command.
	LeakInput        Quoted `yaml:"leak_input,omitempty"`
	MemoryErrorInput Quoted `yaml:"memory_error_input,omitempty"`
	// Notes are remarks that cost nothing.
	Notes []Text `yaml:"notes,omitempty"`
	// Behaviour is equal for programs whose wrong answers are all the same.
	Behaviour Quoted `yaml:"behaviour,omitempty"`

	Cases []Case `yaml:"cases,omitempty"`

	Diagnostics    []Message  `yaml:"diagnostics,omitempty"`
	CompilerOutput Text       `yaml:"compiler_output,omitempty"`
	Submission     Submission `yaml:"submission,omitempty"`
	MarkedWith     MarkedWith `yaml:"marked_with"`
}

// Findings are what the grader established, before any decision of the
// examiner's. Each text is empty, or a sentence of evidence.
type Findings struct {
	// Earned is the mark for the program's work; nil if it was never run.
	Earned       *Points `yaml:"earned,omitempty"`
	Absent       Text    `yaml:"absent,omitempty"`
	Error        Text    `yaml:"error,omitempty"`
	CompileError Text    `yaml:"compile_error,omitempty"`
	Misnamed     Text    `yaml:"misnamed,omitempty"`
	Late         Text    `yaml:"late,omitempty"`
	// Penalty is what Late costs in full, where the exam gives late work credit.
	Penalty *Step `yaml:"penalty,omitempty"`
	// BanCost is what the Violations take from Earned, where the exam has a deduction for them.
	BanCost *Points `yaml:"ban_cost,omitempty"`
	// OwnWording says that the mark rests on a wording that the examiner has yet to settle.
	OwnWording Text `yaml:"own_wording,omitempty"`
	// Doubts leave the mark standing but need the examiner's eye.
	Doubts []Text `yaml:"doubts,omitempty"`
}

// A Step is one line of the arithmetic. Those with no Kind add up to Findings.Earned.
type Step struct {
	For    string   `yaml:"for"`
	Points Points   `yaml:"points"`
	Kind   StepKind `yaml:"kind,omitempty"`
	Code   StepCode `yaml:"code,omitempty"`
}

// A StepCode says for programs what a step's sentence says for people. Most steps have none.
type StepCode string

// The deductions have the names of their settings.
const (
	WhitespaceDeduction StepCode = "whitespace"
	FormatDeduction     StepCode = "format"
	CrashDeduction      StepCode = "crash"
	LeakDeduction       StepCode = "leak"
	MemoryDeduction     StepCode = "memory_error"
	BanDeduction        StepCode = "banned"
	WrongDeduction      StepCode = "wrong"
	// UnusedRepair is the step of no points that says why an accepted repair gains nothing.
	UnusedRepair StepCode = "unused_repair"
)

// A StepKind tells apart the steps that Settle adds.
type StepKind string

const (
	BanStep    StepKind = "ban"
	RepairStep StepKind = "repair"
	RubricStep StepKind = "rubric"
	LateStep   StepKind = "late"
	// DecisionStep leads to the mark that adjustments start from.
	DecisionStep   StepKind = "decision"
	AdjustmentStep StepKind = "adjustment"
)

// A Decision is an entry of overrides.yaml as it bears on this result.
type Decision struct {
	Action Text   `yaml:"action"`
	Reason Text   `yaml:"reason"`
	By     Quoted `yaml:"by,omitempty"`
	At     Quoted `yaml:"at,omitempty"`
	// SourceSHA256 is the file that was decided on; Stale says it has changed.
	SourceSHA256 Quoted `yaml:"source_sha256,omitempty"`
	Stale        bool   `yaml:"stale,omitempty"`
	// Standing is the kind of result that was confirmed.
	Standing Quoted `yaml:"standing,omitempty"`
	// Facts is the automatic result that was decided on.
	Facts Quoted `yaml:"facts,omitempty"`
	// Score is the mark that it set, if that still stands.
	Score *Points `yaml:"score,omitempty"`
	// Void says why the decision no longer counts, if it does not.
	Void string `yaml:"void,omitempty"`
}

// Required is the Rule of a Violation that lacks something which the paper requires.
const Required = "required"

// A Violation is one use of a banned construct, or one requirement that is not met.
type Violation struct {
	Rule string `yaml:"rule"`
	// File is empty if the program has only one.
	File    string `yaml:"file,omitempty"`
	Line    int    `yaml:"line"`
	Message Text   `yaml:"message"`
}

// A Diagnosis names the mistake behind a program's failures.
type Diagnosis struct {
	Fault  string `yaml:"fault"`
	Advice Text   `yaml:"advice"`
}

// A Message is a remark about a line of the source; line 0 is the whole file.
type Message struct {
	// File is empty if the program has only one.
	File     string `yaml:"file,omitempty"`
	Line     int    `yaml:"line"`
	Severity string `yaml:"severity,omitempty"`
	Message  Text   `yaml:"message"`
}

// Case is the outcome of one run.
type Case struct {
	Name    string  `yaml:"name"`
	Verdict Verdict `yaml:"verdict"`
	Hidden  bool    `yaml:"hidden,omitempty"`
	// Credit is the percentage of the case that was earned, if not all of it.
	Credit *Points `yaml:"credit,omitempty"`
	// Cost is the marks that it lost in the parts of the scheme, where there are any.
	Cost *Points `yaml:"cost,omitempty"`
	// Weight is given if it is not 1.
	Weight *Points `yaml:"weight,omitempty"`
	Reason Text    `yaml:"reason,omitempty"`
	// Command is what runs the program on the case from a shell, if the case has arguments.
	Command Text `yaml:"command,omitempty"`
	// Input leaves out the part argv, and has a binary part in hexadecimal.
	Input Text `yaml:"input,omitempty"`
	// Diff is a unified diff from the expected output to the program's, with
	// invisible characters made visible.
	Diff   Text    `yaml:"diff,omitempty"`
	Boards *Boards `yaml:"boards,omitempty"`
	// Drawing shows the lists, trees and grids of a call, before and after.
	Drawing    Text `yaml:"drawing,omitempty"`
	ExitStatus int  `yaml:"exit_status,omitempty"`
	Stderr     Text `yaml:"stderr,omitempty"`
}

// MarshalYAML puts a case with nothing to tell on one line.
func (c Case) MarshalYAML() (any, error) {
	type fields Case
	if c != (Case{Name: c.Name, Verdict: c.Verdict}) {
		return fields(c), nil
	}
	word := func(s string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: s} }
	content := []*yaml.Node{word("name"), Quoted(c.Name).node(), word("verdict"), word(string(c.Verdict))}
	return &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle, Content: content}, nil
}

// Boards is a reference.Boards as reports store it.
type Boards struct {
	Caption   Text               `yaml:"caption"`
	Expected  []Quoted           `yaml:"expected"`
	Actual    []Quoted           `yaml:"actual,omitempty"`
	Focus     []reference.Square `yaml:"focus,flow,omitempty"`
	Chequered bool               `yaml:"chequered,omitempty"`
}

// Submission is the file that was marked.
type Submission struct {
	// File is its path inside the download.
	File Quoted `yaml:"file,omitempty"`
	// Layout is the kind of download, as package lms names it.
	Layout string `yaml:"layout,omitempty"`
	// Folder is the name under which the LMS takes feedback back.
	Folder Quoted `yaml:"folder,omitempty"`
	// Aliases are the student's other ids: logins, numbers, addresses.
	Aliases []Quoted `yaml:"aliases,flow,omitempty"`
	// Section is the student's, from the roster.
	Section Quoted `yaml:"section,omitempty"`
	// Time is when it was handed in, in RFC 3339, if there is a record.
	Time   Quoted `yaml:"time,omitempty"`
	Source Source `yaml:"source,omitempty"`
	// Name is what Source is built as, and Others are the student's further files,
	// where the program has more than one.
	Name   string       `yaml:"name,omitempty"`
	Others []SourceFile `yaml:"others,omitempty"`
	// Function is the one that was marked, where each question is a function of the same file.
	Function string `yaml:"function,omitempty"`
}

// A SourceFile is one of a program's, under the name that it is built with.
type SourceFile struct {
	Name   string `yaml:"name"`
	Source Source `yaml:"source"`
}

// Files returns all of the student's files.
func (s Submission) Files() []SourceFile {
	return append([]SourceFile{{s.Name, s.Source}}, s.Others...)
}

// Place names a line, and its file if that is given.
func Place(file string, line int) string {
	if file == "" {
		return fmt.Sprintf("line %d", line)
	}
	return fmt.Sprintf("line %d of %s", line, file)
}

// MarkedWith identifies everything that the mark depends on.
type MarkedWith struct {
	SourceSHA256   Quoted `yaml:"source_sha256,omitempty"`
	CasesSHA256    Quoted `yaml:"cases_sha256,omitempty"`
	SettingsSHA256 Quoted `yaml:"settings_sha256,omitempty"`
	Compiler       string `yaml:"compiler,omitempty"`
	Flags          string `yaml:"flags,omitempty"`
	Sandbox        string `yaml:"sandbox,omitempty"`
	// Grader is its version and commit.
	Grader string `yaml:"grader,omitempty"`
}
