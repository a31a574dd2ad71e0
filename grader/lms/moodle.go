package lms

import (
	"strings"

	"grader/grader/lms/tree"
	"grader/internal/lms/names"
	"grader/internal/lms/stamp"
)

func madeByMoodle(n *tree.Node) bool {
	_, ok := names.ParseMoodle(n.Name)
	return ok
}

func (in *intake) readMoodle(nodes []*tree.Node) {
	in.saw(layoutMoodle, "a Moodle download")
	for _, n := range nodes {
		m, _ := names.ParseMoodle(n.Name)
		s := in.student(m.Participant)
		s.name = m.Name
		if m.Plugin != "file" {
			in.reasons[n] = "typed into Moodle, not handed in as a file"
			continue
		}
		s.folder = strings.TrimSuffix(n.Name, m.File)
		in.add(s.version(stamp.Stamp{}, false), file{Node: n, given: m.File})
	}
}
