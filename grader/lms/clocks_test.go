package lms

import (
	"strings"
	"testing"
	"time"

	"grader/internal/lms/stamp"
)

func TestAChangeOfTheClocks(t *testing.T) {
	const winter, summer = "2024-03-08T20:00:00-05:00", "2024-11-01T20:00:00-04:00"
	moment := func(s string) time.Time {
		at, err := ParseTime(s, nil)
		check(t, err)
		return at
	}
	newYork, err := stamp.Zone("America/New_York")
	check(t, err)
	for _, test := range []struct {
		deadline, extension, handedIn string
		period                        time.Duration
		withoutZone, withZone         string
	}{
		{winter, "2024-03-12T20:00:00-04:00", "2024-03-12 19:30", 0, "A +late +doubt", "A"},
		{winter, "2024-03-12T20:00:00-04:00", "2024-03-12 18:30", 0, "A", "A"},
		{winter, "2024-03-12T20:00:00-04:00", "2024-03-12 21:30", 0, "A +late", "A +late"},
		{winter, "2024-03-12T20:00:00-05:00", "2024-03-13T00:30:00Z", 0, "A +doubt", "A"},
		{winter, "", "2024-03-08 20:30", 24 * time.Hour, "A +late", "A +late"},
		{winter, "", "2024-03-10 20:30", 24 * time.Hour, "A +late +doubt", "A +late"},
		{summer, "2024-11-05T20:00:00-05:00", "2024-11-05 20:30", 0, "A +doubt", "A +late"},
		{summer, "2024-11-03T01:45:00-04:00", "2024-11-03 01:30", 0, "A", "A +doubt"},
	} {
		root := files{"a/scrabble.c": "A"}.folder(t)
		opts := Options{Exams: exams(), Times: saved(t, "times.csv", "id,time\na,"+test.handedIn)}
		opts.Exams[0].Deadline, opts.Exams[0].Period = moment(test.deadline), test.period
		if test.extension != "" {
			opts.Exams[0].Extensions = map[string]time.Time{"a": moment(test.extension)}
		}
		without := rows(opened(t, root, opts))[0]
		opts.Exams[0].Zone = newYork
		with := rows(opened(t, root, opts))[0]
		if without != "scrabble a: "+test.withoutZone || with != "scrabble a: "+test.withZone {
			t.Errorf("%v: got %q without a zone, and %q with one", test, without, with)
		}
	}
}

func TestAVersionThatMayNotBeLateIsNotPassedOverUnseen(t *testing.T) {
	all := exams()
	all[0].Deadline = time.Date(2024, time.March, 8, 20, 0, 0, 0, time.FixedZone("", -5*3600))
	all[0].Extensions = map[string]time.Time{"501": time.Date(2024, time.March, 12, 20, 0, 0, 0, time.FixedZone("", -4*3600))}
	root := files{"501-77 - Student A - Mar 8, 2024 730 PM/scrabble.c": "A", "501-77 - Student A - Mar 12, 2024 730 PM/scrabble.c": "A2"}.folder(t)
	class := opened(t, root, Options{Exams: all})
	same(t, rows(class), []string{"scrabble 501: A +doubt"})
	says(t, strings.Join(class.Entries[0].Doubts, ""), "`zone:`")
}
