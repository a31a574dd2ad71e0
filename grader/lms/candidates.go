package lms

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"grader/grader/lms/tree"
	"grader/grader/text"
)

// A fit says why a file is taken for an exam, best first.
type fit int

const (
	rightName   fit = iota
	unusable        // the right name on a folder, a link or a huge file
	unreadable      // a folder or archive that could not be looked into
	closeName       // Scrabble.c, scrable.c, scrabble.cpp
	relatedName     // my_scrabble_final.c
	hinted          // its text names the exam
	guessed         // nothing but what everyone else sat
)

// A candidate is a file that could be marked for an exam.
type candidate struct {
	file
	version *version
	fit     fit
	// forExam is an index into Exams, or unknownExam for a guess yet to be made.
	forExam int
	// project is set if the file leads one.
	project *assembly
}

const unknownExam = -1

// candidates returns the files of v that could be marked. Beside a file with
// the right name, another counts only if it is plainly meant for another exam.
func (in *intake) candidates(v *version) []candidate {
	var found []candidate
	for _, f := range v.files {
		found = append(found, in.byName(f, v)...)
	}
	if projects := in.projectCandidates(v); projects != nil {
		// A project takes every file but those with just the name that another exam asks for.
		return append(slices.DeleteFunc(found, func(c candidate) bool { return c.fit > unusable || in.Exams[c.forExam].isProject() }), projects...)
	}
	if len(found) == 0 {
		found = in.disguised(v)
	}
	if len(found) == 0 {
		return nil
	}
	best := slices.MinFunc(found, func(a, b candidate) int { return cmp.Compare(a.fit, b.fit) }).fit
	if best == guessed {
		for i, c := range found {
			if exam := in.hintedExam(c.file); exam != unknownExam {
				found[i].fit, found[i].forExam, best = hinted, exam, hinted
			}
		}
	}
	in.placeSpare(found)
	worst := max(best, relatedName)
	if best <= unusable {
		worst = closeName
	}
	return slices.DeleteFunc(found, func(c candidate) bool {
		return c.fit > worst || c.fit == unreadable && best < unreadable
	})
}

func (in *intake) byName(f file, v *version) (found []candidate) {
	c := candidate{file: f, version: v, fit: guessed, forExam: in.examNamed(f.exam)}
	for i, exam := range in.Exams {
		if f.exam == exam.Name && f.renamed || f.given == exam.Source && (f.exam == "" || f.exam == exam.Name || f.exam == exam.of) {
			c.fit, c.forExam = rightName, i
			if f.Kind != tree.File || f.Size > MaxSourceBytes {
				c.fit = unusable
			}
			found = append(found, c)
		}
	}
	if len(found) > 0 {
		return found
	}
	if f.failure() != nil {
		c.fit = unreadable
		return []candidate{c}
	}
	stem, isSource := sourceStem(f.given)
	if !isSource || in.isSupporting(f.given) || f.Kind != tree.File || f.Size > MaxSourceBytes && !f.renamed {
		return nil
	}
	if !f.renamed {
		in.resemble(&c, stem)
	}
	if c.fit == guessed && slices.ContainsFunc(in.Exams, func(e Exam) bool {
		return slices.ContainsFunc(e.Others, func(name string) bool { return isNearly(f.given, name) })
	}) && !f.renamed {
		return nil
	}
	return []candidate{c}
}

// failure is why a folder or an archive could not be listed.
func (f file) failure() error {
	if !f.Listed() {
		return nil
	}
	_, err := f.Children()
	return err
}

// refused reports whether the failure is the student's archive, not this machine.
func (f file) refused() bool {
	_, refused := errors.AsType[tree.Refusal](f.failure())
	return refused
}

// resemble gives c the exam whose name is most like stem, if any is.
func (in *intake) resemble(c *candidate, stem string) {
	if q := in.questionOf(stem); q != unknownExam {
		c.fit, c.forExam = closeName, q
		return
	}
	fewest := 0
	for i, exam := range in.Exams {
		switch typos, close := exam.typos(stem); {
		case close && (c.fit > closeName || typos < fewest):
			c.fit, c.forExam, fewest = closeName, i, typos
		case c.fit > relatedName && exam.namedIn(stem):
			c.fit, c.forExam = relatedName, i
		}
	}
}

var mainFunction = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bmain\s*\([^)]*\)\s*\{`) })

// disguised finds programs under names such as scrabble or scrabble.txt.
func (in *intake) disguised(v *version) (found []candidate) {
	const mostRead = 20
	for _, f := range v.files[:min(len(v.files), mostRead)] {
		if f.Kind != tree.File || f.Size > MaxSourceBytes || strings.HasSuffix(f.given, ".html") || in.isSupporting(f.given) {
			continue
		}
		if content := f.text(); !strings.Contains(content, "\x00") && mainFunction().MatchString(content) {
			c := candidate{file: f, version: v, fit: guessed, forExam: unknownExam}
			stem, _, _ := strings.Cut(f.given, ".")
			in.resemble(&c, stem)
			found = append(found, c)
		}
	}
	return found
}

// text is empty for a file that cannot be read; marking it will say why.
func (f file) text() string {
	data, _ := f.Read(MaxSourceBytes)
	return text.Decode(data)
}

// hintedExam returns the one exam that f's text points to. A hint outweighs the
// exam's name, which a comment might mention in passing.
func (in *intake) hintedExam(f file) int {
	content := strings.ToLower(f.text())
	hints := func(exam Exam) []string { return exam.Hints }
	for _, clues := range []func(Exam) []string{hints, Exam.titles} {
		var matches []int
		for i, exam := range in.Exams {
			if slices.ContainsFunc(clues(exam), func(clue string) bool {
				const shortClue = 5 // main, sum and stdin are in any program
				return len(clue) > shortClue && strings.Contains(content, strings.ToLower(clue))
			}) {
				matches = append(matches, i)
			}
		}
		if len(matches) == 1 {
			return matches[0]
		}
	}
	return unknownExam
}
