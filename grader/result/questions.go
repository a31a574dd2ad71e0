package result

import (
	"fmt"
	"slices"
)

// Tasks returns what was marked for a result: its questions, or else itself.
func (r *Result) Tasks() []*Result {
	if r.Questions == nil {
		return []*Result{r}
	}
	tasks := make([]*Result, len(r.Questions))
	for i := range tasks {
		tasks[i] = &r.Questions[i]
	}
	return tasks
}

// Task returns the result or its question by the name of the exam, or nil.
func (r *Result) Task(exam string) *Result {
	for _, task := range append(r.Tasks(), r) {
		if task.Exam == exam {
			return task
		}
	}
	return nil
}

// addUp settles each question, and makes their sum the result's findings. What is
// waived or confirmed for the exam is so for every question.
func (r *Result) addUp(ruling Ruling) {
	r.Questions, r.Arithmetic = slices.Clone(r.Questions), nil
	var total Points
	attempted, failed := false, false
	for i := range r.Questions {
		q, own := &r.Questions[i], Ruling{}
		if i < len(ruling.Questions) {
			own = ruling.Questions[i]
		}
		own.Waived = slices.Concat(own.Waived, ruling.Waived)
		if ruling.Confirmed || ruling.Score != nil {
			own.Confirmed, own.Doubts = true, nil
		}
		q.Settle(own)
		attempted, failed = attempted || q.Status != Absent, failed || q.Status == Error
	}
	for _, q := range r.Tasks() {
		if q.Status == Absent && attempted {
			// Leaving out a question is a plain zero, and no reason for review.
			q.Score = new(Points)
			q.ReviewReasons = slices.DeleteFunc(q.ReviewReasons, func(reason Text) bool { return reason == q.Findings.Absent })
			q.Review = len(q.ReviewReasons) > 0
		}
		if q.Score != nil {
			total += *q.Score
			outOf := "out of"
			if q.IsBonus {
				outOf = "a bonus of up to"
			}
			r.Arithmetic = append(r.Arithmetic, Step{For: fmt.Sprintf("%s (%s %s)", q.Name, outOf, q.MaxScore), Points: *q.Score})
		}
	}
	r.Findings.Earned = &total
	if !attempted || failed {
		r.Findings.Earned, r.Arithmetic = nil, nil
	}
}

// speakForQuestions gives a total the status that all its answers share, if that
// is one of the exam's as a whole, and their reasons for review.
func (r *Result) speakForQuestions() {
	counts := map[Status]int{}
	var reasons []Text
	for _, q := range r.Tasks() {
		for _, reason := range q.ReviewReasons {
			reasons = append(reasons, Text(q.Name)+": "+reason)
		}
		counts[q.Status]++
	}
	r.Status, r.ReviewReasons = Graded, slices.Clone(r.Findings.Doubts)
	switch {
	case counts[Absent] == len(r.Questions):
		r.Status, reasons = Absent, []Text{r.Findings.Absent}
	case counts[Error] > 0:
		r.Status = Error
	case counts[Late]+counts[Absent] == len(r.Questions):
		r.Status, reasons = Late, []Text{r.Findings.Late}
	}
	r.ReviewReasons = append(reasons, r.ReviewReasons...)
}
