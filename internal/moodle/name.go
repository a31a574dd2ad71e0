// Package moodle reads the names of the folders in a Moodle download.
package moodle

import (
	"strings"

	"grader/internal/words"
)

// Marker is in every such name.
const Marker = "_assignsubmission_"

// A Name is <name>_<participant>_assignsubmission_<plugin>[_<file>].
type Name struct{ Name, Participant, Plugin, File string }

// ParseName reports whether s is one of Moodle's names.
func ParseName(s string) (m Name, ok bool) {
	before, after, found := strings.Cut(s, Marker)
	cut := strings.LastIndex(before, "_")
	if !found || cut < 0 {
		return m, false
	}
	m.Name, m.Participant = before[:cut], before[cut+1:]
	m.Plugin, m.File, _ = strings.Cut(after, "_")
	return m, words.IsDigits(m.Participant)
}
