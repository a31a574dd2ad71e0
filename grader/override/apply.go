package override

import (
	"cmp"
	"fmt"
	"strings"

	"grader/grader/result"
	"grader/grader/text"
)

// Action says in words what the decision does.
func (o Override) Action() string {
	var actions []string
	if o.Score != nil {
		actions = append(actions, "set the mark to "+o.Score.String())
	}
	for _, status := range o.Waive {
		rule := map[result.Status]string{result.Banned: "the ban", result.Misnamed: "the file name", result.Late: "the deadline"}
		actions = append(actions, "waived "+rule[status])
	}
	if o.Confirm {
		actions = append(actions, "confirmed the result")
	}
	return strings.Join(actions, " and ")
}

// Concerns reports whether the decision is about this student and exam.
func (o Override) Concerns(s result.Summary) bool { return o.Student == s.Student && o.Exam == s.Exam }

// Source returns what a decision on r records as its SourceSHA256.
func Source(r *result.Result) result.Quoted { return cmp.Or(r.MarkedWith.SourceSHA256, NoSource) }

// Standing is the kind of result that r now has. A confirmation lapses when that
// changes, so that it never hides a zero which the examiner has not seen.
func Standing(r *result.Result) result.Quoted {
	if r.Status == result.Graded && *r.Score == 0 {
		return "zero"
	}
	return result.Quoted(r.Status)
}

// Apply settles r under the decisions that concern it. The last mark set wins,
// and waivers add up. A decision written by hand names no source or standing, so
// it is tied to those that it met first, which the last report remembers.
func Apply(r *result.Result, overrides []Override, lastReport func() []result.Decision) {
	var ruling result.Ruling
	r.Decisions = nil
	for _, o := range overrides {
		if !o.Concerns(r.Summary) {
			continue
		}
		ruling.Score = cmp.Or(o.Score, ruling.Score)
		ruling.Waived = append(ruling.Waived, o.Waive...)
		r.Settle(ruling)
		d := o.decision(r, lastReport)
		r.Decisions = append(r.Decisions, d)

		ruling.Confirmed = !d.Stale && d.Standing == Standing(r)
		// A later decision on today's source shows that the examiner has looked.
		ruling.Doubts = nil
		if d.Stale {
			ruling.Doubts = []result.Text{result.Text(fmt.Sprintf("The source has changed since the examiner %s.", d.Action))}
		}
	}
	r.Settle(ruling)
}

func (o Override) decision(r *result.Result, lastReport func() []result.Decision) result.Decision {
	d := result.Decision{
		Action: result.Text(o.Action()), Reason: result.Text(text.Safe(string(o.Reason))),
		By: o.By, At: o.At, SourceSHA256: o.SourceSHA256, Standing: o.Standing,
	}
	if d.SourceSHA256 == "" {
		for _, old := range lastReport() {
			if old.Action == d.Action && old.Reason == d.Reason && old.At == d.At {
				d.SourceSHA256, d.Standing = old.SourceSHA256, old.Standing
			}
		}
	}
	if d.SourceSHA256 = cmp.Or(d.SourceSHA256, Source(r)); o.Confirm {
		d.Standing = cmp.Or(d.Standing, Standing(r))
	}
	d.Stale = d.SourceSHA256 != Source(r)
	return d
}
