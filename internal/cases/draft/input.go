package draft

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"grader/grader/config"
	"grader/grader/csource"
	"grader/grader/suite"
	"grader/internal/program"
)

var (
	fileName = regexp.MustCompile(`^(?:\./)?(\w[\w+-]*(?:\.[\w+-]+)*)$`)
	heading  = regexp.MustCompile(`(?m)^==> (.+) <==$`)
)

// Input finds where a model takes a sample from: standard input, a file that it
// names, or its arguments. That is the place where the sample changes what it does.
func Input(ctx context.Context, model *program.Program, sample string) ([]string, error) {
	if headings := heading.FindAllStringSubmatch(sample, -1); len(headings) > 1 {
		var parts []string
		for _, m := range headings {
			parts = append(parts, m[1])
		}
		return parts, nil
	}
	places := []string{config.Stdin}
	for _, literal := range literals(model.Unit.Source) {
		if m := fileName.FindStringSubmatch(literal); m != nil && model.OpensFiles() && len(m[1]) <= 100 {
			places = append(places, m[1])
		}
	}
	// Without its input, a model may well never end.
	bare := program.Job(model.Binary, model.Terms.Limits)
	without, err := model.Runners.Run(ctx, bare)
	if err != nil {
		return nil, err
	}
	if takesArguments(model.Unit.Source) {
		places = slices.Insert(places, 0, argumentsAs(sample)...)
	}
	for _, place := range places {
		settings := *model.Terms.Exam
		settings.Input = []string{place}
		with, err := model.Runners.Run(ctx, program.Terms{Exam: &settings}.CaseJob(model.Binary, suite.Case{Input: sample}))
		if err != nil || with.Succeeded() && (with.Stdout != without.Stdout || !without.Succeeded()) {
			return settings.Input, err
		}
	}
	// The sample may just happen to give what no input does.
	if !model.OpensFiles() && without.Succeeded() {
		return places[:1], nil
	}
	remedy := "for several files, give what `tail -n +1 a.txt b.txt` prints"
	if takesArguments(model.Unit.Source) {
		remedy = "for both arguments and input, put one argument on each line of a file called argv, " +
			"and the input in one called stdin, and give what `tail -n +1 argv stdin` prints"
	}
	return nil, errors.New("the model fails on the sample or ignores it, whether that is on standard input, in a file that it names, or its arguments; " +
		"check that it returns 0; " + remedy)
}

var mainWithArguments = regexp.MustCompile(`\bmain\s*\([^,)]*,[^)]*?(\w+)\s*(?:\[[^\]]*\]\s*)?[,)]`)

// takesArguments reports whether main has an argv, and uses it.
func takesArguments(source string) bool {
	m := mainWithArguments.FindStringSubmatch(source)
	if m == nil {
		return false
	}
	uses := 0
	for _, token := range csource.Tokens(source) {
		if token.Kind == csource.Word && token.Text == m[1] {
			uses++
		}
	}
	return uses > strings.Count(source, "(void)"+m[1])+1
}

// argumentsAs returns the ways in which a sample may hold arguments, the likelier first.
// One line of several words is most often a command line.
func argumentsAs(sample string) []string {
	isOneLine := !strings.Contains(strings.TrimSpace(sample), "\n")
	if isOneLine && len(strings.Fields(sample)) > 1 {
		return []string{config.Args, config.Argv}
	}
	return []string{config.Argv, config.Args}
}
