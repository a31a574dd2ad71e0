package lms

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"grader/grader/lms/tree"
	"grader/grader/text"
	"grader/internal/lms/stamp"
	"grader/internal/words"
)

// maxWrapping is how many folders may lie around a class.
const maxWrapping = 8

// A level is what one folder holds, sorted by what it might be.
type level struct {
	*tree.Node
	all     []*tree.Node
	sources []*tree.Node // loose C files
	holders []*tree.Node // folders and archives
	filled  []*tree.Node // the holders with a C file somewhere in them
}

func (in *intake) level(folder *tree.Node) level {
	l := level{Node: folder, all: in.visible(folder)}
	for _, n := range l.all {
		switch {
		case in.isExact(n.Name), n.Kind == tree.File && isSourceName(n.Name):
			l.sources = append(l.sources, n)
		case n.Holds():
			l.holders = append(l.holders, n)
			if in.holdsSource(n, maxSearchedDepth) {
				l.filled = append(l.filled, n)
			}
		}
	}
	return l
}

func (in *intake) isExact(name string) bool {
	return slices.ContainsFunc(in.Exams, func(exam Exam) bool { return exam.Source == name }) || in.isSupporting(name) && isSourceName(name)
}

func (in *intake) holdsSource(folder *tree.Node, depth int) bool {
	children := in.visible(folder)
	return slices.ContainsFunc(children, func(n *tree.Node) bool { return isSourceName(n.Name) || in.isExact(n.Name) }) ||
		depth > 0 && slices.ContainsFunc(children, func(n *tree.Node) bool { return n.Holds() && in.holdsSource(n, depth-1) })
}

func (in *intake) saw(layout, description string) {
	if in.Layout == "" || in.Layout == layoutFolders {
		in.Layout, in.description = layout, description
	}
}

func (in *intake) readRoot() error {
	root := in.files.Root
	if in.Upload != nil {
		in.readUpload()
		return nil
	}
	if !in.files.Lone {
		return in.readClass(root, 0)
	}
	in.own = nil // an examiner may well mark the model
	l := in.level(root)
	if len(l.sources) == 0 {
		return errors.New("this is not a C file, a zip or a tar.gz; name the folder or archive that holds the submissions")
	}
	in.saw(layoutFile, "one C file")
	in.OneStudent = true
	return in.readClass(root, 0)
}

// readClass finds the students in folder, whatever its layout.
func (in *intake) readClass(folder *tree.Node, depth int) error {
	if read := in.recognise(folder); read != nil {
		return read()
	}
	l := in.level(folder)
	if groups := in.groups(l, depth); len(groups) > 0 {
		for _, group := range groups {
			if err := in.readClass(group, depth+1); err != nil {
				return err
			}
		}
		in.leaveOut(slices.DeleteFunc(l.all, func(n *tree.Node) bool { return slices.Contains(groups, n) }))
		return nil
	}
	switch {
	case in.isFlat(l):
		in.readFlat(l)
	case in.isOneStudent(l):
		in.OneStudent = depth == 0
		in.readOne(folder)
	default:
		in.readFolders(l)
	}
	return nil
}

// named returns the holders that could be named after a student.
func (in *intake) named(holders []*tree.Node) []*tree.Node {
	return slices.DeleteFunc(slices.Clone(holders), func(n *tree.Node) bool { return in.isGeneric(n.Stem()) })
}

// groups returns the folders in l that hold students rather than being one:
// a folder around the class, or one for each exam or tutorial group.
func (in *intake) groups(l level, depth int) []*tree.Node {
	candidates := l.filled
	if len(candidates) == 0 && len(l.holders) == 1 {
		candidates = l.holders
	}
	if len(candidates) == 0 || depth == maxWrapping {
		return nil
	}
	// Beside folders with nothing in them, one student is likelier than a class.
	alone := len(candidates) == len(l.holders) && len(l.sources) == 0
	members := map[string]bool{}
	for _, candidate := range candidates {
		if in.recognise(candidate) != nil {
			continue
		}
		inner, name := in.level(candidate), candidate.Stem()
		if in.isOneStudent(inner) && !in.isFlat(inner) {
			return nil
		}
		if isClassName(name) || name == l.Stem() || in.examCalled(name) != "" {
			continue
		}
		if !alone || !in.looksLikeClass(inner, depth+1) {
			return nil
		}
		// A name that recurs is the students' own, such as that of a project.
		for _, member := range in.named(inner.filled) {
			if members[member.Name] {
				return nil
			}
			members[member.Name] = true
		}
	}
	return candidates
}

// looksLikeClass judges by content alone, so it takes two students.
func (in *intake) looksLikeClass(l level, depth int) bool {
	if in.isFlat(l) {
		return in.numbered(l.sources) >= 2
	}
	return len(in.named(l.holders)) >= 2 || len(in.groups(l, depth)) > 0
}

func (in *intake) isOneStudent(l level) bool {
	if len(l.sources) == 0 {
		// The path itself is a class until shown otherwise, even one of test1 and test2.
		several := len(l.filled) > 1 && slices.ContainsFunc(l.filled, func(n *tree.Node) bool { return in.examCalled(n.Stem()) == "" })
		if l.Path == "" && (several || len(in.named(l.holders)) > 0) {
			return false
		}
		return len(l.filled) > 0 && len(in.named(l.filled)) == 0 && !isClassName(l.Stem())
	}
	// A stray file does not turn a class into one student.
	others := len(in.named(l.filled))
	return others == 0 || others == 1 && l.Path != "" && !isClassName(l.Stem())
}

func (in *intake) addFolder(folder *tree.Node) {
	in.add(in.student(folder.Stem()).version(stamp.Stamp{}, false), file{Node: folder})
}

func (in *intake) readFolders(l level) {
	in.saw(layoutFolders, "a folder per student")
	for _, folder := range l.holders {
		// The folder of an exam's model is not a student who handed nothing in.
		if children, _ := folder.Children(); len(in.visible(folder)) > 0 || !slices.ContainsFunc(children, in.isOwn) {
			in.addFolder(folder)
		}
	}
	in.leaveOut(slices.DeleteFunc(slices.Clone(l.all), func(n *tree.Node) bool {
		return n.Holds() && !in.isExact(n.Name)
	}))
	if len(l.holders) == 1 {
		inner := in.level(l.holders[0])
		if within := in.named(inner.filled); len(inner.sources) == 0 && len(within) > 0 && within[0].Name != inner.Stem() {
			in.warn(fmt.Sprintf("%s is taken for the only student; if it is a folder around the class, name it as the path",
				text.Line(inner.Path)))
		}
	}
}

// leaveOut records things that belong to no student, and warns of those that
// might be somebody's work.
func (in *intake) leaveOut(nodes []*tree.Node) {
	var suspects []string
	for _, n := range nodes {
		if n.Kind == tree.Link || isSourceName(n.Name) || n.Kind == tree.Archive || n.Holds() && in.holdsSource(n, maxSearchedDepth) {
			suspects = append(suspects, n.Path)
		}
		if n.Kind != tree.Link {
			in.reasons[n] = "belongs to no student"
		}
	}
	if len(suspects) > 0 {
		in.warn("not marked, being a link or outside every student's submission: " + words.Some(suspects) +
			"; if that is a student's work, copy it into a folder named with their id")
	}
}

// flatName reads ID.c, ID_scrabble.c, scrabble_ID.c or scrabble - Full Name.c. The
// id is empty for a name that a student would choose.
func (in *intake) flatName(name string) (id, exam string) {
	stem, _ := sourceStem(name)
	id = stem
	for _, e := range in.Exams {
		for _, title := range e.titles() {
			cut := len(stem) - len(title) - 1
			switch {
			case cut < 1:
			case strings.ContainsAny(stem[cut:cut+1], "_-. ") && strings.EqualFold(stem[cut+1:], title):
				id, exam = strings.TrimRight(stem[:cut], "_- "), e.Name
			case strings.ContainsAny(stem[len(title):len(title)+1], "_-.") && strings.EqualFold(stem[:len(title)], title):
				id, exam = stem[len(title)+1:], e.Name
			case strings.HasPrefix(stem[len(title):], " - ") && strings.EqualFold(stem[:len(title)], title) && isFullName(stem[len(title):]):
				id, exam = strings.TrimLeft(stem[len(title):], " -"), e.Name
			}
		}
	}
	unsplit := exam == "" && slices.ContainsFunc(in.Exams, func(e Exam) bool { return e.namedIn(stem) })
	if in.isGeneric(id) || in.isExact(name) || unsplit {
		return "", ""
	}
	return id, exam
}

// numbered counts the files whose names are surely a student's id.
func (in *intake) numbered(sources []*tree.Node) (count int) {
	for _, n := range sources {
		if id, exam := in.flatName(n.Name); id != "" && (exam != "" || hasIDNumber(id)) {
			count++
		}
	}
	return count
}

// isFlat reports whether l's files are each named after a student.
func (in *intake) isFlat(l level) bool {
	ids := 0
	for _, n := range l.sources {
		if id, _ := in.flatName(n.Name); id != "" {
			ids++
		}
	}
	switch {
	case ids == 0 || ids <= len(in.named(l.filled)) || in.isOneProject(l):
		return false
	case ids < len(l.sources):
		return in.numbered(l.sources) >= 2 && 2*ids > len(l.sources)
	}
	numbered := in.numbered(l.sources)
	return isClassName(l.Stem()) || numbered >= 2 || l.Path == "" && (ids >= 2 || numbered > 0)
}

func (in *intake) readFlat(l level) {
	in.saw(layoutFolders, "a file per student")
	var others []*tree.Node
	for _, n := range l.all {
		id, exam := in.flatName(n.Name)
		switch {
		case n.Holds() && !in.isGeneric(n.Stem()):
			in.addFolder(n)
		case id != "" && isSourceName(n.Name):
			exam = cmp.Or(exam, in.examCalled(l.Stem()))
			in.add(in.student(id).version(stamp.Stamp{}, false), file{Node: n, given: n.Name, exam: exam, renamed: true})
		default:
			others = append(others, n)
		}
	}
	in.leaveOut(others)
	in.warn("each file's name is taken as a student's id, so the rule about the file's name is not checked; " +
		"to have it checked, give each student a folder")
}

var numberedCopy = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(.+?) ?\(\d+\)(\.\w+)$`) })

// checkNumberedCopies catches a class whose files all had one name and were
// numbered on the way, as in a Google Drive folder. It looks like one student.
func (in *intake) checkNumberedCopies() error {
	if len(in.students) > 1 || in.Layout != layoutFolders {
		return nil
	}
	var copies []string
	for _, f := range in.students[0].versions[0].files {
		if m := numberedCopy().FindStringSubmatch(f.Name); m != nil && in.isExact(m[1]+m[2]) {
			copies = append(copies, f.Name)
		}
	}
	const remedy = "give each student a folder named with their id"
	if len(copies) > 1 {
		return fmt.Errorf("files such as %s do not say whose they are, so nobody can be told apart; %s, or name the one file to mark", words.Some(copies), remedy)
	} else if len(copies) == 1 {
		in.warn(fmt.Sprintf("%s is taken for the same student's; if it is another's, nobody can be told apart, so %s", text.Line(copies[0]), remedy))
	}
	return nil
}
