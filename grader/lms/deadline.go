package lms

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"grader/internal/lms/roster"
	"grader/internal/lms/stamp"
	"grader/internal/words"
)

// A record is a time of handing in, from the times file or an LMS's history.
type record struct {
	stamp stamp.Stamp
	// exam is empty if the record is for any.
	exam string
}

// A schedule is when each student's work for one exam is due.
type schedule struct {
	exam       Exam
	extensions map[*student]time.Time
	// timed is true if there is a time for anyone at all.
	timed bool
}

// A deadline is one student's part of a schedule.
type deadline struct {
	*schedule
	student  *student
	due      time.Time
	extended bool
}

// A timing is when a version came, and what follows from that.
type timing struct {
	time   time.Time
	late   string
	lateBy time.Duration
	doubts []string
}

// deadlines matches the exam's extensions to students, and warns of what cannot
// be checked if the exam is wanted.
func (in *intake) deadlines(exam Exam, wanted bool) *schedule {
	plan := &schedule{exam: exam, extensions: map[*student]time.Time{}}
	keys := slices.Sorted(maps.Keys(exam.Extensions))
	var holders [][]string
	for _, key := range keys {
		holders = append(holders, []string{key})
	}
	for _, s := range in.students {
		plan.timed = plan.timed || len(s.recorded(exam.Name, time.UTC)) > 0 || s.hasStamps()
	}
	var unknown []string
	for i, s := range roster.MatchEach(holders, in.everyone()) {
		if s < 0 {
			unknown = append(unknown, keys[i])
		} else if until := exam.Extensions[keys[i]]; until.After(plan.extensions[in.students[s]]) {
			plan.extensions[in.students[s]] = until
		}
	}
	if wanted && len(unknown) > 0 && !in.OneStudent {
		in.warn(fmt.Sprintf("extensions: under %s in grader.yaml names %s, who is not in this class; check the id, or give a --roster that links it to the download's",
			exam.whole(), words.Some(unknown)))
	}
	if wanted && !exam.Deadline.IsZero() && !plan.timed {
		consequence := "nobody is counted late"
		if in.Layout == layoutCanvas {
			consequence = "only Canvas's LATE counts"
		}
		in.warn(fmt.Sprintf("%s has a deadline, but there is no record of when work was handed in, so %s; give the times with --times FILE",
			exam.whole(), consequence))
	}
	return plan
}

func (p *schedule) of(s *student) deadline {
	if until, extended := p.extensions[s]; extended {
		return deadline{p, s, until, true}
	}
	return deadline{p, s, p.exam.Deadline, false}
}

// recorded returns the times on record for an exam, earliest first.
func (s *student) recorded(exam string, zone *time.Location) (times []stamp.Stamp) {
	for _, r := range s.records {
		if r.exam == "" || r.exam == exam {
			times = append(times, r.stamp)
		}
	}
	slices.SortFunc(times, func(a, b stamp.Stamp) int { return a.Resolve(zone).Compare(b.Resolve(zone)) })
	return times
}

func (d deadline) zone() *time.Location {
	if d.exam.Zone != nil {
		return d.exam.Zone
	}
	if d.exam.Deadline.IsZero() {
		return d.due.Location()
	}
	return d.exam.Deadline.Location()
}

// missed is false throughout the deadline's own second.
func (d deadline) missed(at time.Time) bool {
	return !d.due.IsZero() && at.Truncate(time.Second).After(d.due.Add(d.exam.Grace))
}

func (d deadline) show(at time.Time) string {
	return at.In(d.zone()).Format("2006-01-02 15:04:05 -07:00")
}

// stampOf returns when a version came, or zero.
func (d deadline) stampOf(v *version) stamp.Stamp {
	records := d.student.recorded(d.exam.Name, d.zone())
	if v.stamp.IsZero() && len(records) > 0 {
		return records[len(records)-1] // the one file that is here is the last that came
	}
	return v.stamp
}

func (d deadline) judge(v *version) (t timing) {
	records := d.student.recorded(d.exam.Name, d.zone())
	written := d.stampOf(v)
	known := !written.IsZero()
	if known {
		t.time = written.Resolve(d.zone())
	}
	switch {
	case known && d.missed(t.time):
		limit := "deadline"
		if d.extended {
			limit = "extended deadline"
		}
		t.lateBy = t.time.Truncate(time.Second).Sub(d.due)
		t.late = fmt.Sprintf("Handed in at %s, %s after the %s of %s.", d.show(t.time), stamp.Span(t.lateBy), limit, d.show(d.due))
		if len(records) > 0 && !d.missed(records[0].Resolve(d.zone())) {
			t.doubts = []string{fmt.Sprintf("An earlier version was on time, at %s, but is not among these files.", d.show(records[0].Resolve(d.zone())))}
		}
	case v.flaggedLate && !d.extended:
		t.late = "Canvas marked this submission LATE."
		if known && !d.due.IsZero() {
			t.doubts = []string{fmt.Sprintf("Canvas says LATE, but the times file has %s, which is on time.", d.show(t.time))}
		}
	case v.flaggedLate && !known:
		t.doubts = []string{fmt.Sprintf("Canvas says LATE, and there is no time to check against the extension to %s; it is counted as on time.", d.show(d.due))}
	case !known && d.timed && !d.due.IsZero():
		t.doubts = []string{"There is no record of when this was handed in; it is counted as on time."}
	}
	return t
}
