package decide

import (
	"cmp"
	"slices"

	"grader/grader/override"
	"grader/grader/result"
)

// Tie returns a decision as it is recorded: for one exam or question, as the examiner
// sees that, with the source and the facts that it was made on.
func Tie(o override.Override, task *result.Result) override.Override {
	o.Student, o.Exam = task.Student, task.Exam
	o.SourceSHA256, o.Facts = override.Source(task), override.Facts(task)
	if o.AcceptRepair && task.Repair != nil {
		o.Edits = task.Repair.Edits
	}
	return o
}

// Preview returns the exam or question that a decision names, as it would stand if
// that were recorded after the others.
func (r Record) Preview(decisions []override.Override, o override.Override) *result.Result {
	o = Tie(o, r.ForExaminer().Task(o.Exam))
	return r.Resettled(nil, append(slices.Clip(decisions), o)).ForExaminer().Task(o.Exam)
}

// Offers are the decisions of one key that could raise a mark. Each is nil if it could not.
type Offers struct{ Waiver, Repair *Offer }

// An Offer is a decision, and the mark that follows from it.
type Offer struct {
	Decision override.Override
	Mark     result.Points
	// OnceWaived is the mark if the rules that still hold it back are then waived
	// too. It is nil if that would add nothing.
	OnceWaived *result.Points
}

// Offers previews them for the exam or one of its questions.
func (r Record) Offers(decisions []override.Override, exam string) (offers Offers) {
	task := r.Result.Task(exam)
	// Nothing counts beside a set mark.
	if task.Score == nil || task.HasSetMark() {
		return offers
	}
	if rules := rulesToWaive(task); rules != nil {
		offers.Waiver = r.offer(decisions, override.Override{Exam: exam, Waive: rules})
	}
	if task.Repair != nil && task.Counting() == nil {
		accept := r.offer(decisions, override.Override{Exam: exam, AcceptRepair: true})
		if *cmp.Or(accept.OnceWaived, &accept.Mark) > *cmp.Or(task.WouldBeScore, task.Score) {
			accept.Decision.Confirm = r.leavesOnlyKnownDoubts(decisions, accept.Decision)
			offers.Repair = accept
		}
	}
	return offers
}

// leavesOnlyKnownDoubts reports whether a decision would leave a result in the queue just
// for doubts that the marker has before them already, such as that it kept timing out.
func (r Record) leavesOnlyKnownDoubts(decisions []override.Override, o override.Override) bool {
	before, after := r.ForExaminer().Task(o.Exam), r.Preview(decisions, o)
	isOther := func(reason result.Text) bool {
		return !slices.Contains(before.Findings.Doubts, reason) || !slices.Contains(before.ReviewReasons, reason)
	}
	return after.Review && !slices.ContainsFunc(after.ReviewReasons, isOther)
}

func (r Record) offer(decisions []override.Override, o override.Override) *Offer {
	after := r.Preview(decisions, o)
	offer := &Offer{Decision: o, Mark: *after.Score}
	if rules := withholding(after); rules != nil {
		o.Waive = slices.Concat(o.Waive, rules)
		if waived := r.Preview(decisions, o); *waived.Score > offer.Mark {
			offer.OnceWaived = waived.Score
		}
	}
	return offer
}
