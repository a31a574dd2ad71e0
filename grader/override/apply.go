package override

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"grader/grader/result"
	"grader/grader/text"
)

// Action says in words what the decision does.
func (o Override) Action() string {
	var actions []string
	for _, kind := range o.Withdraw {
		what := map[string]string{"score": "the set mark", "waive": "the waiver", "confirm": "the confirmation", "all": "the earlier decisions"}
		actions = append(actions, "withdrew "+what[kind])
	}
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

// Facts sums up the automatic result: its status, mark, maximum and doubts. A
// decision returns to the queue when they are no longer those it was made on.
func Facts(r *result.Result) result.Quoted {
	automatic := *r
	automatic.Settle(result.Ruling{})
	facts := string(automatic.Status)
	if earned := automatic.Findings.Earned; earned != nil {
		facts += " " + earned.String()
	}
	facts += " of " + r.MaxScore.String()
	doubts := r.Findings.Doubts
	if r.Questions != nil {
		doubts = automatic.ReviewReasons
	}
	if len(doubts) > 0 {
		digest := sha256.Sum256(fmt.Append(nil, slices.Sorted(slices.Values(doubts))))
		facts += fmt.Sprintf(", %s (%.3x)", text.Count(len(doubts), "doubt"), digest)
	}
	return result.Quoted(facts)
}

// without returns what is left of o once a later decision has withdrawn some kinds.
func (o Override) without(kinds []string) Override {
	gone := func(kind string) bool { return slices.Contains(kinds, kind) || slices.Contains(kinds, "all") }
	if gone("score") {
		o.Score = nil
	}
	if gone("waive") {
		o.Waive = nil
	}
	o.Confirm = o.Confirm && !gone("confirm")
	return o
}

func (o Override) decides() bool { return o.Score != nil || len(o.Waive) > 0 || o.Confirm }

// inForce returns the decisions about a result, less what has been withdrawn.
// One that has been withdrawn wholly keeps its place, and decides nothing.
func inForce(overrides []Override, s result.Summary) []Override {
	var left []Override
	for _, o := range overrides {
		if o.Concerns(s) {
			for i := range left {
				left[i] = left[i].without(o.Withdraw)
			}
			left = append(left, o)
		}
	}
	return left
}

// Apply settles r under the decisions that concern it. The last mark set wins,
// and waivers add up. A decision written by hand names no source or facts, so it
// is tied to those that it met first, which the last report remembers.
func Apply(r *result.Result, overrides []Override, lastReport func() []result.Decision) {
	Rule(r, overrides, func(string) []result.Decision { return lastReport() })
}

// Rule is Apply that tells the last report's decisions apart by exam or question,
// and returns the ruling.
func Rule(r *result.Result, overrides []Override, lastReport func(exam string) []result.Decision) (ruling result.Ruling) {
	r.Questions = slices.Clone(r.Questions)
	for i := range r.Questions {
		ruling.Questions = append(ruling.Questions, Rule(&r.Questions[i], overrides, lastReport))
	}
	made := slices.DeleteFunc(slices.Clone(overrides), func(o Override) bool { return !o.Concerns(r.Summary) })
	left := inForce(made, r.Summary)
	r.Decisions = nil
	for i, o := range left {
		tooHigh := o.Score != nil && *o.Score > r.MaxScore
		if o.Score != nil {
			if ruling.Score = o.Score; tooHigh {
				ruling.Score = nil
			}
		}
		ruling.Waived = append(ruling.Waived, o.Waive...)
		r.Settle(ruling)
		d := made[i].decision(r, lastReport)
		switch {
		case made[i].decides() && !o.decides():
			d.Void = "withdrawn"
		case o.Score != nil && slices.ContainsFunc(left[i+1:], func(later Override) bool { return later.Score != nil }):
			d.Void = "replaced"
		case tooHigh:
			d.Void = "above the maximum"
		default:
			d.Score = o.Score
		}
		if r.Decisions = append(r.Decisions, d); o.decides() {
			// A later decision on today's facts shows that the examiner has looked.
			ruling.Doubts = changesSince(d, r, ruling.Score != nil)
			ruling.Confirmed = o.Confirm && ruling.Doubts == nil && d.Standing == Standing(r)
		}
	}
	r.Settle(ruling)
	return ruling
}

// changesSince returns the reasons to look at a decision again.
func changesSince(d result.Decision, r *result.Result, markIsSet bool) []result.Text {
	var change string
	switch now := Facts(r); {
	case d.Stale:
		change = fmt.Sprintf("The source has changed since the examiner %s.", d.Action)
	case d.Facts != now:
		change = fmt.Sprintf("The automatic result was “%s” when the examiner %s, and is now “%s”.", d.Facts, d.Action, now)
	case d.Void != "":
		change = fmt.Sprintf("The examiner %s, which is %s.", d.Action, d.Void)
	default:
		return nil
	}
	if markIsSet { // which hides the doubts, and there may be new ones
		return append([]result.Text{result.Text(change)}, r.Findings.Doubts...)
	}
	return []result.Text{result.Text(change)}
}

func (o Override) decision(r *result.Result, lastReport func(exam string) []result.Decision) result.Decision {
	d := result.Decision{
		Action: result.Text(o.Action()), Reason: result.Text(text.Safe(string(o.Reason))),
		By: o.By, At: o.At, SourceSHA256: o.SourceSHA256, Standing: o.Standing, Facts: o.Facts,
	}
	if d.SourceSHA256 == "" || d.Facts == "" {
		for _, old := range lastReport(r.Exam) {
			if old.Action == d.Action && old.Reason == d.Reason && old.At == d.At {
				d.SourceSHA256, d.Standing, d.Facts = cmp.Or(d.SourceSHA256, old.SourceSHA256), cmp.Or(d.Standing, old.Standing), cmp.Or(d.Facts, old.Facts)
			}
		}
	}
	if d.SourceSHA256 = cmp.Or(d.SourceSHA256, Source(r)); o.Confirm {
		d.Standing = cmp.Or(d.Standing, Standing(r))
	}
	d.Stale, d.Facts = d.SourceSHA256 != Source(r), cmp.Or(d.Facts, Facts(r))
	return d
}
