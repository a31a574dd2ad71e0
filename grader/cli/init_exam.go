package cli

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"grader/grader/atomicfile"
	"grader/grader/cc"
	"grader/grader/config"
	"grader/grader/csource"
	"grader/grader/suite"
	"grader/grader/text"
	"grader/internal/cases/draft"
	"grader/internal/format"
	"grader/internal/fuzz"
	"grader/internal/program"
	"grader/internal/workspace"
)

// starter is a small exam, in whose paths and texts EXAM stands for the name.
//
//go:embed starter
var starter embed.FS

const starterFormat = "{count: 0..20}\n{numbers[count]: -2000000000..2000000000}\n"

// paths is a flag that may be repeated. urfave/cli's own would split at commas.
type paths []string

func (p *paths) Set(path string) error { *p = append(*p, path); return nil }
func (p *paths) String() string        { return strings.Join(*p, " ") }

// An inputDraft says where a model reads its input, and the format of that.
type inputDraft struct {
	input  []string
	format string
	// isRefused is true if the model returns a failing status for a sample.
	isRefused bool
}

// A newExam is what init writes.
type newExam struct {
	inputDraft
	// functions and functionSettings take its place, for a model with no main.
	functions        []draft.Function
	functionSettings string
	// files are by their path from the folder of the settings.
	files map[string]string
}

func (a *app) addExam(c *cli.Context, path, name string) error {
	if err := config.CheckExamName(name); err != nil {
		return usage(err)
	}
	settings, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		settings = []byte("# Your settings. Paths are relative to this file.\n")
	} else if err != nil {
		return usage(err)
	}
	before, err := config.Parse(a.Settings, path, settings)
	if err != nil {
		return usage(err)
	}
	// The examiner's own model takes the place of a built-in paper of that name.
	existing, err := before.Exam(name)
	if err == nil && !(existing.Untouched && c.IsSet("model")) {
		fmt.Fprintf(a.stdout, "There is an exam %s already, so nothing was changed.\n", name)
		return nil
	}
	exam := starterExam(name)
	if c.IsSet("model") {
		if exam, err = a.ownExam(c, name, filepath.Dir(path)); err != nil {
			return err
		}
	}
	if settings, err = config.WithExam(a.Settings, path, settings, exam.settings(name)); err != nil {
		return usage(err)
	}
	for _, file := range slices.Sorted(maps.Keys(exam.files)) {
		if err := a.create(filepath.Join(filepath.Dir(path), file), []byte(exam.files[file])); err != nil {
			return err
		}
	}
	if err := atomicfile.Write(path, settings); err != nil {
		return err
	}
	fmt.Fprintf(a.stdout, "Added %s to %s\n", name, path)
	if exam.functions != nil {
		a.printFunctions(name, path, exam.functions)
	} else if c.IsSet("model") {
		a.printDraft(exam)
		fmt.Fprintf(a.stdout, "\nNext: check the guesses in %s against your paper, and run `grader gen-cases --exam %s`.\n", path, name)
	} else {
		fmt.Fprintf(a.stdout, "Next: make model/%[1]s.c, cases/%[1]s/ and the input_format your own, and run `grader gen-cases --exam %[1]s`.\n", name)
	}
	return nil
}

func starterExam(name string) newExam {
	exam := newExam{inputDraft: inputDraft{input: []string{config.Stdin}, format: starterFormat}, files: map[string]string{}}
	files, _ := fs.Sub(starter, "starter/files")
	fs.WalkDir(files, ".", func(file string, entry fs.DirEntry, _ error) error {
		if content, err := fs.ReadFile(files, file); err == nil {
			exam.files[strings.ReplaceAll(file, "EXAM", name)] = string(content)
		}
		return nil
	})
	return exam
}

func (e newExam) settings(name string) string {
	if e.functions != nil {
		return e.functionSettings
	}
	template, _ := starter.ReadFile("starter/exam.yaml")
	input := strings.Join(e.input, ", ")
	if len(e.input) > 1 || e.input[0] == config.Argv {
		input = "[" + input + "]"
	}
	status := ""
	if e.isRefused {
		status = "  exit_status: nonzero  # the model fails on a sample, so students must too; or exact\n"
	}
	return strings.NewReplacer("EXAM", name, "STATUS\n", status, "INPUT", input, "FORMAT", strings.ReplaceAll(strings.TrimSpace(e.format), "\n", "\n    ")).Replace(string(template))
}

// ownExam drafts an exam from the examiner's model and samples, to go in dir.
func (a *app) ownExam(c *cli.Context, name, dir string) (exam newExam, err error) {
	data, err := os.ReadFile(c.String("model"))
	if err != nil {
		return exam, usage(fmt.Errorf("%w; give --model the C file of your answer", err))
	}
	if !csource.Defines(cc.Normalise(data), "main") {
		return a.functionExam(c, name, dir, data)
	}
	if !c.IsSet("sample") {
		return exam, usage(errors.New(needsOwnFiles))
	}
	exam.files = map[string]string{"model/" + name + ".c": string(data)}
	samples, err := readSamples(*c.Generic("sample").(*paths), cc.Normalise(data))
	if err != nil {
		return exam, usage(err)
	}
	for i, sample := range samples {
		exam.files[fmt.Sprintf("cases/%s/%s.in", name, strings.TrimSuffix(fmt.Sprint("sample-", i+1), "-1"))] = sample
	}
	if err := checkNothingIsInTheWay(dir, exam.files); err != nil {
		return exam, err
	}
	exam.inputDraft, err = a.draftInput(c, cc.Normalise(data), samples)
	return exam, err
}

func (a *app) draftInput(c *cli.Context, source string, samples []string) (inputDraft, error) {
	w, err := a.workspaceToBe(c)
	if err != nil {
		return inputDraft{}, err
	}
	defer w.Close()
	m, err := w.Machine()
	if err != nil {
		return inputDraft{}, err
	}
	terms := program.Terms{Exam: w.Exams[0]}
	model, err := program.Build(c.Context, terms, m.Runners(""), cc.Unit{Name: "model.c", Source: source, Flags: terms.Flags})
	if err != nil {
		return inputDraft{}, err
	}
	if model.Failure != "" {
		return inputDraft{}, usage(fmt.Errorf("mend %s. %s", c.String("model"), model.Failure))
	}
	input, err := draft.Input(c.Context, model, slices.MaxFunc(samples, func(a, b string) int { return len(a) - len(b) }))
	if err != nil {
		return inputDraft{}, usage(fmt.Errorf("%s: %w", c.String("model"), err))
	}
	for i, sample := range samples {
		if _, err := suite.Unbundle(input, sample); err != nil {
			return inputDraft{}, usage(fmt.Errorf("sample %d: %w", i+1, err))
		}
	}
	settings := *terms.Exam
	settings.Input, model.Terms.Exam = input, &settings
	isRefused, err := refusesSome(c.Context, model, samples)
	if err != nil {
		return inputDraft{}, err
	}
	found, err := draft.Format(c.Context, model, samples)
	return inputDraft{input: input, format: found.Text, isRefused: isRefused}, err
}

// refusesSome reports whether the model exits with a failing status on some samples. If it
// does so on all, the model is at fault.
func refusesSome(ctx context.Context, model *program.Program, samples []string) (bool, error) {
	refused := 0
	for _, sample := range samples {
		c := suite.Case{Input: sample}
		r, err := model.Execute(ctx, c, model.Job(c))
		if err != nil {
			return false, err
		}
		if r.Stop == "" && r.Outcome.ExitStatus != 0 {
			refused++
		}
	}
	return 0 < refused && refused < len(samples), nil
}

func (a *app) printDraft(exam newExam) {
	fmt.Fprintf(a.stdout, "\nThe model reads %s. Its input_format is:\n%s\n", strings.Join(exam.input, " and "), fuzz.Indented(exam.format))
	drafted, _ := format.Parse(exam.format) // the settings have been read with it
	options := format.Options{Rand: rand.New(rand.NewPCG(1, 0))}
	for _, title := range []string{"It allows inputs such as", "and", "and"} {
		if in, ok := drafted.Draw(options); ok {
			fmt.Fprintf(a.stdout, "\n%s\n%s\n", title, fuzz.Indented(in.Text))
		}
	}
}

func checkNothingIsInTheWay(dir string, files map[string]string) error {
	for file, content := range files {
		there, err := os.ReadFile(filepath.Join(dir, file))
		if err == nil && text.Decode(there) != text.Decode([]byte(content)) {
			return usage(fmt.Errorf("%s is another file already; move it, or choose another --exam", filepath.Join(dir, file)))
		}
	}
	return nil
}

// workspaceToBe does without settings that do not exist yet, since a model needs only the usual ones.
func (a *app) workspaceToBe(c *cli.Context) (*workspace.Workspace, error) {
	if _, err := os.Stat(c.String("config")); err != nil {
		c.Set("config", os.DevNull)
	}
	return a.workspace(c)
}
