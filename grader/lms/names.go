package lms

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"grader/internal/words"

	"github.com/xrash/smetrics"
)

// sourceStem returns name without its extension, if that is one for C.
func sourceStem(name string) (stem string, ok bool) {
	name = strings.TrimSpace(name)
	for _, extension := range []string{".c.txt", ".cpp.txt", ".c.c", ".c", ".cpp", ".cc", ".cxx", ".c++"} {
		if cut := len(name) - len(extension); cut > 0 && strings.EqualFold(name[cut:], extension) {
			return name[:cut], true
		}
	}
	return name, false
}

func isSourceName(name string) bool {
	_, ok := sourceStem(name)
	return ok
}

// worthKeeping reports whether intake is likely to read a file of this name.
func worthKeeping(name string) bool {
	return !isLitter(name) && (isCodeName(name) || isBlackboardReceipt(name))
}

// letterRuns are the runs of letters in s, in lower case.
func letterRuns(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) })
}

// titles are what people call the exam.
func (e Exam) titles() []string {
	if e.isProject() {
		return []string{path.Base(e.Name)}
	}
	stem, _ := sourceStem(e.Source)
	return []string{stem, path.Base(e.Name)}
}

// typos is how far stem is from the exam's titles, and close is whether slips
// of the hand explain that.
func (e Exam) typos(stem string) (distance int, close bool) {
	stem, distance = words.Squash(stem), len(stem)+len(e.Source)
	for _, title := range e.titles() {
		title = words.Squash(title)
		if len(stem) > 2*len(title) || e.of != "" && numberIn(stem) != numberIn(title) {
			continue
		}
		if d := smetrics.WagnerFischer(stem, title, 1, 1, 1); d < distance {
			distance, close = d, d <= len(title)/4
		}
	}
	return distance, close
}

func (e Exam) namedIn(s string) bool {
	return slices.ContainsFunc(e.titles(), func(title string) bool { return words.Mentions(s, title) })
}

// examCalled returns the name of the exam that a file or folder is named for.
func (in *intake) examCalled(stem string) string {
	for _, exam := range in.Exams {
		if _, close := exam.typos(stem); close {
			return exam.Name
		}
		if exam.of != "" && words.Squash(stem) == words.Squash(exam.of) {
			return exam.of
		}
	}
	return ""
}

// isGeneric reports whether a name is of the kind that students give to their
// own folders and files, and so is unlikely to be an id.
func (in *intake) isGeneric(stem string) bool {
	const common = " src source sources code work project lib include bin build obj out debug release docs doc " +
		"old new final draft backup bak copy tmp temp test tests main program prog solution answer untitled " +
		"helper helpers util utils version attempt part task question exercise problem "
	const numbered = " v q " // v2 or q1, but not an id such as q0429
	if in.examCalled(stem) != "" {
		return true
	}
	parts := letterRuns(stem)
	if len(parts) == 0 || hasIDNumber(stem) {
		return false
	}
	return !slices.ContainsFunc(parts, func(word string) bool {
		word = " " + word + " "
		return !strings.Contains(common, word) && !(strings.Contains(numbered, word) && len(stem) > 1)
	})
}

// hasIDNumber reports whether s holds more digits than a version number would.
func hasIDNumber(s string) bool {
	runs := strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsDigit(r) })
	return slices.ContainsFunc(runs, func(run string) bool { return len(run) >= 3 })
}

// isFullName tells a person from the word for "copy" in any language.
func isFullName(s string) bool { return len(letterRuns(s)) > 1 && !strings.ContainsAny(s, "()") }

// isClassName reports whether a folder's name says that it holds a class.
func isClassName(stem string) bool {
	return slices.ContainsFunc(letterRuns(stem), func(word string) bool {
		return slices.Contains([]string{"submissions", "subs", "students", "class", "download", "downloads", "export", "handins"}, word)
	})
}
