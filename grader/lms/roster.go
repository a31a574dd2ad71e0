package lms

import (
	"cmp"
	"fmt"
	"slices"

	"grader/grader/text"
	"grader/internal/lms/roster"
	"grader/internal/words"
)

// applyRoster names the students, and returns those who handed nothing in.
func (in *intake) applyRoster() (absentees []*student, err error) {
	if in.Roster == "" {
		return nil, nil
	}
	l, err := in.readList(in.Roster)
	if err != nil {
		return nil, err
	}
	if err := in.dropSharedIDs(l); err != nil {
		return nil, err
	}
	in.splitTeams(l)
	ids, names, err := in.enrolled(l)
	if err != nil {
		return nil, err
	}
	in.Notes = append(in.Notes, "Roster: "+l.Name)
	present, sections := make([]bool, len(ids)), l.Sections()
	var strangers []string
	for i, row := range in.identify(l, ids, names) {
		s := in.students[i]
		if row < 0 {
			s.doubts = append(s.doubts, "This student is not on the roster.")
			strangers = append(strangers, s.id)
			continue
		}
		present[row], s.enrolled, s.name = true, true, cmp.Or(names[row][0], s.name)
		s.section = sections[cmp.Or(ids[row]...)]
		s.alias(ids[row]...)
	}
	if len(strangers) > 0 && in.Layout == layoutBrightspace {
		in.warn(fmt.Sprintf("no one row of the roster %s has the name of %s; to link them, add a column ID with these numbers", l.Name, words.Some(strangers)))
	} else if len(strangers) == len(in.students) {
		in.warn(fmt.Sprintf("nobody who submitted is on the roster %s, whose ids are like %s where the download's are like %s; check that it is this class's, and has a column with the download's ids",
			l.Name, text.Line(cmp.Or(ids[0]...)), text.Line(strangers[0])))
	} else if len(strangers) > 0 {
		in.warn(fmt.Sprintf("not on the roster %s, but marked: %s", l.Name, words.Some(strangers)))
	}
	for row, known := range ids {
		if present[row] {
			continue
		}
		id := cmp.Or(known...)
		for in.byID[id] != nil {
			id += " (roster)" // it was not safe to say that they are the same
		}
		s := &student{id: id, name: names[row][0], section: sections[cmp.Or(known...)], enrolled: true}
		s.alias(known...)
		in.byID[id], absentees = s, append(absentees, s)
	}
	return absentees, nil
}

func (in *intake) readList(path string) (*roster.List, error) {
	l, err := roster.Read(path, in.everyone(), in.Layout == layoutMoodle)
	if err == nil {
		in.findGitHubUsers(l)
	}
	return l, err
}

// splitTeams gives each member of a team its submission.
func (in *intake) splitTeams(l *roster.List) {
	if in.Layout != layoutMoodle && l.GitHubUsers() == nil {
		return
	}
	teams, repositories, handedIn := l.Teams(), l.Repositories(), in.students
	in.students, in.byID = nil, map[string]*student{}
	for _, s := range handedIn {
		members := teams[words.Plain(s.name)]
		if in.Layout != layoutMoodle {
			members = repositories.Members(s.ids()...)
		}
		if members == nil {
			in.students, in.byID[s.id] = append(in.students, s), s
			continue
		}
		var names []string
		for _, row := range members {
			if id := cmp.Or(l.IDs[row]...); id != "" {
				member := in.student(id)
				member.folder, member.versions = s.folder, append(member.versions, s.versions...)
				names = append(names, cmp.Or(l.Names[row][0], id))
			}
		}
		in.Notes = append(in.Notes, fmt.Sprintf("Members of %s: %s", text.Line(cmp.Or(s.name, s.id)), words.Some(names)))
	}
}

// dropSharedIDs takes from the rows any id under which the roster has two names, as it
// may for test accounts. Only if someone handed in under that id must it be mended first.
func (in *intake) dropSharedIDs(l *roster.List) error {
	firstRow, shared := map[string]int{}, map[string]bool{}
	for i, row := range l.Body {
		id := cmp.Or(l.IDs[i]...)
		earlier, repeated := firstRow[id]
		switch {
		case id == "" || shared[id] || l.IsNobody(i):
		case !repeated:
			firstRow[id] = i
		case words.Plain(l.Names[i][0]) != words.Plain(l.Names[earlier][0]):
			clash := fmt.Sprintf("%s: the id %s is also on line %d, with another name", l.At(row), text.Line(id), l.Body[earlier].Line)
			if roster.MatchEach([][]string{{id}}, in.everyone())[0] >= 0 {
				return fmt.Errorf("%s; correct one of them", clash)
			}
			in.warn(clash + ", so it is not used; correct one of them, unless they are test accounts")
			shared[id] = true
		}
	}
	for _, ids := range l.IDs {
		for column, id := range ids {
			if shared[id] {
				ids[column] = ""
			}
		}
	}
	return nil
}

// enrolled returns each student on a roster once.
func (in *intake) enrolled(l *roster.List) (ids, names [][]string, err error) {
	seen := map[string]bool{}
	var withoutID []string
	for i, row := range l.Body {
		id, name := cmp.Or(l.IDs[i]...), l.Names[i][0]
		switch {
		case l.IsNobody(i):
		case id == "" && name != "":
			withoutID = append(withoutID, fmt.Sprintf("%s (line %d)", name, row.Line))
		case id == "":
		case !seen[id]:
			seen[id] = true
			ids, names = append(ids, l.IDs[i]), append(names, l.Names[i])
		}
	}
	if len(ids) == 0 {
		return nil, nil, fmt.Errorf("%s: no row has a student's id; fill in that column", l.At(l.Body[0]))
	}
	if len(withoutID) > 0 {
		in.warn(fmt.Sprintf("rows of the roster %s have no id, and are left out: %s", l.Name, words.Some(withoutID)))
	}
	return ids, names, nil
}

// identify pairs students with rows, by id or else by name.
func (in *intake) identify(l *roster.List, ids, names [][]string) []int {
	if in.Layout == layoutBrightspace {
		return in.identifySubmitters(l, ids, names)
	}
	rowOf := roster.Match(in.everyone(), ids)
	// Where ids work, a namesake of someone who is missing is not that person.
	if slices.ContainsFunc(rowOf, func(row int) bool { return row >= 0 }) {
		return rowOf
	}
	var called [][]string
	for _, s := range in.students {
		called = append(called, []string{cmp.Or(s.name, s.id)})
	}
	rowOf = roster.MatchNames(called, names)
	if slices.ContainsFunc(rowOf, func(row int) bool { return row >= 0 }) {
		in.warn(fmt.Sprintf("%s has none of the download's ids, so students are matched to it by name", l.Name))
	}
	return rowOf
}

func (in *intake) everyone() (people [][]string) {
	for _, s := range in.students {
		people = append(people, s.ids())
	}
	return people
}
