package judge

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"grader/grader/config"
	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/call"
	"grader/internal/judge/facts"
	"grader/reference"
)

// A callJudge compares the results of a call value by value. Nothing is guessed, since the
// driver prints them. What the function itself prints goes to the judge of text.
type callJudge struct {
	exam     *config.Exam
	function *call.Function
	near     call.Near
	// asked are the results that the model works out. It leaves the others as they were.
	asked []askedResult
	// cases names those that count.
	cases []string
	// skeleton holds the skeleton's outcomes, by case.
	skeleton map[string]call.Outcome
	// text is nil if the model prints nothing.
	text *Judge
}

type askedResult struct {
	name string
	// answers are all that the model gives, and constants the commonest of them.
	answers   map[string]bool
	constants []string
}

// The lazy programs of a result, as bits of a stake: one leaves its argument alone, one is
// the skeleton, and each of the others gives a constant.
const (
	lazyUnchanged = 1 << iota
	lazySkeleton
	lazyFirstConstant
	mostConstants = 60
)

// OfCalls returns the Judge of a question that is a function.
func OfCalls(exam *config.Exam, function *call.Function, evidence Evidence) Judge {
	c := &callJudge{exam: exam, function: function, skeleton: map[string]call.Outcome{}}
	if exam.Tolerance.Size > 0 {
		c.near = func(want, got float64) bool {
			return within(exam.Tolerance, fmt.Sprintf("%.15e", want), fmt.Sprintf("%.15e", got))
		}
	}
	printed := Evidence{Source: evidence.Source}
	for i, a := range evidence.Cases {
		printed.Cases = append(printed.Cases, printedOnly(a))
		if evidence.Skeleton != nil {
			c.skeleton[a.Name] = call.ReadOutcome(evidence.Skeleton[i])
			printed.Skeleton = append(printed.Skeleton, c.skeleton[a.Name].Printed)
		}
	}
	c.learn(evidence.Cases)
	if slices.ContainsFunc(printed.Cases, func(a Answer) bool { return a.Expected != "" }) {
		c.text = new(ofText(exam, reference.Paper{}, printed))
	}
	j := Judge{Read: c.read}
	if exam.Compare == config.Partial {
		j.Found, j.Survey = c.found, c.survey
	}
	return j
}

func printedOnly(a Answer) Answer {
	a.Expected, a.Output = call.ReadOutcome(a.Expected).Printed, call.ReadOutcome(a.Output).Printed
	return a
}

func (c *callJudge) learn(cases []Answer) {
	var names []string
	counts := map[string]map[string]int{}
	isWorkedOut := map[string]bool{}
	for _, a := range cases {
		if c.exam.Weight(a.Name) == 0 {
			continue
		}
		c.cases = append(c.cases, a.Name)
		for _, r := range call.ReadOutcome(a.Expected).Results {
			if counts[r.Name] == nil {
				names, counts[r.Name] = append(names, r.Name), map[string]int{}
			}
			counts[r.Name][r.String()]++
			isWorkedOut[r.Name] = isWorkedOut[r.Name] || r.Name == call.Returned || !c.isUnchanged(a.Input, r)
		}
	}
	for _, name := range names {
		if !isWorkedOut[name] {
			continue
		}
		asked, count := askedResult{name: name, answers: map[string]bool{}}, counts[name]
		for _, answer := range slices.SortedFunc(maps.Keys(count), func(a, b string) int { return cmp.Or(count[b]-count[a], cmp.Compare(a, b)) }) {
			asked.answers[answer] = true
			if count[answer] > 1 && len(asked.constants) < mostConstants {
				asked.constants = append(asked.constants, answer)
			}
		}
		c.asked = append(c.asked, asked)
	}
}

func (c *callJudge) isUnchanged(input string, r call.Result) bool {
	before, wasGiven := c.function.Before(input, r.Name)
	return wasGiven && c.function.Same(r.Name, r.Value, before, nil)
}

// weighsResults is false of a function that only prints.
func (c *callJudge) weighsResults() bool { return c.asked != nil || c.text == nil }

func (c *callJudge) found() []config.Part {
	results := config.Part{Name: "the results", Marks: c.exam.MaxScore}
	switch {
	case c.text == nil:
		return []config.Part{results}
	case c.asked == nil:
		return c.text.Found()
	}
	const half = 50
	return withPart(c.exam, c.text.Found(), results, half)
}

func (c *callJudge) survey() facts.Survey {
	survey := facts.Survey{Sentences: map[int][]string{}}
	if c.text != nil {
		survey = c.text.Survey()
	}
	for _, asked := range c.asked {
		for _, name := range c.cases {
			survey.Add(c.partOf(name, asked.name), asked.name+" = …")
		}
	}
	return survey
}

func (c *callJudge) partOf(caseName, resultName string) int {
	switch {
	case c.exam.Parts != nil:
		return PartOf(c.exam.Parts, caseName, resultName+" = ")
	case c.text == nil:
		return 0
	}
	return len(c.text.Found())
}

func (c *callJudge) read(p Program) (Reading, []facts.Wording) {
	weighPrinted, wordings := Reading(weighUnaskedPrinting), []facts.Wording(nil)
	if c.text != nil {
		p.Answers = slices.Clone(p.Answers)
		for i, a := range p.Answers {
			p.Answers[i] = printedOnly(a)
		}
		weighPrinted, wordings = c.text.Read(p)
	}
	return func(ctx context.Context, a Answer) (Outcome, error) {
		printed, err := weighPrinted(ctx, printedOnly(a))
		return c.weigh(a, printed), err
	}, wordings
}

// weighUnaskedPrinting takes what a function prints, where the model's prints nothing, for a slip of format.
func weighUnaskedPrinting(_ context.Context, a Answer) (Outcome, error) {
	outcome, isPlain := onPaper(a)
	if isPlain {
		return outcome, nil
	}
	shown := text.Line(text.Clip(strings.TrimSpace(a.Output), 1, 60))
	return Right(result.Misformat, fmt.Sprintf("The results are right, but it prints “%s”, and should print nothing.", shown)), nil
}

// weigh adds the results of a call to the outcome of what it printed.
func (c *callJudge) weigh(a Answer, printed Outcome) Outcome {
	want, got := call.ReadOutcome(a.Expected), call.ReadOutcome(a.Output)
	outcome := printed
	if c.weighsResults() {
		outcome.Shares = append(slices.Clip(outcome.Shares), c.shares(a, want, got)...)
	}
	made := call.Brief(a.Input)
	wrong := slices.IndexFunc(want.Results, func(r call.Result) bool { return !c.function.Same(r.Name, r.Value, got.Result(r.Name), c.near) })
	// Where memory errors have their own price, one accident is not paid for twice.
	overran := got.WrotePast != "" && c.exam.Deductions.MemoryError.Points == 0
	switch {
	case !got.CameBack:
		outcome = outcome.Forfeit("no return", made+" ended the program instead of returning.")
	case wrong >= 0:
		r := want.Results[wrong]
		outcome = c.withWrongResult(outcome, r.Name, want, got)
		outcome.Reason = fmt.Sprintf("%s %s.", made, c.function.Describe(r.Name, r.Value, got.Result(r.Name)))
	case overran:
		outcome = halved(outcome, "overrun")
		outcome.Reason = fmt.Sprintf("%s wrote past the end of %s.", made, got.WrotePast)
	case outcome.Reason != "":
		outcome.Reason = made + ": " + outcome.Reason
	}
	if c.exam.Compare != config.Partial {
		outcome.Shares = nil
	}
	if outcome.Verdict == result.Wrong {
		outcome.Earned, outcome.Possible = credit(outcome.Shares), facts.Whole
	}
	return outcome
}

func (c *callJudge) withWrongResult(outcome Outcome, name string, want, got call.Outcome) Outcome {
	at := slices.IndexFunc(c.asked, func(asked askedResult) bool { return asked.name == name })
	if at < 0 {
		return halved(outcome, name)
	}
	outcome.Verdict, outcome.Kind = result.Wrong, name
	outcome.MayBeRight = c.function.MayBeRight(name, want, got, c.asked[at].answers)
	return outcome
}
