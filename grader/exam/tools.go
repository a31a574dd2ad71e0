package exam

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"grader/grader/cc"
	"grader/grader/config"
	"grader/grader/machine"
	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/grader/suite"
	"grader/grader/text"
	"grader/internal/cases/shrink"
	"grader/internal/judge"
	"grader/internal/judge/facts"
	"grader/internal/program"
	"grader/reference"
)

// A tool is one of the examiner's C programs. It is built and run in the
// sandbox like a student's, but whatever goes wrong with it is an error.
type tool struct {
	// name is its role and its path, for messages.
	name string
	// paths are those of its unit's Files.
	paths []string
	*program.Program
}

// addTools builds the examiner's programs and makes them the paper's functions.
func (e *Exam) addTools(ctx context.Context, open func() (*machine.Machine, error)) error {
	var problems []error
	build := func(role string, read unitReader, files ...*config.Program) *tool {
		if files[0] == nil {
			return nil
		}
		t, err := e.buildTool(ctx, open, role, read, files)
		if err != nil && !slices.Contains(problems, err) {
			problems = append(problems, err)
		} else if err == nil {
			e.saves = append(e.saves, t.Runners.Save)
		}
		return t
	}
	e.model, e.checker = build("model", e.solution, append([]*config.Program{e.Model}, e.ModelOthers...)...), build("checker", helper, e.Checker)
	validator, generator := build("validator", helper, e.Validator), build("generator", helper, e.Generator)
	e.Paper.Faults = slices.Clone(e.Paper.Faults)
	for _, wrong := range e.WrongSolutions {
		t := build("wrong solution", e.solution, e.withRestOfModel(wrong.Program)...)
		fault := reference.Fault{Name: wrong.Name, Advice: wrong.Advice, Solve: func(input string) (string, error) { return t.runWrongSolution(ctx, input) }}
		e.wrongSolutions[len(e.Paper.Faults)] = e.newWrongSolution(fault, t)
		e.Paper.Faults = append(e.Paper.Faults, fault)
	}
	if len(problems) > 0 {
		return errors.Join(problems...)
	}
	if e.model != nil {
		if err := e.checkModelObeysBans(ctx); err != nil {
			return err
		}
		e.mutantRunners = sync.OnceValue(func() machine.Runners {
			m, _ := open() // it has built the model
			runners := m.Runners("mutants" + e.model.Unit.Text())
			e.saves = append(e.saves, runners.Save)
			return runners
		})
		e.Paper.Solve = func(input string) (string, error) {
			outcome, err := e.runModel(ctx, e.model.Runners.Run, input)
			return outcome.Stdout, err
		}
	}
	if validator != nil {
		e.Paper.Validate = func(input string) error { return validator.validate(ctx, input) }
		e.Paper.Shrink = func(input string, budget int, fails func(string) bool) string {
			isValid := func(s string) bool { return e.Validate(s) == nil }
			if len(e.BinaryInputs()) > 0 {
				return shrink.Bytes(input, budget, isValid, fails)
			}
			return shrink.Text(input, budget, isValid, fails)
		}
	}
	if e.call != nil {
		e.addFormat(ctx, e.call.Format, e.validateCall)
	} else if e.InputFormat != nil {
		e.addFormat(ctx, e.InputFormat, func(input string) error {
			_, err := e.InputFormat.Read(input)
			return err
		})
	}
	if generator != nil {
		e.generator = generator
		e.Paper.Generate = func(seed uint64, count int, taken []string) ([]reference.Case, error) {
			return e.generate(ctx, seed, count, taken)
		}
	}
	return nil
}

// withRestOfModel returns the model's files with a wrong one in place of its
// namesake, or else of the first.
func (e *Exam) withRestOfModel(wrong *config.Program) []*config.Program {
	files := append([]*config.Program{e.Model}, e.ModelOthers...)
	if at := slices.IndexFunc(e.ModelOthers, func(file *config.Program) bool { return file.Name() == wrong.Name() }); at >= 0 {
		files[at+1] = files[0]
	}
	files[0] = wrong
	return files
}

type unitReader func(role string, files []*config.Program) (unit cc.Unit, paths []string, err error)

func (e *Exam) buildTool(ctx context.Context, open func() (*machine.Machine, error), role string, read unitReader, files []*config.Program) (*tool, error) {
	unit, paths, err := read(role, files)
	if err != nil {
		return nil, err
	}
	m, err := open()
	if err != nil {
		return nil, err
	}
	t := &tool{name: "the " + role + " " + paths[0], paths: paths}
	if t.Program, err = program.Build(ctx, e.Terms(), m.Runners(role+unit.Text()), unit); err != nil {
		return nil, err
	}
	if t.Failure != "" {
		return nil, fmt.Errorf("%s: mend %s. %s\n%s", files[0].Origin, t.name, t.Failure, t.Output)
	}
	return t, nil
}

// path returns that of one of the tool's files, by its name in a message.
func (t *tool) path(name string) string {
	return t.paths[max(slices.IndexFunc(t.Unit.Files(), func(f sandbox.File) bool { return f.Name == name }), 0)]
}

// run returns an error if the tool crashed or met a limit.
func (t *tool) run(ctx context.Context, run sandbox.Runner, job sandbox.Job) (sandbox.Outcome, error) {
	outcome, err := t.Do(ctx, run, job)
	if err != nil {
		return outcome, err
	}
	if verdict, reason := t.Stop(outcome, job.Limits); verdict != "" {
		return outcome, fmt.Errorf("mend %s. %s", t.name, reason)
	}
	return outcome, nil
}

// helperJob is generous, since the exam's limits are meant for solutions.
func (t *tool) helperJob(args ...string) sandbox.Job {
	return program.Job(t.Binary, sandbox.Limits{
		CPU: 5 * time.Second, Wall: 8 * time.Second, Memory: 1 << 30, Stack: 64 << 20,
		Output: suite.MaxFileSize, Disk: suite.MaxFileSize, Processes: 8,
	}, args...)
}

func (t *tool) badExit(outcome sandbox.Outcome, contract string) error {
	return fmt.Errorf("mend %s: it exited with status %d, and should %s. %s", t.name, outcome.ExitStatus, contract, remark(outcome))
}

// remark is the first line that a tool printed.
func remark(outcome sandbox.Outcome) string {
	line, _, _ := strings.Cut(strings.TrimSpace(outcome.Stdout+"\n"+outcome.Stderr), "\n")
	return text.Line(text.Clip(line, 1, 300))
}

func (t *tool) solutionJob(input string) sandbox.Job {
	job := t.Job(suite.Case{Input: input})
	job.Limits.Output = suite.MaxFileSize
	return job
}

func (e *Exam) runModel(ctx context.Context, run sandbox.Runner, input string) (sandbox.Outcome, error) {
	outcome, err := e.model.run(ctx, run, e.model.solutionJob(input))
	// A model that gives up must not turn its complaint into the right answer.
	if err == nil && !e.model.Terms.Answered(outcome) {
		err = e.model.badExit(outcome, "return 0 from main for every case, unless the exam has `exit_status: exact` or `nonzero`")
	}
	if err == nil && e.call != nil {
		err = e.checkModelsCall(outcome.Stdout)
	}
	return outcome, err
}

// runWrongSolution adds a crash to the output, so that the cases catch it and
// no student's silence matches it.
func (t *tool) runWrongSolution(ctx context.Context, input string) (string, error) {
	r, err := t.Execute(ctx, suite.Case{}, t.solutionJob(input))
	if r.Verdict != "" {
		return "0 " + string(r.Verdict) + "\n", err
	}
	return r.Outcome.Stdout, err
}

// validate gives the validator the input on standard input.
func (t *tool) validate(ctx context.Context, input string) error {
	job := t.helperJob()
	job.Stdin = input
	outcome, err := t.run(ctx, t.Runners.Run, job)
	if err != nil || outcome.ExitStatus == 0 {
		return err
	}
	return &reference.InputError{Reason: strings.TrimSuffix(t.name+" refuses it: "+remark(outcome), ": ")}
}

// partlyRight is the status with which a checker gives a fraction, as in testlib.
const partlyRight = 7

// check is a judge.Reading.
func (t *tool) check(ctx context.Context, a judge.Answer) (judge.Outcome, error) {
	job := t.helperJob("input", "expected", "output")
	job.Files = append(job.Files, sandbox.File{Name: "input", Content: a.Input},
		sandbox.File{Name: "expected", Content: a.Expected}, sandbox.File{Name: "output", Content: a.Output})
	outcome, err := t.run(ctx, t.Runners.Run, job)
	switch {
	case err != nil:
		return judge.Outcome{}, err
	case outcome.ExitStatus == 0:
		return judge.Right(result.Pass, ""), nil
	case outcome.ExitStatus == 1:
		return judge.Wrong(cmp.Or(remark(outcome), "The examiner's checker rejects this output.")), nil
	case outcome.ExitStatus == partlyRight:
		written, reason, _ := strings.Cut(remark(outcome), " ")
		if fraction, err := strconv.ParseFloat(written, 64); err == nil && fraction == 1 {
			return judge.Right(result.Pass, ""), nil
		} else if err == nil && 0 <= fraction && fraction < 1 {
			partly := judge.Wrong(cmp.Or(reason, "The examiner's checker finds this output partly right."))
			partly.Earned, partly.Possible = min(int(math.Round(fraction*facts.Whole)), facts.Whole-1), facts.Whole
			return partly, nil
		}
	}
	return judge.Outcome{}, t.badExit(outcome, "give 0 for a right output, 1 for a wrong one, or 7 after printing a fraction from 0 to 1")
}

// draw gives the generator a seed as its argument, and returns what it prints.
func (t *tool) draw(ctx context.Context, seed int32) (string, error) {
	outcome, err := t.run(ctx, t.Runners.Run, t.helperJob(strconv.Itoa(int(seed))))
	if err == nil && outcome.ExitStatus != 0 {
		err = t.badExit(outcome, "print one input and return 0")
	}
	return outcome.Stdout, err
}
