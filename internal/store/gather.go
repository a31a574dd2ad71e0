package store

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/decide"
)

// Gather counts into the class the reports that were there already and have not
// been written, or retires them if gone says so. Before is the class as it was.
func (f *Folder) Gather(before []result.Summary, gone func(decide.Record) bool) error {
	retired := map[[2]string]bool{}
	err := f.adoptOthers(func(rec decide.Record) bool {
		key := [2]string{rec.Result.Exam, string(rec.Result.Student)}
		retired[key] = gone(rec)
		return retired[key]
	})
	if err != nil {
		return err
	}
	f.keepLost(slices.DeleteFunc(slices.Clone(before), func(s result.Summary) bool { return retired[[2]string{s.Exam, string(s.Student)}] }), gone)
	return nil
}

func (f *Folder) adoptOthers(gone func(decide.Record) bool) error {
	names, _ := fs.Glob(os.DirFS(f.Dir), "*/*.yaml")
	var retired []string
	for _, name := range names {
		name = strings.TrimSuffix(filepath.FromSlash(name), ".yaml")
		path := filepath.Join(f.Dir, name)
		if f.written[path] || !startsWith(path+".yaml", yamlStart) {
			continue
		}
		rec, err := readRecord(f.Dir, name+".yaml")
		if err != nil {
			f.warnings = append(f.warnings, err.Error())
			continue
		}
		r := rec.ForExaminer()
		switch {
		case !isOwnName(name, r):
		case gone(rec):
			if err := f.retire(name, r); err != nil {
				return err
			}
			retired = append(retired, text.Line(name))
		default:
			f.class.Add(r, filepath.Base(name))
		}
	}
	if len(retired) > 0 {
		f.warnings = append(f.warnings, fmt.Sprintf("no longer among the submissions, so moved to %s: %s",
			filepath.Join(f.Dir, goneDir), text.Clip(strings.Join(retired, ", "), 1, 400)))
	}
	return nil
}

// isOwnName is false of someone's copy of a report. The name has no extension.
func isOwnName(name string, r *result.Result) bool {
	stem := filepath.Base(name)
	return filepath.Dir(name) == r.Exam && (stem == plainStem(string(r.Student)) || stem == distinctStem(string(r.Student)))
}

func (f *Folder) retire(name string, r *result.Result) error {
	for _, task := range r.Tasks() {
		if err := f.withdrawSimilar(task.Exam, r.Student); err != nil {
			return err
		}
	}
	for _, kind := range [][2]string{{".html", htmlStart}, {".yaml", yamlStart}} {
		if path := filepath.Join(f.Dir, name+kind[0]); startsWith(path, kind[1]) {
			if _, err := moveAside(path, filepath.Join(f.Dir, goneDir, name+kind[0]+".gone")); err != nil {
				return err
			}
		}
	}
	return nil
}

// keepLost keeps the row of a student whose report has been deleted or damaged.
func (f *Folder) keepLost(before []result.Summary, gone func(decide.Record) bool) {
	present := map[[2]string]bool{}
	for _, row := range f.class.Rows() {
		present[[2]string{row.Exam, string(row.Student)}] = true
	}
	for _, s := range before {
		student := string(s.Student)
		if present[[2]string{s.Exam, student}] {
			continue
		}
		if private, _ := ReadPrivate(f.Dir, s.Exam, student); !gone(decide.Record{Result: &result.Result{Summary: s}, Private: private}) {
			f.class.Add(&result.Result{Summary: s}, plainStem(student))
			f.warnings = append(f.warnings, fmt.Sprintf("the %s report for %s is missing or damaged; run the whole class again", s.Exam, text.Line(student)))
		}
	}
}
