package lms

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"grader/grader/table"
	"grader/grader/text"
	"grader/internal/roster"
	"grader/internal/stamp"
	"grader/internal/words"
)

// applyTimes gives students their records from the times file.
func (in *intake) applyTimes() error {
	if in.Times == "" {
		return nil
	}
	l, err := roster.Read(in.Times, in.everyone(), in.Layout == layoutMoodle)
	if err != nil {
		return err
	}
	columns := timeColumns(l.Sheet)
	if len(columns) == 0 {
		return fmt.Errorf("%s: there is no column of times; head one Time, with entries like 2007-11-14 09:45:59", l.At(l.Rows[0]))
	}
	// A student has a row for each time that they handed in.
	var ids, names [][]string
	var records [][]record
	position := map[string]int{}
	for i, row := range l.Body {
		r, err := in.readRecord(l.Sheet, row, columns)
		if err != nil {
			return fmt.Errorf("%s: %w", l.At(row), err)
		}
		if r.stamp.IsZero() {
			continue
		}
		id := cmp.Or(l.IDs[i]...)
		if id == "" {
			return fmt.Errorf("%s: there is a time but no student's id; add it", l.At(row))
		}
		if _, seen := position[id]; !seen {
			position[id] = len(ids)
			ids, names, records = append(ids, l.IDs[i]), append(names, l.Names[i]), append(records, nil)
		}
		records[position[id]] = append(records[position[id]], r)
	}
	if len(ids) == 0 {
		return fmt.Errorf("%s: no row has a time; fill them in like 2007-11-14 09:45:59", l.At(l.Body[0]))
	}
	// A second row may spell a student's id another way.
	owners := roster.MatchEach(ids, in.everyone())
	for s, row := range in.identify(ids, names, l.Name) {
		if row >= 0 {
			owners[row] = s
		}
	}
	var unknown []string
	for row, s := range owners {
		if s < 0 {
			unknown = append(unknown, cmp.Or(ids[row]...))
		} else {
			in.students[s].records = append(in.students[s].records, records[row]...)
		}
	}
	if len(unknown) > 0 {
		in.warn(fmt.Sprintf("%s has times for students who are not in this class: %s", l.Name, words.Some(unknown)))
	}
	if slices.Contains([]string{layoutBlackboard, layoutGradescope, layoutDesk}, in.Layout) {
		in.warn(fmt.Sprintf("%s has times of its own, and those count rather than the ones in %s", in.description, l.Name))
	}
	return nil
}

// timeColumns returns the column of stamps, or those of the date and the time.
func timeColumns(s roster.Sheet) []int {
	hasClock := func(cell string) bool { return strings.Contains(cell, ":") }
	isStamp := func(cell string) bool {
		_, err := stamp.Parse(cell)
		return err == nil
	}
	date, clock := s.Column(roster.DateColumn), s.Column(roster.TimeColumn)
	switch {
	case date >= 0 && clock >= 0 && !s.Mostly(clock, isStamp):
		return []int{date, clock}
	case clock >= 0:
		return []int{clock}
	case date >= 0:
		return []int{date}
	}
	for _, pass := range []func(string) bool{isStamp, hasClock} {
		for column, r := range s.Roles {
			if r == roster.UnknownColumn && s.Mostly(column, func(cell string) bool { return pass(cell) || cell == "-" }) &&
				slices.ContainsFunc(s.Body, func(row table.Row) bool { return pass(row.Cell(column)) }) {
				return []int{column}
			}
		}
	}
	return nil
}

// readRecord returns a zero stamp for a student who handed nothing in.
func (in *intake) readRecord(s roster.Sheet, row table.Row, columns []int) (r record, err error) {
	var parts []string
	for _, column := range columns {
		parts = append(parts, row.Cell(column))
	}
	written := strings.TrimSpace(strings.Join(parts, " "))
	if strings.Trim(written, "- ") == "" {
		return r, nil
	}
	if r.stamp, err = stamp.Parse(written); err != nil {
		return r, err
	}
	column := s.Column(roster.ExamColumn)
	name := row.Cell(column)
	if name == "" {
		return r, nil
	}
	stem, _ := sourceStem(name)
	// A column of files may well hold a wrong name; one of exams may not.
	if r.exam = in.examCalled(stem); r.exam == "" && !strings.HasPrefix(words.Plain(s.Heading.Cell(column)), "file") {
		return r, fmt.Errorf("there is no exam %s; write its name as in grader.yaml, or leave the cell empty", text.Line(name))
	}
	return r, nil
}
