package lms

import (
	"cmp"
	"fmt"
	"slices"

	"grader/grader/lms/tree"
	"grader/grader/text"
	"grader/internal/lms/names"
	"grader/internal/lms/roster"
)

func madeByBrightspace(n *tree.Node) bool {
	b, ok := names.ParseBrightspace(n.Name)
	return ok && (b.File != "" || n.Holds())
}

func (in *intake) readBrightspace(nodes []*tree.Node) {
	in.saw(layoutBrightspace, "a Brightspace download")
	var firstErr error
	for _, n := range nodes {
		b, _ := names.ParseBrightspace(n.Name)
		s := in.student(b.User)
		s.name, s.folder = b.Name, b.Upload
		s.alias(b.Numbers...)
		// Uploads without a time are one version, so a choice between them goes to review.
		at, err := b.Stamp()
		firstErr = cmp.Or(firstErr, err)
		in.add(s.version(at, false), file{Node: n, given: b.File})
	}
	if firstErr != nil {
		in.warn(fmt.Sprintf("a time in Brightspace's names is not used: %v, or download again with your account set to English", firstErr))
	}
}

func (in *intake) identifySubmitters(l *roster.List, ids, names [][]string) []int {
	var submitters []roster.Submitter
	for _, s := range in.students {
		submitters = append(submitters, roster.Submitter{User: s.id, Name: s.name, IDs: s.aliases})
	}
	rowOf, byName := l.MatchSubmitters(submitters, ids, names)
	if note := fmt.Sprintf("Matched to %s by name: %s", l.Name, text.Count(byName, "student")); byName > 0 && !slices.Contains(in.Notes, note) {
		in.Notes = append(in.Notes, note)
	}
	return rowOf
}
