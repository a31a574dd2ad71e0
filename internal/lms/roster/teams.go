package roster

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"grader/internal/words"
)

// Teams returns the rows under each name of a team, as words.Plain has it. Moodle's
// download names a team where it would name a student, and gives the team's own
// number, which may well be some student's too. A person's name is never a team's.
func (l *List) Teams() map[string][]int {
	teams := map[string][]int{}
	for i, row := range l.Body {
		for column, cell := range row.Cells {
			role, key := l.Roles[column], words.Plain(cell)
			// Digits alone are a mark.
			if (role == UnknownColumn || role == TeamColumn) && key != "" && !words.IsDigits(key) && !slices.Contains(last(teams[key]), i) {
				teams[key] = append(teams[key], i)
			}
		}
	}
	for _, names := range l.Names {
		for _, name := range names {
			delete(teams, words.Plain(name))
		}
	}
	return teams
}

// Repositories finds the teams in one of GitHub Classroom's lists.
type Repositories struct {
	key   func(string) string
	teams map[string][]int
}

// Repositories goes by the repository's name, or by the team's in a list without that.
func (l *List) Repositories() Repositories {
	r, column := Repositories{Fold, map[string][]int{}}, l.Column(RepositoryColumn)
	if column < 0 {
		r.key, column = words.Plain, l.Column(TeamColumn)
	}
	for i, row := range l.Body {
		if key := r.key(row.Cell(column)); key != "" {
			r.teams[key] = append(r.teams[key], i)
		}
	}
	maps.DeleteFunc(r.teams, func(_ string, rows []int) bool {
		return len(rows) == 1 && l.Body[rows[0]].Cell(l.Column(TeamColumn)) == ""
	})
	return r
}

// Members returns the rows of the team that has one of these names, or nil for a person.
func (r Repositories) Members(names ...string) []int {
	for _, name := range names {
		if rows := r.teams[r.key(name)]; rows != nil {
			return rows
		}
	}
	return nil
}

// Sections returns each student's section or class, by their first id.
func (l *List) Sections() map[string]string {
	column := -1
	for _, headings := range []string{"section sections sectionname", "tutorial tutorialgroup lab labgroup labsection", "group groups class cohort gruppe groupe grupo turma"} {
		if column < 0 {
			column = l.Called(strings.Fields(headings)...)
		}
	}
	sections := map[string]string{}
	for i, row := range slices.Backward(l.Body) {
		sections[cmp.Or(l.IDs[i]...)] = row.Cell(column)
	}
	return sections
}
