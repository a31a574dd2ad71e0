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

// Apply settles r under the decisions that concern it. The last mark set wins,
// and waivers add up. A decision written by hand names no source, so it is tied
// to the one that it met first, which earlier, the last report's, remembers.
func Apply(r *result.Result, overrides []Override, earlier func() []result.Decision) {
	var ruling result.Ruling
	r.Decisions = nil
	for _, o := range overrides {
		if !o.Concerns(r.Summary) {
			continue
		}
		d := result.Decision{
			Action: result.Text(o.Action()), Reason: result.Text(text.Safe(string(o.Reason))),
			By: o.By, At: o.At, SourceSHA256: o.SourceSHA256,
		}
		if d.SourceSHA256 == "" {
			d.SourceSHA256 = Source(r)
			for _, old := range earlier() {
				if old.Action == d.Action && old.Reason == d.Reason && old.At == d.At {
					d.SourceSHA256 = old.SourceSHA256
				}
			}
		}
		d.Stale = d.SourceSHA256 != Source(r)
		r.Decisions = append(r.Decisions, d)

		ruling.Score = cmp.Or(o.Score, ruling.Score)
		ruling.Waived = append(ruling.Waived, o.Waive...)
		ruling.Confirmed = !d.Stale && (o.Confirm || ruling.Confirmed)
		// A later decision on today's source shows that the examiner has looked.
		ruling.Doubts = nil
		if d.Stale {
			ruling.Doubts = []result.Text{result.Text(fmt.Sprintf("The source has changed since the examiner %s.", d.Action))}
		}
	}
	r.Settle(ruling)
}
