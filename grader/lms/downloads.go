package lms

import (
	"slices"

	"grader/grader/lms/tree"
)

// recognise returns the reader for a folder that an LMS or the desk made, or nil.
func (in *intake) recognise(folder *tree.Node) (read func() error) {
	all := in.visible(folder)
	find := func(name string) *tree.Node {
		if i := slices.IndexFunc(all, func(n *tree.Node) bool { return n.Name == name && n.Kind == tree.File }); i >= 0 {
			return all[i]
		}
		return nil
	}
	// A student's folder that holds one of these files is not thereby a class.
	if !slices.ContainsFunc(all, func(n *tree.Node) bool { return n.Kind == tree.File && in.isExact(n.Name) }) {
		if find(DeskMarker) != nil {
			return func() error { return in.readDesk(folder) }
		}
		if metadata := find(gradescopeMetadata); metadata != nil {
			return func() error { return in.readGradescope(metadata, all) }
		}
	}
	attempt := blackboardWord(all)
	for _, lms := range []struct {
		made func(*tree.Node) bool
		read func([]*tree.Node)
	}{
		{madeByMoodle, in.readMoodle},
		{attempt.made, func(made []*tree.Node) { in.readBlackboard(attempt, made) }},
		{madeByBrightspace, in.readBrightspace},
		{madeByCanvas, in.readCanvas},
	} {
		var made, others []*tree.Node
		for _, n := range all {
			if lms.made(n) {
				made = append(made, n)
			} else {
				others = append(others, n)
			}
		}
		if len(made) > 0 && countWork(made) >= countWork(others) {
			return func() error { lms.read(made); in.leaveOut(others); return nil }
		}
	}
	if in.holdsRepositories(folder.Stem(), all) {
		return func() error { in.readRepositories(folder.Stem(), all); return nil }
	}
	return nil
}

// readOne reads one student's folder. Taken from a download, it has the id that it has there.
func (in *intake) readOne(folder *tree.Node) {
	switch alone := []*tree.Node{folder}; {
	case madeByMoodle(folder):
		in.readMoodle(alone)
	case madeByBrightspace(folder):
		in.readBrightspace(alone)
	case folder.Path == "" && repositoryOwner(in.around, folder.Stem()) != "":
		in.readRepositories(in.around, alone)
	default:
		in.saw(layoutFolders, "one student's folder")
		in.addFolder(folder)
	}
}

// countWork counts what could be, or hold, a program.
func countWork(nodes []*tree.Node) (count int) {
	for _, n := range nodes {
		if n.Holds() || isSourceName(n.Name) {
			count++
		}
	}
	return count
}
