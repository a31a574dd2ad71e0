package lms

import (
	"fmt"
	"slices"
	"time"

	"grader/internal/lms/stamp"
)

// A reading is one way to take a time of handing in and its deadline.
type reading struct{ at, due time.Time }

// periodsLate is 0 for work that is on time. Readings that agree in it give the same mark.
func (d deadline) periodsLate(r reading) int {
	d.due = r.due
	if !d.missed(r.at) {
		return 0
	}
	if d.exam.Period == 0 {
		return 1
	}
	return int((r.at.Truncate(time.Second).Sub(r.due) + d.exam.Period - 1) / d.exam.Period)
}

// clockDoubts has a sentence if a change of the clocks could make a version more or less late.
func (d deadline) clockDoubts(v *version) []string {
	written := d.stampOf(v)
	if written.IsZero() || d.due.IsZero() {
		return nil
	}
	taken := reading{written.Resolve(d.zone()), d.due}
	if !slices.ContainsFunc(d.readings(written), func(r reading) bool { return d.periodsLate(r) != d.periodsLate(taken) }) {
		return nil
	}
	if d.exam.Zone != nil {
		return []string{fmt.Sprintf("The clocks went back, so the time %s came twice; it was taken as %s, and that decides how late the work is.",
			written.Format(time.DateTime), d.show(taken.at))}
	}
	return []string{fmt.Sprintf("Times without a zone were read at %s, but if the clocks changed near the deadline, that decides how late the work is; set `zone:` in grader.yaml.",
		d.exam.Deadline.Format("UTC-07:00"))}
}

// readings returns all that a stamp and the student's deadline may mean. An offset
// alone does not say where the class is, so every place that has it is tried.
func (d deadline) readings(written stamp.Stamp) (all []reading) {
	if d.exam.Zone != nil {
		for _, at := range written.Moments(d.exam.Zone) {
			all = append(all, reading{at, d.due})
		}
		return all
	}
	all = append(all, reading{written.Resolve(d.due.Location()), d.due})
	for _, zone := range stamp.ZonesLike(d.exam.Deadline) {
		due := d.due
		if d.extended && stamp.SameOffset(due, d.exam.Deadline) { // it may have had none of its own
			due = stamp.OnTheWall(due).Resolve(zone)
		}
		all = append(all, reading{written.Resolve(zone), due})
	}
	return all
}
