package review

import (
	"regexp"
	"slices"
	"strings"

	"grader/grader/csource"
	"grader/grader/diff"
	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/render"
	"grader/internal/words"
)

// A mask hides a student's names and ids, which file names and comments often have.
type mask struct{ words map[string]bool }

var word = regexp.MustCompile(`[\pL\pM\pN]+`)

func maskFor(s result.Summary, aliases []result.Quoted) mask {
	m := mask{map[string]bool{}}
	for _, known := range append([]result.Quoted{s.Student, s.Name}, aliases...) {
		local, _, _ := strings.Cut(string(known), "@")
		for _, part := range word.FindAllString(local, -1) {
			m.words[words.Plain(part)] = len(part) > 2
		}
	}
	return m
}

func (m mask) hide(s string) string {
	return word.ReplaceAllStringFunc(s, func(found string) string {
		if m.words[words.Plain(found)] {
			return "▒▒▒"
		}
		return found
	})
}

func (m mask) texts(all []result.Text) (hidden []result.Text) {
	for _, t := range all {
		hidden = append(hidden, result.Text(m.hide(string(t))))
	}
	return hidden
}

// source masks comments only, so that a copy still does what the program does.
func (m mask) source(source result.Source) result.Source {
	var out strings.Builder
	for _, t := range csource.Tokens(string(source)) {
		if t.Kind == csource.Comment {
			t.Text = m.hide(text.AsUTF8(t.Text))
		}
		out.WriteString(t.Text)
	}
	return result.Source(out.String())
}

func (m mask) result(r result.Result) *result.Result {
	r.ReviewReasons, r.Notes = m.texts(r.ReviewReasons), m.texts(r.Notes)
	r.Findings.Misnamed = result.Text(m.hide(string(r.Findings.Misnamed)))
	r.Submission.File, r.Submission.Source, r.Submission.Others = "", m.source(r.Submission.Source), slices.Clone(r.Submission.Others)
	for i, file := range r.Submission.Others {
		r.Submission.Others[i].Source = m.source(file.Source)
	}
	r.Questions = slices.Clone(r.Questions)
	for i, q := range r.Questions {
		r.Questions[i] = *m.result(q)
	}
	return &r
}

// restored gives a marker's copy back the lines that only looked different in the
// editor, through a mask or an encoding.
func restored(own, shown result.Source, edited string) result.Source {
	was, lines := strings.Split(string(own), "\n"), strings.Split(render.Editable(shown), "\n")
	if len(was) != len(lines) {
		return result.Source(edited)
	}
	for _, c := range slices.Backward(diff.Changes(lines, strings.Split(edited, "\n"))) {
		was = slices.Replace(was, c.Start, c.Start+c.Removed, c.Added...)
	}
	return result.Source(strings.Join(was, "\n"))
}
