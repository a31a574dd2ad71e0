package lms

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"grader/grader/lms/tree"
	"grader/grader/text"
)

// MaxSourceBytes is the size of the largest file that is marked.
const MaxSourceBytes = 1 << 20

// The values of Class.Layout.
const (
	layoutFolders     = "folders"
	layoutCanvas      = "canvas"
	layoutMoodle      = "moodle"
	layoutBlackboard  = "blackboard"
	layoutGradescope  = "gradescope"
	layoutBrightspace = "brightspace"
	layoutGitHub      = "github"
	layoutDesk        = "desk"
	layoutFile        = "file"
)

// Options say what to look for in a download.
type Options struct {
	// Exams are all the configured exams, in order.
	Exams []Exam
	// Only, if set, names the one exam whose entries are wanted.
	Only string
	// Roster and Times are paths; either may be empty.
	Roster, Times string
	// Skip lists the grader's own files and folders, which are never a student.
	Skip []string
	// Upload, if set, says that the path is a folder of one student's work for the exam Only.
	Upload *Upload
}

// A Class is everything that was handed in.
type Class struct {
	// Layout is folders, canvas, moodle, blackboard, gradescope, brightspace, github, desk or file.
	Layout string
	// Entries are sorted by exam, then by student.
	Entries []Entry
	// Unmarked accounts for every other file. A folder that was not looked into
	// takes one line.
	Unmarked []Unmarked
	// LeftOut gives the exam of each Unmarked file that Options.Only leaves out.
	LeftOut  map[string]string
	Warnings []string
	// Notes say what was used.
	Notes []string
	// OneStudent is true if the path was one student's file or folder, and so
	// says nothing about who else is in the class.
	OneStudent bool

	description string
	files       *tree.Tree
}

// Unmarked is a file that no Entry stands for. Both texts are safe to print.
type Unmarked struct{ File, Reason string }

// Describe names the layout in words, such as "a Canvas download".
func (c *Class) Describe() string { return c.description }

// Close releases the download. No Entry may be read afterwards.
func (c *Class) Close() error {
	if c.files == nil {
		return nil
	}
	return c.files.Close()
}

// An intake is the state of one Open.
type intake struct {
	Options
	Class
	// around is the name of the folder that the path is in.
	around   string
	own      []fs.FileInfo
	students []*student
	byID     map[string]*student
	// reasons says why a file was not marked, where more is known than its name
	// tells. It is empty for one that needs no line.
	reasons map[*tree.Node]string
}

// Open reads a folder, a zip, a tar.gz or one C file. Apart from ctx ending,
// every error is a fault in what the examiner gave, and says how to mend it.
func Open(ctx context.Context, path string, opts Options) (*Class, error) {
	if len(opts.Exams) == 0 {
		return nil, errors.New("no exam is configured; add one under exams: in grader.yaml")
	}
	opts.Exams = flattened(opts.Exams)
	if opts.Only != "" && opts.examNamed(opts.Only) < 0 {
		return nil, fmt.Errorf("there is no exam %q; give --exam the name of one in grader.yaml", opts.Only)
	}
	if opts.Upload != nil {
		if opts.Only == "" || len(opts.Upload.IDs) == 0 {
			return nil, errors.New("an upload needs its exam and its student's id")
		}
		opts.Exams = opts.onlyExams()
	}
	if !isDeskStore(path) {
		var err error
		opts.Exams, err = opts.withoutRivals()
		if err != nil {
			return nil, err
		}
	}
	if store := filepath.Join(path, ".."); isDeskStore(store) {
		return nil, fmt.Errorf("%s is part of the desk's store; name %s instead, with --exam if you want only one", text.Line(path), text.Line(store))
	}
	files, err := tree.Open(ctx, path, worthKeeping)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), unopened(path, err))
	}
	in := &intake{Options: opts, byID: map[string]*student{}, reasons: map[*tree.Node]string{}}
	in.files = files
	if absolute, err := filepath.Abs(path); err == nil {
		in.around = filepath.Base(filepath.Dir(absolute))
	}
	in.LeftOut = map[string]string{}
	lists := []string{opts.Roster, opts.Times}
	for _, exam := range opts.Exams {
		lists = append(lists, exam.Times)
	}
	for _, own := range append(lists, opts.Skip...) {
		if info, err := os.Stat(own); err == nil {
			in.own = append(in.own, info)
		}
	}
	if err := cmp.Or(in.read(text.Line(path)), ctx.Err()); err != nil {
		files.Close()
		return nil, cmp.Or(ctx.Err(), err)
	}
	class := in.Class
	return &class, nil
}

// withoutRivals returns the exams, less those that ask for the same file as the one that
// is wanted, as a resit does. Only the desk's store says which of them a file is for.
func (o Options) withoutRivals() ([]Exam, error) {
	var kept []Exam
	for _, exam := range o.Exams {
		at := slices.IndexFunc(o.Exams, func(other Exam) bool {
			return other.whole() != exam.whole() && (o.Only == "" || other.whole() == o.Only) && other.sharesFileWith(exam)
		})
		switch {
		case at < 0:
			kept = append(kept, exam)
		case o.Only == "":
			return nil, fmt.Errorf("exams %s and %s both ask for %s; say which one this class sat, with --exam", exam.whole(), o.Exams[at].whole(), exam.Source)
		}
	}
	return kept, nil
}

func (e Exam) sharesFileWith(other Exam) bool {
	return e.Source == other.Source || slices.Contains(e.Others, other.Source) || slices.Contains(other.Others, e.Source)
}

func (o Options) examNamed(name string) int {
	return slices.IndexFunc(o.Exams, func(exam Exam) bool { return exam.Name == name || exam.whole() == name })
}

func unopened(path string, err error) error {
	const wanted = "name the folder, zip or tar.gz that holds the submissions"
	path = text.Line(path)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s does not exist; %s", path, wanted)
	}
	if _, refused := errors.AsType[tree.Refusal](err); refused {
		return fmt.Errorf("%s %w; download it again, or unpack it and name the folder", path, err)
	}
	return fmt.Errorf("%s cannot be read (%s); %s", path, cause(err), wanted)
}

// cause leaves out the path, which would tell a student of the examiner's disk.
func cause(err error) string {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return text.Line(err.Error())
}

func (in *intake) read(path string) error {
	if err := in.readRoot(); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if len(in.students) == 0 {
		return fmt.Errorf("%s holds no submissions; give each student a folder with %s in it, or name an LMS download",
			path, in.sourceNames())
	}
	if err := in.checkNumberedCopies(); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	absentees, err := in.applyRoster()
	if err != nil {
		return err
	}
	in.students = append(in.students, absentees...)
	if err := in.enter(); err != nil {
		return err
	}
	if len(in.Entries) == 0 {
		return fmt.Errorf("nobody in %s submitted to %s; name another exam with --exam, or leave it out", path, in.Only)
	}
	slices.SortFunc(in.Entries, func(a, b Entry) int {
		return cmp.Or(strings.Compare(a.Exam, b.Exam), strings.Compare(a.Student, b.Student))
	})
	in.account(in.files.Root)
	return nil
}

func (in *intake) sourceNames() string {
	var names []string
	for _, exam := range in.Exams {
		names = append(names, exam.Source)
	}
	return strings.Join(names, " or ")
}

func (in *intake) warn(warning string) {
	if !slices.Contains(in.Warnings, warning) {
		in.Warnings = append(in.Warnings, warning)
	}
}

// account lists what lies under folder and was not marked.
func (in *intake) account(folder *tree.Node) {
	children, _ := folder.Children()
	for _, n := range children {
		reason, known := in.reasons[n]
		if !known {
			reason = in.evidentReason(n)
		}
		switch {
		case reason != "":
			in.Unmarked = append(in.Unmarked, Unmarked{text.Line(n.Path), reason})
		case !known:
			in.account(n)
		}
	}
}

// evidentReason is empty for a folder whose files can be listed one by one.
func (in *intake) evidentReason(n *tree.Node) string {
	switch {
	case n.Kind == tree.Escaped:
		return "its path leads outside the archive, or too deep"
	case isLitter(n.Name):
		return "left by an editor or the system"
	case in.isOwn(n):
		return "the grader's own"
	case n.Kind == tree.Link:
		return "a link, which is never followed"
	case n.Kind == tree.Special:
		return "not a regular file"
	case in.isProvided(n.Name):
		return "" // the student's result names it
	case n.Kind == tree.File && isSourceName(n.Name):
		return "an extra source file"
	case n.Kind == tree.File:
		return "not a C file"
	case !n.Listed():
		return "not looked into"
	}
	if _, err := n.Children(); err != nil {
		return trouble(err)
	}
	return ""
}

// trouble completes a sentence about a folder or archive that gave err.
func trouble(err error) string {
	if _, refused := errors.AsType[tree.Refusal](err); refused {
		return text.Line(err.Error())
	}
	return "cannot be read (" + cause(err) + ")"
}
