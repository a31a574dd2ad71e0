package gradebook

import (
	"cmp"
	"fmt"
	"slices"

	"grader/grader/result"
	"grader/grader/table"
	"grader/grader/text"
	"grader/internal/lms/names"
	"grader/internal/lms/roster"
	"grader/internal/words"
)

// rowsOf returns the row of each student who is in the sheet, or the rows of a team.
func (x *exporter) rowsOf(l *roster.List) (map[result.Quoted][]table.Row, error) {
	rows, used := map[result.Quoted][]table.Row{}, map[int]bool{}
	membersOf := x.teamsIn(l)
	var individuals []result.Result
	var joint, missing, unmarked []string
	for _, r := range x.Results {
		members := membersOf(r)
		if members == nil {
			individuals = append(individuals, r)
		} else if rows[r.Student] == nil {
			for _, row := range members {
				rows[r.Student], used[row] = append(rows[r.Student], l.Body[row]), true
			}
			joint = append(joint, fmt.Sprintf("%s with %d", cmp.Or(r.Name, r.Student), len(members)))
		}
	}
	people := peopleIn(individuals)
	attempts := l.Attempts()
	for i, row := range x.match(l, individuals) {
		if row < 0 || used[row] {
			missing = append(missing, people[i][0])
			continue
		}
		student := result.Quoted(people[i][0])
		for _, attempt := range attempts[row] {
			rows[student], used[attempt] = append(rows[student], l.Body[attempt]), true
		}
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("%s has none of the students in the reports, such as %s; check that it is this class's, or mark again with it as --roster",
			l.Name, text.Line(people[0][0]))
	}
	for row, ids := range l.IDs {
		if id := cmp.Or(ids...); id != "" && !used[row] && x.Student == "" && !l.IsNobody(row) {
			unmarked = append(unmarked, id)
		}
	}
	x.warnOf("teams, whose mark goes to each member that "+l.Name+" lists", joint)
	x.warnOf("in the reports but not matched to one row of "+l.Name+", so not exported", missing)
	x.warnOf("in "+l.Name+" but not in the reports, so left as they were", unmarked)
	return rows, nil
}

// teamsIn returns a function that gives a team's rows, and nil for one student's result.
func (x *exporter) teamsIn(l *roster.List) func(result.Result) []int {
	if l.GitHubUsers() == nil {
		teams := l.Teams()
		return func(r result.Result) []int {
			if r.Submission.Layout != "moodle" {
				return nil
			}
			return teams[words.Plain(string(r.Name))]
		}
	}
	repositories, owner, split := l.Repositories(), map[result.Quoted]result.Quoted{}, map[result.Quoted]bool{}
	for _, r := range x.all {
		folder := r.Submission.Folder
		owner[folder] = cmp.Or(owner[folder], r.Student)
		split[folder] = split[folder] || folder != "" && owner[folder] != r.Student
	}
	return func(r result.Result) []int {
		if split[r.Submission.Folder] {
			return nil // a roster has given each member a result
		}
		return repositories.Members(string(r.Student), string(r.Submission.Folder))
	}
}

// match gives the first row of each of peopleIn(results), or -1.
func (x *exporter) match(l *roster.List, results []result.Result) []int {
	people, uploads := peopleIn(results), map[string]names.Brightspace{}
	for _, r := range results {
		if upload, ok := names.ParseBrightspace(string(r.Submission.Folder)); ok {
			uploads[string(r.Student)] = upload
		}
	}
	ids := make([][]string, len(l.IDs))
	for first := range l.Attempts() {
		ids[first] = l.IDs[first]
	}
	if len(uploads) == 0 {
		return roster.Match(people, ids)
	}
	var submitters []roster.Submitter
	for _, ids := range people {
		upload := uploads[ids[0]]
		others := slices.DeleteFunc(ids, func(id string) bool { return id == upload.User })
		submitters = append(submitters, roster.Submitter{User: upload.User, Name: upload.Name, IDs: others})
	}
	rowOf, byName := l.MatchSubmitters(submitters, ids, l.Names)
	if byName > 0 {
		x.warnings = append(x.warnings, fmt.Sprintf("matched to %s by name, since it lacks the download's numbers: %s", l.Name, text.Count(byName, "student")))
	}
	return rowOf
}
