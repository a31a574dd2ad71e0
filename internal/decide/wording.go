package decide

import (
	"fmt"
	"slices"
	"strings"

	"grader/grader/override"
	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/judge/facts"
)

// A ruling on wording is the one decision that reaches beyond its student, and that
// changes what a program earns. Whoever has the wording is evaluated again under it.

// A Wording is a guess of the judge's, as a record stores it.
type Wording struct {
	override.Sentence `yaml:",inline"`
	Example           override.Sentence `yaml:"example"`
	// State is the examiner's word on it when the program was marked.
	State facts.State `yaml:"state,omitempty"`
}

func stored(p facts.Pair) override.Sentence {
	return override.Sentence{They: result.Quoted(p.They), Model: result.Quoted(p.Model)}
}

func pairOf(s override.Sentence) facts.Pair {
	return facts.Pair{They: string(s.They), Model: string(s.Model)}
}

// WordingsOf returns the judge's as they are stored.
func WordingsOf(guesses []facts.Wording) (wordings []Wording) {
	for _, w := range guesses {
		wordings = append(wordings, Wording{Sentence: stored(w.Pair), Example: stored(w.Example), State: w.State})
	}
	return wordings
}

// IsOpen reports whether the examiner has yet to settle it.
func (w Wording) IsOpen() bool { return w.State == facts.Open }

// describeOpen is the reason to review some wordings, or empty if all are settled.
func describeOpen(wordings []Wording) result.Text {
	open := slices.DeleteFunc(slices.Clone(wordings), func(w Wording) bool { return !w.IsOpen() })
	if len(open) == 0 {
		return ""
	}
	brief := func(printed result.Quoted) string {
		if printed == "" {
			return "nothing"
		}
		return "“" + text.Line(text.Clip(strings.TrimSpace(string(printed)), 1, 60)) + "”"
	}
	reason := fmt.Sprintf("Is its wording right? It prints %s where the model prints %s", brief(open[0].Example.They), brief(open[0].Example.Model))
	if len(open) > 1 {
		reason += fmt.Sprintf(", and %d more like that", len(open)-1)
	}
	return result.Text(reason + ".")
}

// SetWordings records those of the program itself, and sends it to review while any is open.
func (r *Record) SetWordings(wordings []Wording) {
	r.Private.Wordings, r.Result.Findings.OwnWording = wordings, ""
	if slices.ContainsFunc(wordings, Wording.IsOpen) {
		r.Result.Findings.OwnWording = someWording
	}
}

// Wordings returns those that the mark of an exam or question rests on: a mended
// copy's or a repair's if one counts and has any, or else the program's own.
func (r Record) Wordings(exam string) []Wording {
	r = r.Clone()
	task, private := r.Result.Task(exam), r.PrivateOf(exam)
	counting := task.Counting()
	isGraders := counting != nil && task.Repair != nil && slices.Equal(counting.Edits, task.Repair.Edits)
	switch {
	case isGraders && private.Repair.Wordings != nil:
		return private.Repair.Wordings
	case counting != nil && !isGraders && private.Copy.Wordings != nil:
		return private.Copy.Wordings
	}
	return private.Wordings
}

// Rulings are the examiner's on wording, oldest first, by exam or question.
type Rulings map[string][]facts.Ruling

// RulingsOf returns those among some decisions that have not been withdrawn or undone.
func RulingsOf(decisions []override.Override) Rulings {
	var standing []override.Override
	for _, o := range override.WithoutUndone(decisions) {
		if slices.Contains(o.Withdraw, "wording") || slices.Contains(o.Withdraw, "all") {
			standing = slices.DeleteFunc(standing, func(earlier override.Override) bool { return earlier.Student == o.Student && earlier.Exam == o.Exam })
		}
		if o.Wording != "" {
			standing = append(standing, o)
		}
	}
	rulings := Rulings{}
	for _, o := range standing {
		ruling := facts.Ruling{State: facts.State(o.Wording)}
		for _, s := range o.Sentences {
			ruling.Pairs = append(ruling.Pairs, pairOf(s))
		}
		rulings[o.Exam] = append(rulings[o.Exam], ruling)
	}
	return rulings
}

// Outdated returns the exam or those of its questions that were marked under other rulings.
func (r Record) Outdated(rulings Rulings) (tasks []*result.Result) {
	for _, task := range r.Result.Tasks() {
		private := new(r.Clone()).PrivateOf(task.Exam)
		for _, wordings := range [][]Wording{private.Wordings, private.Repair.Wordings, private.Copy.Wordings} {
			if areOutdated(wordings, rulings[task.Exam]) {
				tasks = append(tasks, task)
				break
			}
		}
	}
	return tasks
}

// HasWordings reports whether any ruling could bear on the record.
func (p Private) HasWordings() bool {
	return p.Wordings != nil || p.Repair.Wordings != nil || p.Copy.Wordings != nil || slices.ContainsFunc(p.Questions, Private.HasWordings)
}

func areOutdated(wordings []Wording, rulings []facts.Ruling) bool {
	pairs := make([]facts.Pair, len(wordings))
	for i, w := range wordings {
		pairs[i] = pairOf(w.Sentence)
	}
	return !slices.EqualFunc(wordings, facts.States(pairs, rulings), func(w Wording, now facts.State) bool { return w.State == now })
}

// Reevaluate puts what a new evaluation of the same files found in place of the old.
// What is known of the handing in stays. Any mended copy is left to be marked again.
func (r *Record) Reevaluate(exam string, fresh Record) {
	task, private, now := r.Result.Task(exam), r.PrivateOf(exam), fresh.Result
	task.Arithmetic, task.Findings.Earned, task.Findings.OwnWording = now.Arithmetic, now.Findings.Earned, now.Findings.OwnWording
	task.Parts = now.Parts
	task.Findings.BanCost = now.Findings.BanCost
	task.Cases, task.Behaviour, task.Diagnosis = now.Cases, now.Behaviour, now.Diagnosis
	task.SmallestFailingInput, task.SmallestFailure = now.SmallestFailingInput, now.SmallestFailure
	task.UndefinedBehaviour, task.EndlessLoop = now.UndefinedBehaviour, now.EndlessLoop
	task.Leaks, task.LeakInput, task.MemoryErrors, task.MemoryErrorInput = now.Leaks, now.LeakInput, now.MemoryErrors, now.MemoryErrorInput
	task.Repair, task.Mended = now.Repair, nil
	private.Wordings, private.Repair, private.Copy = fresh.Private.Wordings, fresh.Private.Repair, ChangeNotes{}
}
