package exam

import (
	"context"
	"fmt"
	"slices"

	"grader/grader/config"
	"grader/grader/machine"
	"grader/grader/sandbox"
	"grader/internal/c/isolate"
	"grader/internal/c/project"
	"grader/internal/judge"
	"grader/internal/program"
	"grader/reference"
)

// runSkeleton learns what the handout that has the source's name prints as it stands,
// since that is no work of a student's. One that does not compile prints nothing to learn.
func (e *Exam) runSkeleton(ctx context.Context, open func() (*machine.Machine, error)) error {
	isOwn := func(file *config.Program) bool {
		return slices.Contains(e.Sources(), file.Name()) || e.IsProject() && project.IsCode(file.Name()) && !hasFile(e.given, file.Name())
	}
	at := slices.IndexFunc(e.Exam.Handouts, func(file *config.Program) bool {
		return file.Name() == e.Source || e.IsProject() && isOwn(file) && project.IsSource(file.Name())
	})
	if at < 0 {
		return nil
	}
	files := []*config.Program{e.Exam.Handouts[at]}
	for _, file := range e.Exam.Handouts {
		if file != files[0] && isOwn(file) {
			files = append(files, file)
		}
	}
	unit, _, err := e.solution("handout", files)
	if err != nil {
		return err
	}
	m, err := open()
	if err != nil {
		return err
	}
	terms := e.Terms()
	terms.Judge = judge.New(&config.Exam{Compare: config.Tokens}, reference.Paper{}, judge.Evidence{})
	skeleton, err := program.Build(ctx, terms, m.Runners("skeleton"+unit.Text()), unit)
	e.saves = append(e.saves, skeleton.Runners.Save)
	if err != nil || skeleton.Failure != "" {
		return err
	}
	runs, err := skeleton.RunAll(ctx, e.Cases)
	if err != nil {
		return err
	}
	if !program.AnyWrong(runs) {
		e.Warnings = append(e.Warnings, fmt.Sprintf("%s: the handout %s is right on every case of %s as it stands; check that it is not the model", files[0].Origin, files[0].Path, e.Name))
		return nil
	}
	if e.call != nil {
		e.handedOut = isolate.Read(unit.Source)
	}
	e.skeleton = map[string]string{}
	for _, r := range runs {
		// How far a program gets before a limit is the machine's doing.
		if r.Outcome.Ending != sandbox.Finished {
			r.Outcome.Stdout = ""
		}
		e.skeleton[r.Name] = r.Outcome.Stdout
	}
	return nil
}
