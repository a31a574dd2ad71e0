package lms

import (
	"strings"

	"grader/grader/lms/tree"
)

const moodleMarker = "_assignsubmission_"

// A moodleName is <name>_<participant>_assignsubmission_<plugin>[_<file>].
type moodleName struct{ name, participant, plugin, file string }

func parseMoodleName(s string) (m moodleName, ok bool) {
	before, after, found := strings.Cut(s, moodleMarker)
	cut := strings.LastIndex(before, "_")
	if !found || cut < 0 {
		return m, false
	}
	m.name, m.participant = before[:cut], before[cut+1:]
	m.plugin, m.file, _ = strings.Cut(after, "_")
	return m, isDigits(m.participant)
}

func madeByMoodle(n *tree.Node) bool {
	_, ok := parseMoodleName(n.Name)
	return ok
}

func (in *intake) readMoodle(nodes []*tree.Node) {
	in.saw(layoutMoodle, "a Moodle download")
	for _, n := range nodes {
		m, _ := parseMoodleName(n.Name)
		s := in.student(m.participant)
		s.name = m.name
		if m.plugin != "file" {
			in.reasons[n] = "typed into Moodle, not handed in as a file"
			continue
		}
		s.folder = strings.TrimSuffix(n.Name, m.file)
		in.add(s.version(stamp{}, false), file{Node: n, given: m.file})
	}
}
