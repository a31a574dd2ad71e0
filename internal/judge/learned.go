package judge

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"

	"grader/grader/config"
	"grader/grader/csource"
	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/judge/facts"
)

// learned tells wording from data by what the expected outputs show. Under
// `compare: partial` a wrong case keeps some credit, and otherwise none.
func learned(exam *config.Exam, evidence Evidence) Judge {
	// A class of right programs never needs it.
	model := sync.OnceValue(func() *facts.Model {
		lesson := facts.Exam{Cases: evidence.Cases}
		lesson.Strings, lesson.Prompts = stringsIn(evidence.Source)
		for _, part := range exam.Parts {
			lesson.Parts = append(lesson.Parts, facts.Part{Name: part.Name, Marks: int64(part.Marks), Lines: part.Lines})
		}
		if exam.Tolerance.Size > 0 {
			lesson.Near = func(want, got string) bool { return within(exam.Tolerance, want, got) }
		}
		return facts.Learn(lesson)
	})
	partial := exam.Compare == config.Partial
	return Judge{Model: model, Read: func(answers []Answer) Reading {
		allPlain := !slices.ContainsFunc(answers, func(a Answer) bool {
			_, ok := plainlyRight(exam.Tolerance, a)
			return !ok
		})
		reading := sync.OnceValue(func() *facts.Reading { return model().Read(answers) })
		return func(_ context.Context, a Answer) (Outcome, error) {
			outcome, plain := plainlyRight(exam.Tolerance, a)
			if plain && (allPlain || !partial) {
				if partial {
					outcome.Shares = model().FullShares(a)
				}
				return outcome, nil
			}
			v := reading().Weigh(a)
			switch earned := credit(model().Parts(), v.Shares); {
			case plain && !v.Right:
				v.Shares = model().FullShares(a)
			case plain:
			case v.Right:
				outcome = misformatted(a)
			default:
				outcome = Wrong(cmp.Or(outOfOrder(a), v.Reason))
				if outcome.Boards, outcome.Partly = v.Boards, !partial && 2*earned >= facts.Whole; partial {
					outcome.Earned, outcome.Possible = min(earned, facts.Whole-1), facts.Whole
				}
				if v.Unfamiliar {
					outcome.Kind = "unfamiliar"
				}
			}
			if outcome.Doubt = reading().Doubt; partial {
				outcome.Shares = v.Shares
			}
			return outcome, nil
		}
	}}
}

var negativeZero = regexp.MustCompile(`(^|[^\d-])-(0\.0+)\b`)

// plainlyRight passes what is the expected output but for its encoding, the sign
// of a zero, or numbers within the tolerance.
func plainlyRight(tolerance config.Tolerance, a Answer) (Outcome, bool) {
	if outcome, ok := onPaper(a); ok || len(a.Output) > 2*len(a.Expected)+1000 {
		return outcome, ok
	}
	plain := func(s string) string {
		if s = text.AsUTF8(s); strings.Contains(s, "-0.0") {
			s = negativeZero.ReplaceAllString(s, "$1$2")
		}
		return s
	}
	a.Expected, a.Output = plain(a.Expected), plain(a.Output)
	if outcome, ok := onPaper(a); ok || tolerance.Size == 0 {
		return outcome, ok
	}
	return Right(result.Pass, ""), near(tolerance, a.Expected, a.Output)
}

// credit is a case's shares as one, out of facts.Whole.
func credit(parts []facts.Part, shares []facts.Share) int {
	var earned, marks int64
	for _, share := range shares {
		earned, marks = earned+parts[share.Part].Marks*int64(share.Earned), marks+parts[share.Part].Marks
	}
	return int(earned / max(marks, 1))
}

// stringsIn returns what a source's string literals hold, or nil for no source,
// and those among them that it prints just before it reads.
func stringsIn(source string) (all, prompts []string) {
	if source == "" {
		return nil, nil
	}
	all = []string{}
	printed, printing, compared := "", false, false
	for _, token := range csource.Tokens(source) {
		wasCompared := compared
		if token.Kind != csource.Space {
			compared = token.Text == "==" || token.Text == "!=" || token.Text == "case"
		}
		switch {
		case (token.Text == "' '" || token.Text == `'\t'`) && !wasCompared:
			all = append(all, " ")
		case token.Kind == csource.Literal && token.Text[0] == '"':
			if all = append(all, strings.Trim(token.Text, `"`)); printing {
				printed, printing = all[len(all)-1], false
			}
		case token.Text == "printf" || token.Text == "fputs":
			printing = true
		case token.Text == "}" || token.Text == "{" || token.Text == "puts" || token.Text == "putchar":
			printed = ""
		case printed != "" && slices.Contains([]string{"scanf", "fscanf", "fgets", "getchar", "gets", "getline"}, token.Text):
			prompts, printed = append(prompts, printed), ""
		}
	}
	return all, prompts
}
