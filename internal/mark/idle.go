package mark

import (
	"slices"
	"strings"

	"grader/grader/config"
	"grader/grader/result"
	"grader/grader/suite"
	"grader/internal/judge"
	"grader/internal/judge/stream"
	"grader/internal/program"
)

// capLaziness holds down a program that does no work, even where some part pays for that.
// One that refuses bad input keeps what the scheme gives for refusing alone.
func (m *Mark) capLaziness(exam program.Terms, runs []program.Run) {
	limit := func(why string, most result.Points) {
		if m.Total > most {
			m.add(why, most-m.Total)
		}
	}
	isPartial := runs[0].Judged.Shares != nil
	switch {
	case isPartial && printsSkeleton(exam, runs):
		limit("The output is that of the skeleton that was handed out", 0)
	case exam.ConstantOutputCap == nil:
	case program.IgnoresInput(runs):
		limit("The output is the same whatever the input", exam.ConstantOutputCap.Of(exam.MaxScore))
	case onlyRefuses(runs):
		limit("The output is the same for every valid input", max(exam.ConstantOutputCap.Of(exam.MaxScore), m.forRefusing))
	case isPartial && copiesInput(exam, runs):
		limit("The output is only a copy of the input", max(exam.ConstantOutputCap.Of(exam.MaxScore), m.forRefusing))
	}
}

func printsSkeleton(exam program.Terms, runs []program.Run) bool {
	return exam.Skeleton != nil && program.AnyWrong(runs) && !slices.ContainsFunc(runs, func(r program.Run) bool { return !r.Printed(exam.Skeleton[r.Name]) })
}

// valid leaves out the cases on which the model fails.
func valid(runs []program.Run) []program.Run {
	return slices.DeleteFunc(slices.Clone(runs), func(r program.Run) bool {
		_, status := stream.CutStatus(r.Expected)
		return status != 0
	})
}

// onlyRefuses reports whether a program's answers vary only where the model fails.
func onlyRefuses(runs []program.Run) bool {
	return program.IgnoresInput(valid(runs)) && !program.IgnoresInput(runs)
}

// copiesInput reports whether a program only copies, where the paper asks for more.
func copiesInput(exam program.Terms, runs []program.Run) bool {
	runs = valid(runs)
	return program.AnyWrong(runs) && areCopies(exam, runs, func(r program.Run) string { return r.Outcome.Stdout }) &&
		!areCopies(exam, runs, func(r program.Run) string { return r.Expected })
}

// areCopies reports whether some of the outputs always copy the input, and the others never vary.
func areCopies(exam program.Terms, runs []program.Run, outputOf func(program.Run) string) bool {
	names, first := stream.Outputs(outputOf(runs[0]))
	copies, varies := slices.Repeat([]bool{true}, len(names)), make([]bool, len(names))
	for _, r := range runs {
		_, contents := stream.Outputs(outputOf(r))
		if len(contents) != len(names) {
			return false
		}
		inputs := readable(exam, r.Case)
		for i, content := range contents {
			copies[i] = copies[i] && isCopy(content, inputs)
			varies[i] = varies[i] || content != first[i]
		}
	}
	for i := range names {
		if varies[i] && !copies[i] {
			return false
		}
	}
	return slices.Contains(copies, true)
}

// isCopy reports whether an output is made of whole inputs, one after another.
func isCopy(output string, inputs []string) bool {
	if judge.LookAlike(output, strings.Join(inputs, "")) {
		return true
	}
	for rest := output; rest != ""; {
		at := slices.IndexFunc(inputs, func(input string) bool { return input != "" && strings.HasPrefix(rest, input) })
		if at < 0 {
			return false
		}
		rest = rest[len(inputs[at]):]
	}
	return output != "" || slices.Contains(inputs, "")
}

// readable returns the parts of a case that a program reads. Arguments count only if there is no other.
func readable(exam program.Terms, c suite.Case) (inputs []string) {
	contents, _ := suite.Unbundle(exam.Input, c.Input)
	for i, content := range contents {
		if !config.IsArguments(exam.Input[i]) || len(contents) == 1 {
			inputs = append(inputs, content)
		}
	}
	return inputs
}
