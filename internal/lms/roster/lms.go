package roster

import (
	"slices"
	"strings"

	"grader/internal/words"
)

// Called returns the first column with one of these headings, as words.Plain has them, or -1.
func (s Sheet) Called(headings ...string) int {
	return slices.IndexFunc(s.Heading.Cells, func(heading string) bool { return slices.Contains(headings, words.Plain(heading)) })
}

// IsNobody recognises the rows that Canvas adds to its gradebook: the maximum, and
// the test student, whose name is translated but whose login is a SHA-1. It
// also recognises the staff on Classroom 50's roster.
func (l *List) IsNobody(row int) bool {
	if slices.Contains([]string{"teacher", "hta", "ta"}, l.Body[row].Cell(l.Called("role"))) && l.isClassroom50() {
		return true
	}
	const sha1Digits = 40
	name, column := strings.ToLower(l.Names[row][0]), l.Called("sisloginid")
	login := l.Body[row].Cell(column)
	return name == "points possible" || name == "student, test" ||
		column >= 0 && name == "test student" || len(login) == sha1Digits && strings.Trim(login, "0123456789abcdef") == ""
}

// isClassroom50 recognises its roster and its scores, whose users are under a heading that any list may have.
func (s Sheet) isClassroom50() bool {
	has := func(heading string) bool { return s.Called(heading) >= 0 }
	isRoster := has("githubid") || slices.Equal(s.Heading.Cells, []string{"username", "first_name", "last_name", "email", "section"})
	isScores := has("maxscore") && has("datetime")
	return has("username") && (isRoster || isScores)
}

// GitHubUsers returns the user names in a list of GitHub Classroom's or Classroom 50's.
func (l *List) GitHubUsers() (users []string) {
	column := l.Called("github", "githubusername", "githublogin", "githubhandle")
	if column < 0 && l.isClassroom50() {
		column = l.Called("username")
	}
	for _, row := range l.Body {
		if user := bareID(row.Cell(column)); user != "" {
			users = append(users, user)
		}
	}
	return users
}

// A Submitter is someone in a Brightspace download.
type Submitter struct {
	// User is Brightspace's own number, and IDs are any others.
	User, Name string
	IDs        []string
}

// MatchSubmitters is Match for a Brightspace download. Its gradebook lacks the
// download's numbers, so one that is found on a list may be there by chance, and
// names serve for whoever is left. It also counts those who were matched by name.
func (l *List) MatchSubmitters(submitters []Submitter, ids, names [][]string) (rowOf []int, byName int) {
	bearers := map[string][]int{}
	for row, ways := range names {
		for _, name := range ways {
			if key := words.Plain(name); key != "" {
				bearers[key] = append(bearers[key], row)
			}
		}
	}
	otherKind := map[string]bool{}
	for _, column := range []int{l.Called("orgdefinedid"), l.Called("username")} {
		for _, row := range l.Body {
			otherKind[Fold(row.Cell(column))] = true
		}
	}
	people := make([][]string, len(submitters))
	for i, s := range submitters {
		if people[i] = s.IDs; !otherKind[Fold(s.User)] {
			people[i] = append([]string{s.User}, s.IDs...)
		}
	}
	rowOf, names = Match(people, ids), slices.Clone(names)
	called := make([][]string, len(submitters))
	for i, s := range submitters {
		if rows := bearers[words.Plain(s.Name)]; rowOf[i] < 0 || rows != nil && !slices.Contains(rows, rowOf[i]) {
			rowOf[i], called[i] = -1, []string{s.Name}
		} else {
			names[rowOf[i]] = nil
		}
	}
	for i, row := range MatchNames(called, names) {
		if row >= 0 {
			rowOf[i] = row
			byName++
		}
	}
	return rowOf, byName
}
