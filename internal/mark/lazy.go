package mark

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"grader/grader/config"
	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/grader/suite"
	"grader/internal/program"
)

// ScoreOf marks a program that is not run, but said to print something for each case.
func ScoreOf(ctx context.Context, exam Exam, prints func(suite.Case) string) (Mark, error) {
	runs := make([]program.Run, len(exam.Cases))
	for i, c := range exam.Cases {
		runs[i] = program.Run{Case: c, Outcome: sandbox.Outcome{Stdout: prints(c)}}
	}
	if err := (&program.Program{Terms: exam.Terms}).JudgeAll(ctx, runs); err != nil {
		return Mark{}, err
	}
	return Score(exam.Terms, runs), nil
}

// Dearest returns the fewest cases that a program loses half its marks by getting
// wrong, the dearest first.
func Dearest(ctx context.Context, exam Exam) (names []string, err error) {
	runs := make([]program.Run, len(exam.Cases))
	for i, c := range exam.Cases {
		runs[i] = program.Run{Case: c, Outcome: sandbox.Outcome{Stdout: c.Expected}}
	}
	if err := (&program.Program{Terms: exam.Terms}).JudgeAll(ctx, runs); err != nil {
		return nil, err
	}
	runs = weighing(exam.Terms, runs)
	parts := exam.Judge.Scheme(exam.Exam)
	if parts == nil {
		parts = []config.Part{{Marks: exam.MaxScore}}
	}
	worth, all := map[string]result.Points{}, result.Points(0)
	for i, inPart := range stakes(exam.Terms, parts, runs) {
		if parts[i].Bonus || inPart == nil {
			continue
		}
		all += parts[i].Marks
		sc := scaleForWork(inPart, func(a, b view) bool { return a.weight < b.weight })
		for ofCase := range byCase(inPart) {
			worth[ofCase[0].name] += nearest(parts[i].Marks, sc.worth(ofCase))
		}
	}
	names = slices.SortedFunc(maps.Keys(worth), func(a, b string) int { return cmp.Or(cmp.Compare(worth[b], worth[a]), cmp.Compare(a, b)) })
	var lost result.Points
	for i, name := range names {
		lost += worth[name]
		if 2*lost >= all {
			return names[:i+1], nil
		}
	}
	return names, nil
}
