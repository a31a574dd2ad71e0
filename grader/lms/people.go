package lms

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"grader/grader/table"
	"grader/grader/text"
)

// A list is a sheet with a row for each student: a roster, a times file or a
// gradebook.
type list struct {
	sheet
	// ids has, for each row of the body, a cell from each column of ids.
	ids [][]string
	// names has, for each row, the ways to write the name, the usual one first.
	names [][]string
}

// readList returns the sheet of a file that lists the most of these people.
func readList(path string, people [][]string, moodle bool) (*list, error) {
	tables, err := table.Read(path)
	if err != nil {
		return nil, err
	}
	var best *list
	var firstErr error
	most := -1
	for _, t := range tables {
		l, err := newList(t, people, moodle)
		if err != nil {
			firstErr = cmp.Or(firstErr, err)
			continue
		}
		if hits := slices.Max(append(columnHits(people, l.ids), 0)); hits > most {
			best, most = l, hits
		}
	}
	if best == nil {
		return nil, firstErr
	}
	return best, nil
}

func newList(t *table.Table, people [][]string, moodle bool) (*list, error) {
	l := &list{sheet: headed(t)}
	if len(l.body) == 0 {
		return nil, fmt.Errorf("%s: there are headings but no students under them; save or export it again", t.At(l.heading))
	}
	participants := l.participantColumn(moodle)
	idAt := func(row table.Row, column int) string {
		if column == participants {
			_, number := cutNumber(row.Cell(column))
			return number
		}
		return bareID(row.Cell(column))
	}
	columns := l.idColumns(people, participants, idAt)
	if len(columns) == 0 {
		top := t.Rows[0]
		if l.heading.Line > 0 {
			top = l.heading
		}
		return nil, fmt.Errorf("%s: no column of students' ids is found among %s; head one ID, Login or Email", t.At(top), some(top.Cells))
	}
	if l.heading.Line == 0 {
		l.guessHeading(columns[0], people, idAt)
	}
	for _, row := range l.body {
		var ids []string
		for _, column := range columns {
			id := idAt(row, column)
			if isRounded(id) {
				return nil, fmt.Errorf("%s: a spreadsheet has rounded the id %s; export the list again, and format that column as text", t.At(row), id)
			}
			ids = append(ids, id)
		}
		l.ids, l.names = append(l.ids, ids), append(l.names, l.nameIn(row))
	}
	return l, nil
}

// idColumns goes by the headings, and by which columns hold the people's ids.
// It settles what the columns of doubtful role are.
func (l *list) idColumns(people [][]string, participants int, idAt func(table.Row, int) string) (columns []int) {
	var cells [][]string
	for _, row := range l.body {
		ids := make([]string, len(l.roles))
		for column := range ids {
			ids[column] = idAt(row, column)
		}
		cells = append(cells, ids)
	}
	hits := columnHits(people, cells)
	headedHits := 0
	for column, r := range l.roles {
		if r == idColumn || r == studentColumn {
			headedHits = max(headedHits, hits[column])
		}
	}
	isAddress := func(cell string) bool { return strings.Contains(cell, "@") && !strings.Contains(cell, " ") }
	for column, r := range l.roles {
		holdsIDs := hits[column] > headedHits && hits[column] == slices.Max(hits)
		switch {
		case r == studentColumn && l.column(idColumn) >= 0 && hits[column] == 0 && l.column(nameColumn) < 0:
			l.roles[column] = nameColumn
		case r == nameColumn && holdsIDs:
			columns = append(columns, column)
		case r == idColumn, r == studentColumn, column == participants, r == unknownColumn && (holdsIDs || l.mostly(column, isAddress)):
			l.roles[column] = idColumn
			columns = append(columns, column)
		}
	}
	if l.column(nameColumn) < 0 && l.column(lastNameColumn) < 0 && (l.heading.Line == 0 || participants >= 0) {
		for column, r := range l.roles {
			if r == unknownColumn && l.mostly(column, looksLikeName) {
				l.roles[column] = nameColumn
				break
			}
		}
	}
	slices.SortStableFunc(columns, func(a, b int) int { return hits[b] - hits[a] })
	return columns
}

// guessHeading drops the rows above the first student of a list whose headings,
// if it has any, are unknown: those unlike the rest in their column of ids.
func (l *list) guessHeading(column int, people [][]string, idAt func(table.Row, int) string) {
	hasDigit := func(cell string) bool { return strings.ContainsAny(cell, "0123456789@") }
	oneWord := func(cell string) bool { return !strings.Contains(cell, " ") }
	lowerCase := func(cell string) bool { return cell == strings.ToLower(cell) }
	habits := slices.DeleteFunc([]func(string) bool{hasDigit, oneWord, lowerCase}, func(habit func(string) bool) bool {
		return !l.mostly(column, habit)
	})
	for len(l.body) > 1 {
		row := l.body[0]
		id := idAt(row, column)
		if columnHits(people, [][]string{{id}})[0] > 0 ||
			id != "" && !slices.ContainsFunc(habits, func(habit func(string) bool) bool { return !habit(row.Cell(column)) }) {
			return
		}
		l.heading, l.body = row, l.body[1:]
	}
}

// participantColumn finds Moodle's "Participant 70412", which in another
// language is known only by being the same word before every number.
func (l *list) participantColumn(moodle bool) int {
	for column := range l.roles {
		word, number := cutNumber(l.body[len(l.body)/2].Cell(column))
		if number == "" || strings.ContainsAny(word, "0123456789") || len(word) < len("Elev") {
			continue
		}
		first := moodle && (column == 0 || l.roles[column] == idColumn && plain(l.heading.Cell(column)) != "username")
		if (first || word == "Participant ") && l.mostly(column, func(cell string) bool { return strings.HasPrefix(cell, word) }) {
			return column
		}
	}
	return -1
}

// cutNumber splits s before the digits that end it.
func cutNumber(s string) (word, number string) {
	word = strings.TrimRight(s, "0123456789")
	return word, s[len(word):]
}

// bareID removes what a spreadsheet adds to an id that it takes for a number,
// and what people add to stop it doing so.
func bareID(cell string) string {
	if whole := strings.TrimSuffix(cell, ".0"); isDigits(whole) {
		return whole
	}
	if inner, found := strings.CutPrefix(cell, `="`); found && strings.HasSuffix(inner, `"`) {
		return strings.TrimSuffix(inner, `"`)
	}
	if inner, found := strings.CutPrefix(cell, "'"); found && (isDigits(inner) || startsFormula(inner)) {
		return inner
	}
	return cell
}

// isRounded recognises a long number as Excel shows it, such as 1.23457E+11.
func isRounded(id string) bool {
	_, err := strconv.ParseFloat(strings.Replace(id, ",", ".", 1), 64)
	return err == nil && strings.Contains(id, "E+")
}

func (l *list) nameIn(row table.Row) []string {
	first, family := row.Cell(l.column(firstNameColumn)), row.Cell(l.column(lastNameColumn))
	whole := row.Cell(l.column(nameColumn))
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

// identify pairs students with rows, by id or else by name.
func (in *intake) identify(ids, names [][]string, source string) []int {
	rowOf := match(in.everyone(), ids)
	// Where ids work, a namesake of someone who is missing is not that person.
	if slices.ContainsFunc(rowOf, func(row int) bool { return row >= 0 }) {
		return rowOf
	}
	var called [][]string
	for _, s := range in.students {
		called = append(called, []string{cmp.Or(s.name, s.id)})
	}
	rowOf = pair(called, names, []comparison{{plain, plain}}, true)
	if slices.ContainsFunc(rowOf, func(row int) bool { return row >= 0 }) {
		in.warn(fmt.Sprintf("%s has none of the download's ids, so students are matched to it by name", text.Line(source)))
	}
	return rowOf
}

func (in *intake) everyone() (people [][]string) {
	for _, s := range in.students {
		people = append(people, s.ids())
	}
	return people
}
