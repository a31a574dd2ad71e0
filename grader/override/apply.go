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
		what := map[string]string{
			"score": "the set mark", "waive": "the waiver", "confirm": "the confirmation", "all": "the earlier decisions",
			"repair": "the repair", "adjust": "the adjustments", "rubric": "the rubric", "comment": "the comments",
		}
		actions = append(actions, "withdrew "+what[kind])
	}
	if o.Score != nil {
		actions = append(actions, "set the mark to "+o.Score.String())
	}
	for _, status := range o.Waive {
		rule := map[result.Status]string{result.Banned: "the ban", result.Misnamed: "the file name", result.Late: "the deadline"}
		actions = append(actions, "waived "+rule[status])
	}
	if o.AcceptRepair {
		actions = append(actions, "accepted the repair")
	} else if o.Edits != nil {
		actions = append(actions, "marked a mended copy")
	}
	if o.Adjust != nil && *o.Adjust < 0 {
		actions = append(actions, "took off "+(-*o.Adjust).String())
	} else if o.Adjust != nil {
		actions = append(actions, "added "+o.Adjust.String())
	}
	if o.Rubric != nil {
		actions = append(actions, "filled in the rubric")
	}
	if o.Comment != "" {
		actions = append(actions, "commented")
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
		facts += " " + cmp.Or(automatic.WouldBeScore, automatic.Score, earned).String()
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
	if gone("repair") {
		o.AcceptRepair, o.Edits = false, nil
	}
	if gone("adjust") {
		o.Adjust = nil
	}
	if gone("rubric") {
		o.Rubric = nil
	}
	if gone("comment") {
		o.Comment = ""
	}
	o.Confirm = o.Confirm && !gone("confirm")
	return o
}

func (o Override) mends() bool { return o.AcceptRepair || o.Edits != nil }

// settles is true of a decision that answers a reason for review.
func (o Override) settles() bool { return o.Score != nil || len(o.Waive) > 0 || o.Confirm || o.mends() }

// decides is true of one that a report lists. Comments and the rubric have places of their own.
func (o Override) decides() bool { return o.settles() || o.Adjust != nil }

// EditsToMark returns those that count for r but have not been marked, or nil.
func EditsToMark(r *result.Result, overrides []Override) []result.Edit {
	for _, o := range slices.Backward(inForce(overrides, r.Summary)) {
		if o.mends() && o.mended(r) == nil && cmp.Or(o.SourceSHA256, Source(r)) == Source(r) {
			return o.Edits
		} else if o.mends() {
			break
		}
	}
	return nil
}

// mended returns what the decision's edits earn, if r knows that.
func (o Override) mended(r *result.Result) *result.Repair {
	for _, known := range []*result.Repair{r.Repair, r.Mended} {
		if known != nil && (slices.Equal(known.Edits, o.Edits) || o.Edits == nil && known == r.Repair) {
			mended := *known
			mended.Cost, mended.Automatic = *cmp.Or(o.Cost, &known.Cost), false
			return &mended
		}
	}
	return nil
}

// Withdraws reports whether a decision takes back any of the earlier ones.
func Withdraws(o Override, earlier []Override) bool {
	return slices.ContainsFunc(inForce(earlier, result.Summary{Student: o.Student, Exam: o.Exam}), func(left Override) bool {
		return left.without(o.Withdraw).Action() != left.Action()
	})
}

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

// Apply settles r under the decisions that concern it. The last mark, repair and
// rubric win; waivers and adjustments add up.
// A decision written by hand names no source or facts, so it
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
	var made []Override
	for _, o := range overrides {
		if o.Concerns(r.Summary) {
			made = append(made, o)
		}
	}
	left, marked := inForce(made, r.Summary), *r
	r.Decisions, r.Comments = nil, nil
	for i, o := range left {
		void := o.addTo(&ruling, &marked, left[i+1:])
		r.Settle(ruling)
		d := made[i].decision(r, lastReport)
		if d.Void = void; made[i].decides() && !o.decides() {
			d.Void = "withdrawn"
		} else if void == "" {
			d.Score = o.Score
		}
		if o.decides() {
			d.Action = result.Text(o.Action()) // less any part that has been withdrawn
		}
		if made[i].decides() || o.Withdraw != nil {
			r.Decisions = append(r.Decisions, d)
		}
		if o.Comment != "" {
			r.Comments = append(r.Comments, result.Comment{File: o.File, Line: o.Line, Text: result.Text(text.Safe(string(o.Comment))), By: o.By})
		}
		if o.settles() {
			// A later decision on today's facts shows that the examiner has looked.
			ruling.Doubts = changesSince(d, r, ruling.Score != nil)
			ruling.Confirmed = o.Confirm && ruling.Doubts == nil && d.Standing == Standing(r)
		} else if d.Stale && void == "" && ruling.Doubts == nil && (o.Adjust != nil || o.Rubric != nil || o.Comment != "") {
			ruling.Doubts = changesSince(d, r, false)
		}
	}
	for _, name := range *cmp.Or(ruling.Rubric, new([]string)) {
		if r.Rubric != nil && !slices.ContainsFunc(r.Rubric.Items, func(item result.RubricItem) bool { return item.Name == name }) {
			ruling.Doubts = append(ruling.Doubts, result.Text(fmt.Sprintf("The rubric no longer has the item “%s”, which was given; fill it in again.", text.Line(name))))
		}
	}
	r.Settle(ruling)
	return ruling
}

// addTo makes the decision part of a ruling on r, and says why it is void, if it is.
func (o Override) addTo(ruling *result.Ruling, r *result.Result, later []Override) (void string) {
	ruling.Waived = append(ruling.Waived, o.Waive...)
	if o.Rubric != nil {
		ruling.Rubric = o.Rubric
	}
	if o.mends() {
		if ruling.Mended = o.mended(r); ruling.Mended == nil {
			void = "not for this program"
		}
	}
	if o.Score != nil {
		if ruling.Score, ruling.Adjustments = o.Score, nil; *o.Score > r.MaxScore {
			ruling.Score, void = nil, "above the maximum"
		}
	}
	if o.Adjust != nil {
		ruling.Adjustments = append(ruling.Adjustments, result.Step{For: text.Line(string(o.Reason)), Points: *o.Adjust})
	}
	if slices.ContainsFunc(later, func(l Override) bool {
		return l.Score != nil && (o.Score != nil || o.Adjust != nil) || l.mends() && o.mends() || l.Rubric != nil && o.Rubric != nil && !o.decides()
	}) {
		return "replaced"
	}
	return void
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
