package override

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"grader/grader/result"
	"grader/grader/text"
)

// A decision records what it was made on, and returns to the queue when that changes.
// These texts are stored, so the same result must give the same ones in every release.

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
	// Settling a wording is no reason to look at other decisions again, unless it moves the mark.
	automatic := *r
	automatic.Questions = slices.Clone(r.Questions)
	for i := range automatic.Questions {
		automatic.Questions[i].Findings.OwnWording = ""
	}
	automatic.Settle(result.Ruling{})
	facts := string(automatic.Status)
	if automatic.Findings.Earned != nil {
		facts += " " + worth(&automatic).String()
	}
	facts += " of " + r.MaxScore.String()
	doubts := r.Findings.Doubts
	if r.Questions != nil {
		doubts = automatic.ReviewReasons
	} else if repair := automatic.Counting(); repair != nil {
		doubts = slices.Concat(doubts, repair.Doubts)
	}
	if len(doubts) > 0 {
		digest := sha256.Sum256(fmt.Append(nil, slices.Sorted(slices.Values(doubts))))
		facts += fmt.Sprintf(", %s (%.3x)", text.Count(len(doubts), "doubt"), digest)
	}
	return result.Quoted(facts)
}

// worth is the mark with what rules have withheld from the program, or from each question.
func worth(r *result.Result) result.Points {
	if r.Questions == nil {
		return *cmp.Or(r.WouldBeScore, r.Score, r.Findings.Earned)
	}
	total := *cmp.Or(r.Score, r.Findings.Earned)
	for _, q := range r.Questions {
		if q.WouldBeScore != nil {
			total += *q.WouldBeScore
		}
	}
	return total
}

// decision returns o as a report lists it. One that was written by hand does not say
// what it was made on, so it is tied to what it met first, which the last report remembers.
func (o Override) decision(r *result.Result, lastReport func(exam string) []result.Decision) result.Decision {
	d := result.Decision{
		Action: result.Text(o.Action()), Reason: result.Text(text.Safe(string(o.Reason))),
		By: o.signature(), At: o.At, SourceSHA256: o.SourceSHA256, Standing: o.Standing, Facts: o.Facts,
	}
	if d.SourceSHA256 == "" || d.Facts == "" {
		for _, old := range lastReport(r.Exam) {
			if old.Action == d.Action && old.Reason == d.Reason && old.At == d.At {
				d.SourceSHA256 = cmp.Or(d.SourceSHA256, old.SourceSHA256)
				d.Standing = cmp.Or(d.Standing, old.Standing)
				d.Facts = cmp.Or(d.Facts, old.Facts)
			}
		}
	}
	d.SourceSHA256 = cmp.Or(d.SourceSHA256, Source(r))
	d.Stale = d.SourceSHA256 != Source(r)
	if d.Facts == "" {
		d.Facts = Facts(r)
	}
	if o.Confirm {
		d.Standing = cmp.Or(d.Standing, Standing(r))
	}
	return d
}

// changesSince returns the reasons to look at a decision again.
func changesSince(d result.Decision, r *result.Result, markIsSet bool) []result.Text {
	var change string
	now := Facts(r)
	switch {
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
