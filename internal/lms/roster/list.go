// Package roster reads any sheet with a row for each student, and matches its
// rows to the people in a download.
package roster

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"grader/grader/table"
	"grader/internal/words"
)

// A List is a sheet with a row for each student: a roster, a times file or a
// gradebook.
type List struct {
	Sheet
	// IDs has, for each row of the body, a cell from each column of ids.
	IDs [][]string
	// Names has, for each row, the ways to write the name, the usual one first.
	Names [][]string
}

// Read returns the sheet of a file that lists the most of these people.
func Read(path string, people [][]string, moodle bool) (*List, error) {
	tables, err := table.Read(path)
	if err != nil {
		return nil, err
	}
	var best *List
	var firstErr error
	most := -1
	for _, t := range tables {
		l, err := newList(t, people, moodle)
		if err != nil {
			firstErr = cmp.Or(firstErr, err)
			continue
		}
		if hits := slices.Max(append(columnHits(people, l.IDs), 0)); hits > most {
			best, most = l, hits
		}
	}
	if best == nil {
		return nil, firstErr
	}
	return best, nil
}

func newList(t *table.Table, people [][]string, moodle bool) (*List, error) {
	l := &List{Sheet: headed(t)}
	if len(l.Body) == 0 {
		return nil, fmt.Errorf("%s: there are headings but no students under them; save or export it again", t.At(l.Heading))
	}
	participants := l.participantColumn(moodle)
	idAt := func(row table.Row, column int) string {
		if column == participants {
			_, number := words.CutNumber(row.Cell(column))
			return number
		}
		return bareID(row.Cell(column))
	}
	columns := l.idColumns(people, participants, idAt)
	if len(columns) == 0 {
		top := t.Rows[0]
		if l.Heading.Line > 0 {
			top = l.Heading
		}
		return nil, fmt.Errorf("%s: no column of students' ids is found among %s; head one ID, Login or Email", t.At(top), words.Some(top.Cells))
	}
	if l.Heading.Line == 0 {
		l.guessHeading(columns[0], people, idAt)
	}
	for _, row := range l.Body {
		var ids []string
		for _, column := range columns {
			id := idAt(row, column)
			if isRounded(id) {
				return nil, fmt.Errorf("%s: a spreadsheet has rounded the id %s; export the list again, and format that column as text", t.At(row), id)
			}
			ids = append(ids, id)
		}
		l.IDs, l.Names = append(l.IDs, ids), append(l.Names, l.nameIn(row))
	}
	return l, nil
}

// idColumns goes by the headings, and by which columns hold the people's ids.
// It settles what the columns of doubtful role are.
func (l *List) idColumns(people [][]string, participants int, idAt func(table.Row, int) string) (columns []int) {
	var cells [][]string
	for _, row := range l.Body {
		ids := make([]string, len(l.Roles))
		for column := range ids {
			ids[column] = idAt(row, column)
		}
		cells = append(cells, ids)
	}
	hits := columnHits(people, cells)
	headedHits := 0
	for column, r := range l.Roles {
		if r == IDColumn || r == StudentColumn {
			headedHits = max(headedHits, hits[column])
		}
	}
	isAddress := func(cell string) bool { return strings.Contains(cell, "@") && !strings.Contains(cell, " ") }
	for column, r := range l.Roles {
		holdsIDs := hits[column] > headedHits && hits[column] == slices.Max(hits)
		switch {
		case r == StudentColumn && l.Column(IDColumn) >= 0 && hits[column] == 0 && l.Column(NameColumn) < 0:
			l.Roles[column] = NameColumn
		case r == NameColumn && holdsIDs:
			columns = append(columns, column)
		case r == IDColumn, r == StudentColumn, column == participants, r == UnknownColumn && (holdsIDs || l.Mostly(column, isAddress)):
			l.Roles[column] = IDColumn
			columns = append(columns, column)
		}
	}
	if l.Column(NameColumn) < 0 && l.Column(LastNameColumn) < 0 && (l.Heading.Line == 0 || participants >= 0) {
		for column, r := range l.Roles {
			if r == UnknownColumn && l.Mostly(column, looksLikeName) {
				l.Roles[column] = NameColumn
				break
			}
		}
	}
	slices.SortStableFunc(columns, func(a, b int) int { return hits[b] - hits[a] })
	// A team shares its repository, so that is never a row's first id.
	if repository := l.Column(RepositoryColumn); repository >= 0 && len(columns) > 0 {
		columns = append(columns, repository)
	}
	return columns
}

// guessHeading drops the rows above the first student of a list whose headings,
// if it has any, are unknown: those unlike the rest in their column of ids, or
// with a word where the rest have figures.
func (l *List) guessHeading(column int, people [][]string, idAt func(table.Row, int) string) {
	oneWord := func(cell string) bool { return !strings.Contains(cell, " ") }
	lowerCase := func(cell string) bool { return cell == strings.ToLower(cell) }
	habits := slices.DeleteFunc([]func(string) bool{hasDigit, oneWord, lowerCase}, func(habit func(string) bool) bool {
		return !l.Mostly(column, habit)
	})
	for len(l.Body) > 1 {
		row := l.Body[0]
		id := idAt(row, column)
		if columnHits(people, [][]string{{id}})[0] > 0 ||
			id != "" && !l.wordHeadsFigures() && !slices.ContainsFunc(habits, func(habit func(string) bool) bool { return !habit(row.Cell(column)) }) {
			return
		}
		l.Heading, l.Body = row, l.Body[1:]
	}
}

func (l *List) wordHeadsFigures() bool {
	rest := Sheet{Body: l.Body[1:]}
	for column, cell := range l.Body[0].Cells {
		if l.Heading.Line == 0 && words.Squash(cell) != "" && !hasDigit(cell) && rest.Mostly(column, hasDigit) &&
			!slices.ContainsFunc(rest.Body, func(row table.Row) bool { return words.Squash(row.Cell(column)) != "" && !hasDigit(row.Cell(column)) }) {
			return true
		}
	}
	return false
}

// hasDigit is true of an address as well.
func hasDigit(cell string) bool { return strings.ContainsAny(cell, "0123456789@") }

// participantColumn finds Moodle's "Participant 70412", which in another
// language is known only by being the same word before every number.
func (l *List) participantColumn(moodle bool) int {
	for column := range l.Roles {
		word, number := words.CutNumber(l.Body[len(l.Body)/2].Cell(column))
		if number == "" || strings.ContainsAny(word, "0123456789") || len(word) < len("Elev") {
			continue
		}
		first := moodle && (column == 0 || l.Roles[column] == IDColumn && words.Plain(l.Heading.Cell(column)) != "username")
		if (first || word == "Participant ") && l.Mostly(column, func(cell string) bool { return strings.HasPrefix(cell, word) }) {
			return column
		}
	}
	return -1
}

// bareID removes what a spreadsheet adds to an id that it takes for a number,
// and what people and Brightspace add to stop it doing so.
func bareID(cell string) string {
	cell = strings.TrimPrefix(cell, "#")
	if whole := strings.TrimSuffix(cell, ".0"); words.IsDigits(whole) {
		return whole
	}
	if inner, found := strings.CutPrefix(cell, `="`); found && strings.HasSuffix(inner, `"`) {
		return strings.TrimSuffix(inner, `"`)
	}
	if inner, found := strings.CutPrefix(cell, "'"); found && (words.IsDigits(inner) || words.StartsFormula(inner)) {
		return inner
	}
	return cell
}

// isRounded recognises a long number as Excel shows it, such as 1.23457E+11.
func isRounded(id string) bool {
	_, err := strconv.ParseFloat(strings.Replace(id, ",", ".", 1), 64)
	return err == nil && strings.Contains(id, "E+")
}

func (l *List) nameIn(row table.Row) []string {
	first, family := row.Cell(l.Column(FirstNameColumn)), row.Cell(l.Column(LastNameColumn))
	whole := row.Cell(l.Column(NameColumn))
	switch {
	case first != "" && family == "" && !strings.Contains(whole, first):
		family = whole // Name beside First name is the family's
	case first == "" && family != "" && !strings.Contains(whole, family):
		first = whole
	case whole != "":
		family, first, _ = strings.Cut(whole, ",")
		return []string{whole, first + family}
	}
	return []string{strings.TrimSpace(first + " " + family), family + first}
}

// Attempts returns each student's rows, under the first of them. Classroom 50 has one
// for each time that they handed in, with the same ids and name.
func (l *List) Attempts() map[int][]int {
	attempts, firstRow := map[int][]int{}, map[string]int{}
	for row, ids := range l.IDs {
		who := fmt.Sprintf("%q %q", ids, l.Names[row][0])
		if _, seen := firstRow[who]; !seen {
			firstRow[who] = row
		}
		attempts[firstRow[who]] = append(attempts[firstRow[who]], row)
	}
	return attempts
}
