package lms

import (
	"cmp"
	"strings"

	"grader/grader/lms/tree"
	"grader/internal/lms/names"
	"grader/internal/lms/stamp"
)

// defaultTeam is the id of the one that has no number. Its name would be found in a
// worksheet's column of groups, which would then be taken for the ids.
const defaultTeam = "default-team"

func madeByMoodle(n *tree.Node) bool {
	_, ok := names.ParseMoodle(n.Name)
	return ok
}

func (in *intake) readMoodle(nodes []*tree.Node) {
	in.saw(layoutMoodle, "a Moodle download")
	for _, n := range nodes {
		m, _ := names.ParseMoodle(n.Name)
		s := in.student(cmp.Or(m.Participant, defaultTeam))
		s.name = m.Name
		if m.Plugin != "file" {
			in.reasons[n] = "typed into Moodle, not handed in as a file"
			continue
		}
		s.folder = strings.TrimSuffix(n.Name, m.File)
		in.add(s.version(stamp.Stamp{}, false), file{Node: n, given: m.File})
	}
}
