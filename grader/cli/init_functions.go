package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"grader/grader/cc"
	"grader/grader/csource"
	"grader/grader/sandbox"
	"grader/grader/text"
	"grader/internal/cases/draft"
)

// functionExam drafts an exam from a model that has no main, to go in dir.
func (a *app) functionExam(c *cli.Context, name, dir string, model []byte) (exam newExam, err error) {
	path, source := c.String("model"), cc.Normalise(model)
	if c.IsSet("sample") {
		return exam, usage(fmt.Errorf("%s has no main, so its functions are the questions and it reads no sample; leave out --sample, or add a main", path))
	}
	exam.files = map[string]string{"model/" + name + ".c": string(model)}
	unit := cc.Unit{Name: "model.c", Source: source}
	var provided []string
	for headers := csource.Includes(source); len(headers) > 0; headers = headers[1:] {
		header := filepath.Join(filepath.Dir(path), headers[0])
		data, err := os.ReadFile(header)
		isTaken := slices.ContainsFunc(unit.Given, func(f sandbox.File) bool { return f.Name == filepath.Base(header) })
		if err != nil || isTaken { // gcc will say if it is missing
			continue
		}
		unit.Given = append(unit.Given, sandbox.File{Name: filepath.Base(header), Content: cc.Normalise(data)})
		headers = append(headers, csource.Includes(cc.Normalise(data))...)
		provided = append(provided, "given/"+filepath.Base(header))
		exam.files["given/"+filepath.Base(header)] = string(data)
	}
	w, err := a.workspaceToBe(c)
	if err != nil {
		return exam, err
	}
	defer w.Close()
	m, err := w.Machine()
	if err != nil {
		return exam, err
	}
	unit.Flags = w.Exams[0].Flags
	exam.functions, err = draft.Functions(c.Context, m.Runners(""), unit)
	if err != nil {
		return exam, usage(fmt.Errorf("mend %s. %w", path, err))
	}
	if !slices.ContainsFunc(exam.functions, func(f draft.Function) bool { return f.Obstacle == nil }) {
		return exam, usage(fmt.Errorf("%s has no main, and no function that the grader can call%s; write a main for it, and name that under `provided:`", path, obstacles(exam.functions)))
	}
	exam.files["given/"+name+".c"] = draft.Skeleton(source, exam.functions)
	exam.functionSettings = functionSettings(name, provided, exam.functions)
	return exam, checkNothingIsInTheWay(dir, exam.files)
}

func obstacles(functions []draft.Function) (said string) {
	for _, f := range functions {
		said += fmt.Sprintf(" (%s: %v)", f.Name, f.Obstacle)
	}
	return said
}

func functionSettings(name string, provided []string, functions []draft.Function) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s:\n  source: %[1]s.c  # what each student's file must be called\n  model: model/%[1]s.c\n", name)
	if provided != nil {
		fmt.Fprintf(&out, "  provided: [%s]\n", strings.Join(provided, ", "))
	}
	fmt.Fprintf(&out, "  handouts: [given/%s.c]  # the students' skeleton\n", name)
	out.WriteString("  max_score: 100  # shared equally by the functions that have no max_score of their own\n")
	out.WriteString("  functions:  # the bounds are guesses; make them the paper's\n")
	for _, f := range functions {
		fmt.Fprintf(&out, "    # %s\n", text.Line(f.Header))
		switch {
		case f.Obstacle != nil:
			fmt.Fprintf(&out, "    # This is left out: %v.\n", f.Obstacle)
		case f.Fields == "":
			fmt.Fprintf(&out, "    %s: {}\n", f.Name)
		default:
			fmt.Fprintf(&out, "    %s:\n      call: %s\n      # calls: [%s]\n", f.Name, singleQuoted(f.Fields), singleQuoted(f.Example))
		}
	}
	return out.String()
}

func (a *app) printFunctions(name, path string, functions []draft.Function) {
	for _, f := range functions {
		if f.Obstacle != nil {
			a.warn(fmt.Sprintf("%s is left out: %v", f.Name, f.Obstacle))
			continue
		}
		fmt.Fprintf(a.stdout, "\n%s\n    call: %s\n    such as %s\n", text.Line(f.Header), f.Fields, f.Example)
	}
	fmt.Fprintf(a.stdout, "\nNext: make the bounds in %s the paper's, check that given/%s.c gives nothing away, and run `grader gen-cases --exam %[2]s`.\n", path, name)
}
