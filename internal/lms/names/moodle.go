package names

import (
	"strings"

	"grader/internal/words"
)

// MoodleMarker is in every such name.
const MoodleMarker = "_assignsubmission_"

// A Moodle is <name>_<participant>_assignsubmission_<plugin>[_<file>]. The default team,
// of those who are in no group, has no number, and so no Participant.
type Moodle struct{ Name, Participant, Plugin, File string }

// ParseMoodle reports whether s is one of Moodle's names.
func ParseMoodle(s string) (m Moodle, ok bool) {
	before, after, found := strings.Cut(s, MoodleMarker)
	cut := strings.LastIndex(before, "_")
	if !found || before == "" {
		return m, false
	}
	m.Plugin, m.File, _ = strings.Cut(after, "_")
	if cut < 0 {
		m.Name = before
		return m, true
	}
	m.Name, m.Participant = before[:cut], before[cut+1:]
	return m, words.IsDigits(m.Participant) || m.Participant == "" && m.Name != ""
}
