package workspace

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"grader/grader/cc"
	"grader/grader/config"
	"grader/grader/csource"
	"grader/grader/desk"
	"grader/grader/exam"
	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/grader/suite"
	"grader/internal/c/project"
	"grader/internal/call"
	"grader/internal/submission"
)

// A rehearsal is what the desk needs to check one exam or question.
type rehearsal struct {
	*exam.Exam
	marker  *submission.Marker
	samples []suite.Case
}

// Desk returns an exam's server, still without its store, deadline and log.
// Shared is true if the desk takes other exams too.
func (w *Workspace) Desk(ctx context.Context, name string, shared bool) (*desk.Server, error) {
	settings, err := w.Exam(name)
	if whole, _, ok := strings.Cut(name, "/"); ok && err == nil {
		err = fmt.Errorf("a desk takes all of an exam's questions; give --exam %s", whole)
	}
	if err != nil {
		return nil, Usage(err)
	}
	// Checks leave half the processors for submissions and the students' own work.
	s := &desk.Server{Exam: name, Grace: settings.Late.Grace, LateCounts: settings.Late.Cost != nil, Checks: max(w.Jobs/2, 1)}
	var rehearsals []rehearsal
	for _, task := range settings.Tasks() {
		t, err := w.newRehearsal(ctx, task)
		if err != nil {
			return nil, err
		}
		handouts, err := t.Handouts()
		if err != nil {
			return nil, Usage(err)
		}
		prefix := ""
		if shared || task != settings {
			prefix = path.Base(task.Name) + "-"
		}
		for _, file := range append(handouts, t.sampleFiles(prefix)...) {
			namesake := slices.IndexFunc(s.Sample, func(f desk.File) bool { return f.Name == file.Name })
			if namesake >= 0 && string(s.Sample[namesake].Content) == file.Content {
				continue
			}
			if namesake >= 0 {
				file.Name = prefix + file.Name
			}
			s.Sample = append(s.Sample, desk.File{Name: file.Name, Content: []byte(file.Content)})
		}
		for _, file := range task.Provided {
			s.Provided = append(s.Provided, file.Name())
		}
		rehearsals = append(rehearsals, t)
		for _, name := range task.Sources() {
			if !slices.Contains(s.Others, name) {
				s.Others = append(s.Others, name)
			}
		}
	}
	s.Source, s.Others = s.Others[0], s.Others[1:]
	s.Provided = slices.DeleteFunc(s.Provided, func(name string) bool { return name == s.Source || slices.Contains(s.Others, name) })
	s.CheckFiles = func(ctx context.Context, files []desk.File, only string) (*result.Result, error) {
		if settings.Questions == nil {
			return rehearsals[0].check(ctx, files)
		}
		return checkQuestions(ctx, rehearsals, files, only)
	}
	return s, nil
}

func (w *Workspace) newRehearsal(ctx context.Context, settings *config.Exam) (t rehearsal, err error) {
	t.Exam, err = w.LoadExam(ctx, settings)
	if err != nil {
		return t, err
	}
	t.samples, err = t.Samples(ctx)
	if err != nil {
		return t, err
	}
	if len(t.samples) == 0 {
		w.warn(fmt.Sprintf("students get no sample to try; add one as %s/sample.in", t.CasesFrom))
	}
	t.marker, err = w.Marker(ctx, t.Exam)
	return t, err
}

func (t rehearsal) sampleFiles(prefix string) (files []sandbox.File) {
	if function := t.Terms().Call; function != nil {
		told := function.Header + "\n\n"
		for _, sample := range t.samples {
			told += function.Tell(sample.Input, call.ReadOutcome(sample.Expected)) + "\n"
		}
		return []sandbox.File{{Name: prefix + "sample.txt", Content: told}}
	}
	for _, sample := range t.samples {
		contents, _ := suite.Unbundle(t.Input, sample.Input)
		for i, part := range t.Input {
			name := cmp.Or(map[string]string{config.Stdin: prefix + "sample.in", config.Args: prefix + "sample.args", config.Argv: prefix + "sample.argv"}[part], part)
			files = append(files, sandbox.File{Name: name, Content: contents[i]})
		}
		files = append(files, sandbox.File{Name: prefix + "sample.out", Content: sample.Expected})
	}
	return files
}

func checkQuestions(ctx context.Context, rehearsals []rehearsal, files []desk.File, only string) (*result.Result, error) {
	whole := &result.Result{}
	named := slices.ContainsFunc(rehearsals, func(t rehearsal) bool { return slices.Contains(t.Sources(), only) })
	for _, t := range rehearsals {
		if named && !slices.Contains(t.Sources(), only) {
			continue
		}
		q, err := t.check(ctx, files)
		if err != nil {
			return nil, err
		}
		q.Name = result.Quoted(path.Base(t.Name))
		whole.Questions = append(whole.Questions, *q)
	}
	return whole, nil
}

// check builds the files that a run would take from a version.
func (t rehearsal) check(ctx context.Context, version []desk.File) (*result.Result, error) {
	if t.IsProject() {
		return t.checkProject(ctx, version)
	}
	var files []result.SourceFile
	names := t.Sources() // and then the headers that they include
	for i := 0; i < len(names); i++ {
		at := slices.IndexFunc(version, func(f desk.File) bool { return f.Name == names[i] })
		if at < 0 && i == 0 {
			return &result.Result{Findings: result.Findings{Absent: result.Text("There is no " + t.Source + " yet.")}}, nil
		}
		isTaken := slices.Index(names, names[i]) < i
		if at < 0 || isTaken {
			continue
		}
		source := cc.Normalise(version[at].Content)
		files = append(files, result.SourceFile{Name: names[i], Source: result.Source(source)})
		for _, name := range csource.Includes(source) {
			names = append(names, path.Base(name))
		}
	}
	return t.marker.Check(ctx, files, t.samples)
}

func (t rehearsal) checkProject(ctx context.Context, version []desk.File) (*result.Result, error) {
	var all []project.File
	for _, file := range version {
		all = append(all, project.File{Path: file.Name, Text: cc.Normalise(file.Content)})
	}
	slices.SortFunc(all, func(a, b project.File) int { return strings.Compare(a.Path, b.Path) })
	plan := project.Assemble(all, t.GivesMain())
	if plan.Built == nil {
		return &result.Result{Findings: result.Findings{Absent: "There is no C file yet."}}, nil
	}
	var files []result.SourceFile
	for i, at := range plan.Built {
		files = append(files, result.SourceFile{Name: plan.Names[i], Source: result.Source(all[at].Text)})
	}
	r, err := t.marker.Check(ctx, files, t.samples)
	if err != nil {
		return nil, err
	}
	for _, note := range slices.Concat(plan.Doubts, plan.Notes) {
		r.Notes = append(r.Notes, result.Text(note))
	}
	return r, nil
}
