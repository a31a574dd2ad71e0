// Package draft works out an exam's settings from its model and a few sample inputs.
//
// For the input_format it watches the model read each sample, which cuts the sample into
// items: values, and loops over values. It varies the samples to learn what ends each loop,
// and tries the keywords that they lack. The samples are then laid over each other, and
// whatever stands at one place of the model's code becomes one field.
package draft

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"grader/grader/suite"
	"grader/internal/format"
	"grader/internal/program"
	"grader/internal/run/probe"
	"grader/internal/run/reads"
)

// A Draft is an input_format that every sample fits.
type Draft struct {
	Text string
	// Watched is true if all of its shape comes from how the model reads.
	Watched bool
}

// Format drafts the format of a model's input. The model's terms name the parts of that.
func Format(ctx context.Context, model *program.Program, samples []string) (Draft, error) {
	watcher, err := reads.Watch(ctx, model)
	if err != nil {
		return Draft{}, err
	}
	strict, err := probe.New(ctx, model, true)
	if errors.Is(err, probe.ErrCannotWatch) {
		watcher = nil
	} else if err != nil {
		return Draft{}, err
	}
	l := &lab{ctx: ctx, model: model, watcher: watcher, strict: strict, samples: samples}
	var drafts []string
	anyLayout, watched := false, true
	for part := range model.Terms.Input {
		s := l.study(part)
		draft := s.draft(l.texts(part))
		watched = watched && s.steps != nil
		draft, isLoose := strings.CutPrefix(draft, format.AnyLayout+"\n")
		drafts, anyLayout = append(drafts, draft), anyLayout || isLoose
	}
	whole := suite.Bundle(model.Terms.Input, drafts)
	if anyLayout {
		whole = format.AnyLayout + "\n" + whole
	}
	if len(drafts) == 1 && l.mindsLastNewline() {
		whole += format.NoLastNewline + "  {# the model takes a newline there for data}\n"
	}
	return Draft{whole, watched}, l.err
}

// A lab runs the model for one Format, and keeps the first error.
type lab struct {
	ctx     context.Context
	model   *program.Program
	watcher *reads.Watcher
	strict  *probe.Probe
	samples []string
	err     error
}

// mostOutput is the most that the model may print for a value at its bound.
const mostOutput = 64 << 10

func (l *lab) texts(part int) (texts []string) {
	for _, sample := range l.samples {
		contents, _ := suite.Unbundle(l.model.Terms.Input, sample)
		texts = append(texts, contents[part])
	}
	return texts
}

// mindsLastNewline reports whether the model answers otherwise once a sample that has none gets one.
// If other samples have one, it does not count that the model only passes the newline on.
func (l *lab) mindsLastNewline() bool {
	isMixed := slices.ContainsFunc(l.samples, func(sample string) bool { return strings.HasSuffix(sample, "\n") })
	answer := func(input string) string {
		outcome, err := l.model.Do(l.ctx, l.model.Runners.Run, l.model.Job(suite.Case{Input: input}))
		l.err = cmp.Or(l.err, err)
		if isMixed {
			return strings.Join(strings.Fields(outcome.Stdout), "")
		}
		return outcome.Stdout
	}
	return slices.ContainsFunc(l.samples, func(sample string) bool {
		return sample != "" && !strings.HasSuffix(sample, "\n") && answer(sample) != answer(sample+"\n")
	})
}

func (l *lab) study(part int) *study {
	if l.watcher == nil {
		return &study{source: readSource(nil)}
	}
	input := func(sample int, text string) string {
		contents, _ := suite.Unbundle(l.model.Terms.Input, l.samples[sample])
		contents[part] = text
		return suite.Bundle(l.model.Terms.Input, contents)
	}
	return &study{
		source: readSource(l.watcher.Files),
		steps: func(sample int, text string) []reads.Step {
			steps, err := l.watcher.Run(l.ctx, input(sample, text))
			l.err = cmp.Or(l.err, err)
			return tidied(steps, part)
		},
		answers: func(sample int, text string) bool {
			t, err := l.strict.Run(l.ctx, input(sample, text), mostOutput)
			l.err = cmp.Or(l.err, err)
			return l.model.Terms.Answered(t.Outcome) && !t.Abandoned && t.Steps() < mostSteps
		},
	}
}

// mostSteps is the most work that the model may do for a value at its bound.
const mostSteps = 1_000_000

// draft tries the most telling way to cut the texts first, and ends with any lines at all.
func (s *study) draft(texts []string) string {
	isRead := s.steps != nil && slices.ContainsFunc(s.watched(texts[0], 0), func(it *item) bool { return it.site != nil && len(valuesOf([]*item{it})) > 0 })
	if isRead || s.steps != nil && strings.TrimSpace(texts[0]) == "" {
		s.learn(texts, s.watched)
		if draft, ok := fitted(s.write(), texts); ok {
			return draft
		}
	}
	s.steps = nil
	s.learn(texts, byLines(texts))
	if draft, ok := fitted("{# guessed: the whole shape, from the samples alone}\n"+s.write(), texts); ok {
		return draft
	}
	var lines []string
	most, longest := 1, 1
	for _, text := range texts {
		own := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
		lines, most = append(lines, own...), max(most, len(own))
	}
	for _, text := range lines {
		longest = max(longest, len(text))
	}
	return fmt.Sprintf("repeat 1..%d  {# guessed: everything}\n  {line: /%s{0,%d}/}\n", most, classOf(lines, false), longest)
}

// byLines cuts texts that the model was not seen to read, such as its arguments. If they differ
// in their number of lines, or have many, all but a first line of numbers are a list.
func byLines(texts []string) func(string, int) []*item {
	count := strings.Count(strings.TrimSpace(texts[0]), "\n")
	areFixed := count < mostFields && all(texts, func(text string) bool { return strings.Count(strings.TrimSpace(text), "\n") == count })
	hasHeading := all(texts, func(text string) bool {
		first, rest, _ := strings.Cut(strings.TrimSpace(text), "\n")
		return all(strings.Fields(first), isInteger) && slices.Contains(strings.Fields(first), fmt.Sprint(len(anyLine.FindAllString(rest, -1))))
	})
	return func(text string, _ int) []*item {
		whole := &item{kind: line, text: strings.TrimRight(text, " \n")}
		if areFixed && !hasHeading {
			return intoFields(anyLine, line)(whole)
		}
		list := intoList(anyLine, line)(whole)[0]
		if !hasHeading {
			return []*item{list}
		}
		first := list.turns[0][0]
		first.place, list.turns = "first", list.turns[1:]
		return []*item{first, list}
	}
}

// fitted returns a draft that every text fits, if need be in any layout.
func fitted(draft string, texts []string) (string, bool) {
	for _, candidate := range []string{draft, format.AnyLayout + "\n" + draft} {
		if fitsAll(candidate, texts) {
			return candidate, true
		}
	}
	return "", false
}

func fitsAll(draft string, texts []string) bool {
	f, err := format.Parse(draft)
	return err == nil && all(texts, func(text string) bool {
		_, err := f.Read(text)
		return err == nil
	})
}
