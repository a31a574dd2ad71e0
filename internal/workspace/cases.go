package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"grader/grader/config"
	"grader/grader/exam"
	"grader/grader/lms"
	"grader/grader/suite"
	"grader/internal/cases/hunt"
	"grader/internal/program"
	"grader/internal/submission"
)

// A CaseRequest says what cases to add to an exam.
type CaseRequest struct {
	Seed  uint64
	Count int
	// WithExpected writes each case's expected output too.
	WithExpected bool
	// Against is a path of submissions to look for further cases against, or empty.
	Against string
	// Progress, unless it is nil, is told what a search from an input_format is doing.
	Progress func(doing string)
}

// Added is what AddCases did.
type Added struct {
	Folder string
	Count  int
	// Passing is how many submissions passed every case that there was, and
	// Catches are the cases, with their paths, that expose some of them.
	Passing int
	Catches []hunt.Catch
}

// ErrNoGenerator means that an exam has no way to make cases.
var ErrNoGenerator = errors.New("has no generator; give it a `model:` and an `input_format:` in grader.yaml, or write its cases by hand")

// AddCases generates new cases for an exam, and writes them to its folder.
func (w *Workspace) AddCases(ctx context.Context, settings *config.Exam, asked CaseRequest) (*Added, error) {
	w.Hide(asked.Against)
	e, err := w.WithoutCases(ctx, settings)
	if err != nil {
		return nil, Usage(err)
	}
	defer e.Save()
	if e.Paper.Generate == nil {
		return nil, Usage(fmt.Errorf("exam %q %w", e.Name, ErrNoGenerator))
	}
	folder := w.Folder(e)
	replacesBuiltIn := w.UsesBuiltInCases(e) && w.opts.CasesDir == ""
	if err := e.ReadCases(folder); err != nil {
		return nil, Usage(err)
	}
	if len(e.Cases)+asked.Count > suite.MostCases {
		return nil, Usage(fmt.Errorf("%s would hold over %d cases; lower --count", folder.Path, suite.MostCases))
	}
	fresh, err := w.generate(e, asked)
	if err != nil {
		return nil, Usage(err)
	}
	added := &Added{Folder: folder.Path}
	if asked.Against != "" {
		added.Passing, added.Catches, err = w.hunt(ctx, settings, asked, fresh)
		if err != nil {
			return nil, err
		}
	}
	for _, c := range added.Catches {
		if c.Name == "" {
			fresh = append(fresh, suite.Case{Name: "found-in-class", Input: c.Input, Expected: c.Expected})
		}
	}
	if err := cmp.Or(ctx.Err(), added.write(fresh, asked.WithExpected)); err != nil {
		return nil, err
	}
	if replacesBuiltIn && len(fresh) > 0 {
		w.warn(fmt.Sprintf("%s now takes the place of the built-in cases; `grader init` adds those to it", folder.Path))
	}
	return added, nil
}

// generate returns new cases, solved if their output will be wanted.
func (w *Workspace) generate(e *exam.Exam, asked CaseRequest) ([]suite.Case, error) {
	if asked.Count == 0 {
		return nil, nil
	}
	var taken []string
	for _, old := range e.Cases {
		taken = append(taken, old.Input)
	}
	if fuzzer := e.Fuzzer(); fuzzer != nil {
		fuzzer.Progress = asked.Progress
	}
	generated, err := e.Paper.Generate(asked.Seed, asked.Count, taken)
	w.warn(e.Warnings...)
	if err != nil {
		return nil, err
	}
	cases := make([]suite.Case, len(generated))
	return cases, e.Each(len(cases), func(i int) (err error) {
		cases[i] = suite.Case{Name: generated[i].Name, Input: generated[i].Input}
		if asked.WithExpected || asked.Against != "" {
			cases[i].Expected, err = e.Paper.Solve(cases[i].Input)
		}
		return err
	})
}

// write stores the cases, and tells each catch where it is.
func (a *Added) write(cases []suite.Case, withExpected bool) error {
	for _, c := range cases {
		if !withExpected {
			c.Expected = ""
		}
		path, err := suite.Write(a.Folder, c)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(a.Catches, func(catch hunt.Catch) bool { return catch.Input == c.Input }); i >= 0 {
			a.Catches[i].Path = path
		}
		a.Count++
	}
	return nil
}

// hunt looks for inputs that expose the submissions which pass the exam's cases.
func (w *Workspace) hunt(ctx context.Context, settings *config.Exam, asked CaseRequest, fresh []suite.Case) (int, []hunt.Catch, error) {
	own := slices.DeleteFunc(slices.Clone(w.private), func(path string) bool { return path == asked.Against })
	class, err := lms.Open(ctx, asked.Against, lms.Options{Exams: intakeExams(w.Exams), Skip: own})
	if err != nil {
		return 0, nil, Usage(err)
	}
	defer class.Close()
	entries := readable(class.Entries, settings.Name)
	m, err := w.Machine()
	if err != nil || len(entries) == 0 {
		return 0, nil, err
	}
	e, err := w.LoadWith(ctx, settings, fresh)
	if err != nil {
		return 0, nil, Usage(err)
	}
	defer e.Save()
	h := &hunt.Hunt{Exam: e, Seed: asked.Seed, Old: e.Cases[:len(e.Cases)-len(fresh)], Fresh: fresh}
	suspects := make([]hunt.Suspect, len(entries))
	err = e.Each(len(entries), func(i int) error {
		files, _, err := submission.ReadFiles(entries[i], e.FileName())
		if err != nil {
			return err
		}
		unit := e.UnitOf(files)
		p, err := program.Build(ctx, e.Terms(), m.Runners(e.Name+unit.Text()), unit)
		if err != nil || p.Failure != "" {
			return err
		}
		passes, err := h.Passes(ctx, p)
		p.Runners.Save()
		if passes {
			p.Runners = p.Runners.Afresh() // the search's runs are wanted only once
			suspects[i] = hunt.Suspect{Student: entries[i].Student, Program: p}
		}
		return err
	})
	if err != nil {
		return 0, nil, err
	}
	suspects = slices.DeleteFunc(suspects, func(s hunt.Suspect) bool { return s.Program == nil })
	catches, err := h.Run(ctx, suspects)
	return len(suspects), catches, err
}
