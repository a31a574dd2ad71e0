package exam

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"grader/grader/config"
	"grader/grader/machine"
	"grader/grader/suite"
	"grader/grader/text"
	"grader/internal/judge"
	"grader/internal/program"
	"grader/reference"
)

// SampleName is the case that holds the paper's own sample.
const SampleName = "sample"

// BuiltIn is Exam.CasesFrom for the cases inside the binary.
const BuiltIn = "built-in"

// Folder returns the place on disk for an exam's cases, which may not exist.
func (l Loader) Folder(e *Exam) suite.Folder {
	dir := filepath.Join(l.CasesDir, e.Name)
	folder := e.Reader()
	folder.FS, folder.Path = os.DirFS(dir), dir
	return folder
}

// Reader returns a Folder that is nowhere yet, and reads inputs as the exam takes them.
func (e *Exam) Reader() suite.Folder {
	return suite.Folder{
		Parts: e.Input, BinaryParts: e.BinaryInputs(), BinaryOutput: len(e.BinaryOutputs()) > 0,
		Warn: func(warning string) { e.Warnings = append(e.Warnings, warning) },
	}
}

// UsesBuiltInCases reports whether the binary's cases stand in for a missing folder.
func (l Loader) UsesBuiltInCases(e *Exam) bool {
	_, err := os.Lstat(l.Folder(e).Path)
	return errors.Is(err, fs.ErrNotExist) && e.Model == nil && e.Paper.Solve != nil
}

// folderOrBuiltIn is Folder, with the built-in cases standing in for a missing one.
func (l Loader) folderOrBuiltIn(e *Exam) suite.Folder {
	folder := l.Folder(e)
	if l.UsesBuiltInCases(e) {
		if builtIn, err := fs.Sub(l.BuiltInCases, e.Name); err == nil {
			folder.FS, folder.Path = builtIn, BuiltIn
		}
	}
	return folder
}

// ReadCases fills Cases with the sample and the folder's valid inputs.
func (e *Exam) ReadCases(folder suite.Folder) error {
	e.CasesFrom = folder.Path
	cases, strays, err := folder.Read()
	if _, missing := fs.Stat(folder.FS, "."); err != nil && !errors.Is(missing, fs.ErrNotExist) {
		return err
	}
	if len(strays) > 0 {
		e.Warnings = append(e.Warnings, fmt.Sprintf("%s not used, as a case is NAME.in or NAME.txt with NAME.out or NAME.ans beside it: %s",
			text.Count(len(strays), "file"), text.Clip(strings.Join(strays, ", "), 1, 300)))
	}
	cases = append(e.ownCalls(), cases...)
	err = e.Each(len(cases), func(i int) (err error) {
		cases[i].Input, err = e.Clean(cases[i].Path, cases[i].Input)
		return err
	})
	if err != nil {
		return err
	}
	if e.Paper.Sample != "" {
		sample := suite.Case{Name: SampleName, Path: "the paper's sample", Input: e.Paper.Sample}
		if i := slices.IndexFunc(cases, func(c suite.Case) bool { return c.Name == SampleName }); i >= 0 && cases[i].Input == sample.Input {
			sample = cases[i]
			cases = slices.Delete(cases, i, i+1)
		} else if i >= 0 {
			cases[i].Name = filepath.Base(cases[i].Path)
		}
		cases = slices.Insert(cases, 0, sample)
	}
	e.Cases = cases
	return nil
}

// Clean returns an input as programs will get it, or an error that names path
// and the line. A paper in Go or an input_format has its own spelling, whatever
// blanks an editor left; any other exam gets the input as written.
func (e *Exam) Clean(path, input string) (string, error) {
	var lineNumbers []int
	if e.inputsHaveOneSpelling {
		if input = strings.TrimRight(input, " \t\n\x1a"); input != "" {
			input += "\n"
		}
	}
	if e.InputFormat != nil {
		if in, err := e.InputFormat.Read(input); err == nil && in.Text != input {
			if !e.keepsArguments(input, in.Text) {
				return "", fmt.Errorf("%s: its arguments have a blank or an empty line that `input_format` does not allow, and in argv those count; mend the case or the format", path)
			}
			if err := e.checkModelIgnoresBlanks(input, in.Text); err != nil {
				return "", fmt.Errorf("%s: %w", path, err)
			}
			input = in.Text
		}
	}
	err := e.Validate(input)
	if err == nil && e.call != nil {
		return e.call.Clean(input)
	}
	if err != nil && e.inputsHaveOneSpelling {
		input, lineNumbers = withSingleSpaces(input)
		err = e.Validate(input)
	}
	invalid, ok := errors.AsType[*reference.InputError](err)
	switch {
	case !ok:
		return input, err
	case 0 < invalid.Line && invalid.Line <= len(lineNumbers):
		path = fmt.Sprintf("%s:%d", path, lineNumbers[invalid.Line-1])
	case invalid.Line > 0:
		path = fmt.Sprintf("%s:%d", path, invalid.Line)
	}
	return "", fmt.Errorf("%s: not a valid %s input: %s", path, e.Name, text.Line(invalid.Reason))
}

// withSingleSpaces also drops blank lines, and returns where each line was.
func withSingleSpaces(input string) (tidy string, lineNumbers []int) {
	var out strings.Builder
	for i, line := range strings.Split(input, "\n") {
		if fields := strings.Fields(line); len(fields) > 0 {
			out.WriteString(strings.Join(fields, " ") + "\n")
			lineNumbers = append(lineNumbers, i+1)
		}
	}
	return out.String(), lineNumbers
}

// Validate returns a *reference.InputError if input is not a case of this exam.
func (e *Exam) Validate(input string) error {
	contents, err := suite.Unbundle(e.Input, input)
	if at := slices.Index(e.Input, config.Argv); err == nil && at >= 0 {
		err = checkArguments(contents[at])
	}
	if err != nil {
		return &reference.InputError{Reason: err.Error()}
	}
	if e.Paper.Validate == nil {
		return nil
	}
	return e.Paper.Validate(input)
}

// mostArguments is how many bytes a case's arguments may come to. Linux takes 128 KB for one.
const mostArguments = 32 << 10

func checkArguments(argv string) error {
	switch {
	case len(argv) > mostArguments:
		return fmt.Errorf("its arguments come to over %d KB; shorten them, or give the data as a file", mostArguments>>10)
	case strings.Contains(argv, "\x00"):
		return errors.New("an argument cannot hold a zero byte; remove it")
	}
	return nil
}

// keepsArguments reports whether two inputs give a program the same argv.
func (e *Exam) keepsArguments(written, tidied string) bool {
	at := slices.Index(e.Input, config.Argv)
	before, errBefore := suite.Unbundle(e.Input, written)
	after, errAfter := suite.Unbundle(e.Input, tidied)
	if at < 0 || errBefore != nil || errAfter != nil {
		return true
	}
	return slices.Equal(program.Arguments(config.Argv, before[at]), program.Arguments(config.Argv, after[at]))
}

// solveCases takes expected output from the reference wherever there is one,
// and holds any .out file to it.
func (e *Exam) solveCases(ctx context.Context, open func() (*machine.Machine, error)) error {
	written := slices.Clone(e.Cases)
	err := e.Each(len(e.Cases), func(i int) (err error) {
		c := &e.Cases[i]
		if e.Paper.Solve != nil {
			if c.Expected, err = e.Paper.Solve(c.Input); err != nil {
				return fmt.Errorf("%s: %w", c.Path, err)
			}
		} else if c.ExpectedPath == "" {
			return fmt.Errorf("%s has no expected output; put it in %s.out, or give exam %q a `model:`", c.Path, filepath.Base(c.Name), e.Name)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if e.model != nil {
		if err := e.checkModel(ctx); err != nil {
			return err
		}
	}
	if err := e.runSkeleton(ctx, open); err != nil {
		return err
	}
	e.checkCaseFiles()
	e.chooseJudge()
	return e.Each(len(e.Cases), func(i int) error {
		c := e.Cases[i]
		if c.ExpectedPath == "" {
			written[i].Expected = c.Expected
		}
		// Also shows that a checker or pattern accepts a right answer.
		outcome, err := e.judge.Weigh(ctx, judge.Answer{Name: c.Name, Input: c.Input, Expected: written[i].Expected, Output: c.Expected})
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", c.Path, err)
		case outcome.Verdict.Passed() && (e.Paper.Judge == nil || judge.LookAlike(written[i].Expected, c.Expected)):
			return nil
		case written[i].Expected == c.Expected:
			return fmt.Errorf("%s: the checker rejects the expected output itself; mend the checker: %s", c.Path, outcome.Reason)
		}
		return fmt.Errorf("%s:%d: this disagrees with what %s prints; mend or delete it (`grader solve %s %s` shows the output)",
			c.ExpectedPath, firstUnlikeLine(written[i].Expected, c.Expected), e.solverName(), e.Name, c.Path)
	})
}

func (e *Exam) solverName() string {
	if e.model != nil {
		return "the model " + e.Model.Path
	}
	return "the reference"
}

func firstUnlikeLine(a, b string) int {
	linesA, linesB := strings.Split(a, "\n"), strings.Split(b, "\n")
	i := 0
	for i < min(len(linesA), len(linesB))-1 && judge.LookAlike(linesA[i], linesB[i]) {
		i++
	}
	return i + 1
}

// mostProblems is how many bad cases are listed before the rest are counted.
const mostProblems = 10

// Each calls do for 0 to n-1, as many at once as there are jobs, and returns the errors in order.
func (e *Exam) Each(n int, do func(i int) error) error {
	problems := make([]error, n)
	var group errgroup.Group
	group.SetLimit(max(e.jobs, 1))
	for i := range n {
		group.Go(func() error {
			problems[i] = do(i)
			return nil
		})
	}
	group.Wait()
	problems = slices.DeleteFunc(problems, func(err error) bool { return err == nil })
	if more := len(problems) - mostProblems; more > 0 {
		problems = append(problems[:mostProblems], fmt.Errorf("and %d more", more))
	}
	return errors.Join(problems...)
}
