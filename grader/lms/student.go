package lms

import (
	"os"
	"path"
	"slices"
	"strings"

	"grader/grader/lms/tree"
	"grader/internal/lms/stamp"
)

// One student's folder is searched no further than this.
const (
	maxSearchedFiles = 5000
	maxSearchedDepth = 12
)

// A student is someone in the download or on the roster.
type student struct {
	id, name, section string
	aliases           []string
	// folder is the name under which the LMS takes feedback back.
	folder   string
	versions []*version
	// records are times of handing in that come without a file.
	records []record
	doubts  []string
	// enrolled is true for someone on the roster.
	enrolled bool
}

// A version is what a student handed in at one time.
type version struct {
	stamp stamp.Stamp
	// flaggedLate is Canvas's LATE.
	flaggedLate bool
	files       []file
	// cutShort is true if there was too much to search.
	cutShort bool
}

// A file is anything in a version, folders included.
type file struct {
	*tree.Node
	// given is the student's name for it, without what an LMS or examiner added.
	given string
	depth int
	// upload is greater for a later upload, where that is all that is known.
	upload int64
	// exam is set where the file's place says which it is for.
	exam string
	// renamed is true if the examiner named the file after the student.
	renamed bool
}

// ownPath is the file's path, ending in the student's name for it.
func (f file) ownPath() string { return path.Join(path.Dir(f.Path), f.given) }

func (s *student) ids() []string { return append([]string{s.id}, s.aliases...) }

// hasStamps reports whether the download itself says when s handed in.
func (s *student) hasStamps() bool {
	return slices.ContainsFunc(s.versions, func(v *version) bool { return !v.stamp.IsZero() })
}

func (s *student) alias(ids ...string) {
	for _, id := range ids {
		if id != "" && !slices.Contains(s.ids(), id) {
			s.aliases = append(s.aliases, id)
		}
	}
}

func (in *intake) student(id string) *student {
	if in.byID[id] == nil {
		in.byID[id] = &student{id: id}
		in.students = append(in.students, in.byID[id])
	}
	return in.byID[id]
}

func (s *student) version(at stamp.Stamp, flaggedLate bool) *version {
	for _, v := range s.versions {
		if v.stamp.Equal(at.Time) && v.flaggedLate == flaggedLate {
			return v
		}
	}
	v := &version{stamp: at, flaggedLate: flaggedLate}
	s.versions = append(s.versions, v)
	return v
}

// add puts top into v, with everything in it, shallowest first.
func (in *intake) add(v *version, top file) {
	found := []file{top}
	for i := 0; i < len(found); i++ {
		parent := found[i]
		if !parent.Holds() {
			continue
		}
		if len(found) > maxSearchedFiles || parent.depth >= maxSearchedDepth {
			v.cutShort = true
			continue
		}
		for _, n := range in.visible(parent.Node) {
			found = append(found, file{Node: n, given: n.Name, depth: parent.depth + 1, upload: top.upload, exam: top.exam})
		}
	}
	v.files = append(v.files, found...)
}

// visible lists what in a folder could be a student's. A folder that cannot be
// listed keeps its error for whoever asks it again.
func (in *intake) visible(folder *tree.Node) []*tree.Node {
	children, _ := folder.Children()
	return slices.DeleteFunc(slices.Clone(children), func(n *tree.Node) bool {
		return n.Kind == tree.Escaped || isLitter(n.Name) || in.isOwn(n)
	})
}

func (in *intake) isOwn(n *tree.Node) bool {
	return n.Info != nil && slices.ContainsFunc(in.own, func(own os.FileInfo) bool { return os.SameFile(own, n.Info) })
}

func isLitter(name string) bool {
	switch strings.ToLower(name) {
	case "__macosx", "thumbs.db", "desktop.ini", "$recycle.bin", "lost+found", "cmakefiles", "node_modules", "__pycache__":
		return true
	}
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || strings.HasSuffix(name, "~") ||
		strings.HasSuffix(name, ".dSYM") || len(name) > 1 && strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#")
}
