package lms

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"grader/grader/table"
	"grader/grader/text"
	"grader/internal/lms/roster"
	"grader/internal/lms/stamp"
	"grader/internal/words"
)

// applyTimes gives students their records for an exam from the times file.
func (in *intake) applyTimes(exam Exam) error {
	path := cmp.Or(in.Times, exam.Times)
	if path == "" {
		return nil
	}
	l, err := in.readList(path)
	if err != nil {
		return err
	}
	columns, err := in.timeColumns(l.Sheet, exam)
	if err != nil {
		return fmt.Errorf("%s: %w; head the one with the times of handing in Time, with entries like 2007-11-14 09:45:59", l.At(l.Rows[0]), err)
	}
	in.Notes = slices.Compact(append(in.Notes, fmt.Sprintf("Times for %s: %s, column %s", exam.whole(), l.Name, columnName(l.Sheet, columns[len(columns)-1]))))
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
		if r.exam == "" || r.exam == exam.Name || r.exam == exam.of {
			r.exam = exam.Name
			records[position[id]] = append(records[position[id]], r)
		}
	}
	if len(ids) == 0 {
		return fmt.Errorf("%s: no row has a time; fill them in like 2007-11-14 09:45:59", l.At(l.Body[0]))
	}
	// A second row may spell a student's id another way.
	owners := roster.MatchEach(ids, in.everyone())
	for s, row := range in.identify(l, ids, names) {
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
	if len(unknown) > 0 && !in.OneStudent {
		in.warn(fmt.Sprintf("%s has times for students who are not in this class: %s", l.Name, words.Some(unknown)))
	}
	if slices.ContainsFunc(in.students, (*student).hasStamps) {
		in.warn(fmt.Sprintf("%s has times of its own, and those count rather than the ones in %s", in.description, l.Name))
	}
	return nil
}

func columnName(s roster.Sheet, column int) string {
	if heading := s.Heading.Cell(column); heading != "" {
		return fmt.Sprintf("%q", heading)
	}
	return strconv.Itoa(column + 1)
}

// timeColumns returns the column of stamps, or those of the date and the time.
// A gradebook has times of other things too, so it never takes the first of several.
func (in *intake) timeColumns(s roster.Sheet, exam Exam) ([]int, error) {
	isStamp := func(cell string) bool {
		_, err := stamp.Parse(cell)
		return err == nil
	}
	date, clock := s.Column(roster.DateColumn), s.Column(roster.TimeColumn)
	switch {
	case date >= 0 && clock >= 0 && !s.Mostly(clock, isStamp):
		return []int{date, clock}, nil
	case clock >= 0:
		return []int{clock}, nil
	case date >= 0:
		return []int{date}, nil
	}
	all := columnsOf(s, isStamp)
	if len(all) == 0 { // reading one will say what is wrong with it
		all = columnsOf(s, func(cell string) bool { return strings.Contains(cell, ":") })
	}
	if len(all) == 0 {
		return nil, errors.New("there is no column of times")
	}
	headed := func(columns []int, keep func(heading string) bool) []int {
		return slices.DeleteFunc(slices.Clone(columns), func(column int) bool { return !keep(s.Heading.Cell(column)) })
	}
	possible := headed(all, func(heading string) bool {
		ofAnother := slices.ContainsFunc(in.Exams, func(other Exam) bool { return other.namedIn(heading) }) && !exam.namedIn(heading)
		return !ofAnother && !isOtherEvent(heading)
	})
	for _, columns := range [][]int{headed(possible, exam.namedIn), possible} {
		if len(columns) == 1 {
			return columns, nil
		}
	}
	var names []string
	for _, column := range all {
		names = append(names, columnName(s, column))
	}
	return nil, fmt.Errorf("it is not clear that any of the columns %s is for %s", words.Some(names), exam.Name)
}

// columnsOf returns the columns of unknown role whose cells mostly pass.
func columnsOf(s roster.Sheet, pass func(cell string) bool) (columns []int) {
	for column, role := range s.Roles {
		if role == roster.UnknownColumn && s.Mostly(column, func(cell string) bool { return pass(cell) || cell == "-" }) &&
			slices.ContainsFunc(s.Body, func(row table.Row) bool { return pass(row.Cell(column)) }) {
			columns = append(columns, column)
		}
	}
	return columns
}

// isOtherEvent reports whether a heading says that its times are not those of handing in.
func isOtherEvent(heading string) bool {
	return slices.ContainsFunc(letterRuns(heading), func(word string) bool {
		return slices.ContainsFunc(strings.Fields("access activ login seen view enrol regist birth due deadline open start grade download export"),
			func(stem string) bool { return strings.HasPrefix(word, stem) })
	})
}

// readRecord returns a zero stamp for a student who handed nothing in.
func (in *intake) readRecord(s roster.Sheet, row table.Row, columns []int) (r record, err error) {
	var parts []string
	for _, column := range columns {
		parts = append(parts, row.Cell(column))
	}
	// A program that has no type for a date alone saves it with its midnight.
	if day, err := stamp.Parse(parts[0]); err == nil && len(parts) == 2 && parts[1] != "" {
		parts[0] = day.Format(time.DateOnly)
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
