package lms

import (
	"strings"
	"testing"
	"time"
)

func TestLatenessIsWorkedOutAfresh(t *testing.T) {
	root := files{"a/scrabble.c": "A", "b/scrabble.c": "B", "c/scrabble.c": "C", "d/scrabble.c": "D"}.folder(t)
	opts := Options{
		Exams:  timed(nil),
		Roster: saved(t, "roster.csv", "login,id\na,1\nb,0429\nc,3\nd,4\n"),
		Times:  saved(t, "times.csv", "student,time\na,2007-11-14 09:45:59.9\nb,2007-11-14 09:46:00\nd,2007-11-14 09:00\nD,2007-11-14T02:00:00Z\n"),
	}
	class := opened(t, root, opts)
	same(t, rows(class), []string{"scrabble a: A", "scrabble b: B +late", "scrabble c: C +doubt", "scrabble d: D +late +doubt"})
	same(t, class.Entries[1].Late, "Handed in at 2007-11-14 09:46:00 +08:00, 1 second after the deadline of 2007-11-14 09:45:59 +08:00.")
	same(t, class.Entries[1].Time, at(46, 0))

	opts.Exams = timed(map[string]time.Time{"429": at(46, 0), "typo": at(50, 0)})
	class = opened(t, root, opts)
	same(t, rows(class)[1], "scrabble b: B")
	says(t, strings.Join(class.Warnings, "\n"), "extensions:", "typo")
}

func TestDeadlineWithoutTimesWarns(t *testing.T) {
	class := opened(t, files{"a/scrabble.c": "A"}.folder(t), Options{Exams: timed(nil)})
	same(t, rows(class), []string{"scrabble a: A"})
	says(t, strings.Join(class.Warnings, "\n"), "--times")
}

func TestCanvasLate(t *testing.T) {
	root, extended := canvasClass().folder(t), timed(map[string]time.Time{"48277": at(50, 0)})
	times := func(clock string) string { return saved(t, "times.csv", "48277,2007-11-14 "+clock) }
	for _, test := range []struct {
		opts Options
		want string
	}{
		{Options{}, "B +late"},
		{Options{Exams: timed(nil), Times: times("09:40")}, "B +late +doubt"},
		{Options{Exams: extended}, "B +doubt"},
		{Options{Exams: extended, Times: times("09:50")}, "B"},
		{Options{Exams: extended, Times: times("09:51")}, "B +late"},
	} {
		same(t, rows(opened(t, root, test.opts))[1], "scrabble 48277: "+test.want)
	}
}

func TestTimesFiles(t *testing.T) {
	root := moodleClass().folder(t)
	for _, times := range []string{
		moodleSheet,
		"Date;Time;ID\n14.11.2007;09:41;70412\n14.11.2007;09:46;70413\n",
		"id,date,time\n70412,2007-11-14 00:00:00,09:41:00\n70413,2007-11-14T00:00:00Z,09:46:00\n",
		"ID;Datum;Uhrzeit\n70412;14. Nov. 2007;09:41\n70413;14. Nov. 2007;09:46\n",
		"id,exam,submitted\n70412,checkers,2007-11-14 11:00\n70412,Scrabble,2007-11-14 09:41\n70413,,2007-11-14 09:46\n",
	} {
		class := opened(t, root, Options{Exams: timed(nil), Times: saved(t, "times.csv", times)})
		same(t, rows(class), []string{"scrabble 70412: A", "scrabble 70413: B +late"})
	}
	for times, want := range map[string]string{
		"id,time\n70412,05/11/2007 09:00\n":            "times.csv:2: \"05/11/2007 09:00\" is ambiguous",
		"id,room\n70412,1\n":                           "no column of times",
		"id,time\n70412,\n":                            "no row has a time",
		"id,exam,time\n70412,chess,2007-11-14 09:00\n": "times.csv:2: there is no exam chess",
	} {
		_, err := Open(t.Context(), root, Options{Exams: exams(), Times: saved(t, "times.csv", times)})
		fails(t, err, want)
	}
}

func TestParseTime(t *testing.T) {
	for _, s := range []string{
		"2007-11-14T09:45:00+08:00", "2007-11-14 09:45", "2007-11-14 01:45:00.000000000 Z", "2007/11/14 9:45:00 +0800",
		"14/11/2007 09:45", "11/14/2007 9:45\u202fAM", "14.11.2007, 09:45:00", "Wednesday, 14 November 2007, 9:45 AM",
		"Nov 14th, 2007 at 9:45 a.m.", "Wed Nov 14 01:45:00 UTC 2007", "14-Nov-2007 09:45 GMT+8", "2007-11-13 8:45 pm -05",
		"2007-11-14-09-45-00", "20071114T014500Z", "1195004700", "2007-11-14 09:45:00 +0800 SGT", "09:45 2007-11-14",
		"Mittwoch, 14. November 2007, 09:45", "mercredi 14 novembre 2007, 09:45", "miércoles, 14 de noviembre de 2007, 09:45",
		"quarta-feira, 14 nov. 2007, 09:45", "2007年 11月 14日(水曜日) 09:45", "2007年11月14日 星期三 09:45",
	} {
		if got, err := ParseTime(s, singapore()); err != nil || !got.Equal(at(45, 0)) {
			t.Errorf("%s: got %v, %v", s, got, err)
		}
	}
	for s, want := range map[string]string{
		"05/11/2007 09:45": "ambiguous", "2007-11-14": "no time of day", "09:45": "one day", "14/11/07 09:45": "four digits",
		"2007-02-30 09:45": "impossible date", "2007-11-14 24:00": "impossible time", "2007-11-14 09:45 CST": `"cst"`,
		"39400.40625": "spreadsheet", "": "no time of day", "2007-11-14 09:45:5": "one day",
		"14 jui 2007 09:45": `"jui"`, "mar. 13 nov. 2007 09:45": `"nov"`, "2007年11月14日 下午 9:45": `"下午"`,
	} {
		_, err := ParseTime(s, singapore())
		fails(t, err, want)
	}
	_, err := ParseTime("2007-11-14 09:45:59", nil)
	fails(t, err, "no time zone")
}

func FuzzParseTime(f *testing.F) {
	f.Add("Wednesday, 14 November 2007, 9:45:59.5 AM +08:00")
	f.Add("14/11/2007 09:45")
	f.Fuzz(func(t *testing.T, s string) {
		first, err := ParseTime(s, singapore())
		if err != nil {
			return
		}
		if again, err := ParseTime(first.Format(time.RFC3339Nano), nil); err != nil || !again.Equal(first) {
			t.Errorf("%q is %v, and then %v, %v", s, first, again, err)
		}
	})
}
