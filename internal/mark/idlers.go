package mark

import (
	"context"
	"strings"

	"grader/grader/config"
	"grader/grader/result"
	"grader/grader/suite"
	"grader/internal/judge/stream"
	"grader/internal/program"
)

// An Idler is a kind of program that does no work, for the examiner to see what it would get.
type Idler struct {
	// Does follows "A program that".
	Does string
	// ways each say what one such program prints.
	ways []func(suite.Case) string
}

// BestScore is the most that any program of the kind earns.
func (i Idler) BestScore(ctx context.Context, exam Exam) (best result.Points, err error) {
	for _, prints := range i.ways {
		earned, err := ScoreOf(ctx, exam, prints)
		if err != nil {
			return 0, err
		}
		best = max(best, earned.Total)
	}
	return best, nil
}

// Idlers returns the kinds that suit an exam, beyond those that print constants.
func Idlers(exam program.Terms) []Idler {
	if exam.Call != nil { // a function has no input to copy
		return nil
	}
	// refusing has a program fail wherever the model does.
	refusing := func(prints func(suite.Case) string) func(suite.Case) string {
		return func(c suite.Case) string {
			_, status := stream.CutStatus(c.Expected)
			if status != 0 {
				return c.Expected
			}
			return prints(c)
		}
	}
	copier := Idler{Does: "copies its input"}
	for _, output := range append([]string{stream.Stdout}, exam.OutputFiles...) {
		copier.ways = append(copier.ways, refusing(func(c suite.Case) string { return written(exam, output, strings.Join(readable(exam, c), "")) }))
	}
	if exam.ExitStatus == "" {
		return []Idler{copier}
	}
	copier.Does = "refuses bad input and copies the rest"
	return []Idler{
		{"always fails", []func(suite.Case) string{func(suite.Case) string { return stream.WithStatus(Silence(exam), 1) }}},
		{"only refuses bad input", []func(suite.Case) string{refusing(func(suite.Case) string { return Silence(exam) })}},
		copier,
	}
}

// Silence is the output of a program that does nothing.
func Silence(exam program.Terms) string { return written(exam, stream.Stdout, "") }

// written is the output of a program that writes to one place only.
func written(exam program.Terms, output, content string) string {
	if len(exam.OutputFiles) == 0 {
		return content
	}
	var names, contents []string
	for _, name := range append([]string{stream.Stdout}, exam.OutputFiles...) {
		if config.IsPattern(name) {
			continue
		}
		names, contents = append(names, name), append(contents, "")
		if name == output {
			contents[len(contents)-1] = content
		}
	}
	return stream.Join(names, contents)
}
