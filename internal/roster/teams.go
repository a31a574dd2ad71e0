package roster

import (
	"slices"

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

// Sharing returns the rows of the team whose repository has one of these names, or
// nil if it is one person's. A list without repositories has the team's name.
func (l *List) Sharing(names []string) (rows []int) {
	column, key := l.Column(RepositoryColumn), fold
	if column < 0 {
		column, key = l.Column(TeamColumn), words.Plain
	}
	for i, row := range l.Body {
		if cell := key(row.Cell(column)); cell != "" && slices.ContainsFunc(names, func(name string) bool { return key(name) == cell }) {
			rows = append(rows, i)
		}
	}
	if len(rows) == 1 && l.Body[rows[0]].Cell(l.Column(TeamColumn)) == "" {
		return nil
	}
	return rows
}
