package cli

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"grader/grader"
	"grader/grader/config"
	"grader/grader/exam"
	"grader/grader/result"
	"grader/grader/suite"
	"grader/grader/text"
	"grader/internal/judge/facts"
	"grader/internal/mark"
	"grader/internal/words"
)

// mostSentences is how many are listed for one part.
const mostSentences = 12

// printScheme writes the parts as grader.yaml takes them, each with its sentences as comments.
func printScheme(w io.Writer, e *exam.Exam) {
	judge := e.Terms().Judge
	parts := judge.Scheme(e.Exam)
	var survey facts.Survey
	if judge.Survey != nil {
		survey = judge.Survey()
	}
	list := func(prefix string, sentences []string) {
		for _, sentence := range sentences[:min(len(sentences), mostSentences)] {
			fmt.Fprintln(w, prefix+sentence)
		}
		if len(sentences) > mostSentences {
			fmt.Fprintf(w, "%sand %d more\n", prefix, len(sentences)-mostSentences)
		}
	}
	switch {
	case e.Parts != nil:
		fmt.Fprintln(w, "  Your mark scheme:\n    parts:")
	case parts != nil:
		fmt.Fprintln(w, "  The mark scheme. To change it, paste it into the exam's settings:\n    parts:")
	default:
		fmt.Fprintln(w, "  The mark is the average over the cases.")
		list("    Data (shown as …): ", slices.Concat(slices.Collect(maps.Values(survey.Sentences))...))
	}
	named := map[string]int{}
	for i, part := range parts {
		// Two parts can be called alike, and YAML wants their keys to differ.
		named[part.Name]++
		if count := named[part.Name]; count > 1 {
			part.Name += fmt.Sprint(" ", count)
		}
		fmt.Fprintf(w, "      %s: {%s}\n", singleQuoted(part.Name), partSettings(part))
		nameSaysAll := slices.Equal(survey.Sentences[i], []string{parts[i].Name})
		if e.Exam.Compare == config.Partial && !nameSaysAll {
			list("        # ", survey.Sentences[i])
		}
	}
	if parts != nil && e.Exam.Compare == config.Partial {
		list("  In no part: ", survey.Sentences[-1])
	}
	list("  Wording that earns nothing: ", survey.Headings)
}

func partSettings(part config.Part) string {
	settings := "marks: " + part.Marks.String()
	if part.Lines != nil {
		settings += ", lines: " + singleQuoted(part.Lines.String())
	}
	if part.For != "" {
		settings += ", for: " + part.For
	}
	if part.Cases != nil {
		var patterns []string
		for _, pattern := range *part.Cases {
			patterns = append(patterns, singleQuoted(pattern))
		}
		settings += ", cases: [" + strings.Join(patterns, ", ") + "]"
	}
	if part.All {
		settings += ", all: true"
	}
	if part.Bonus {
		settings += ", bonus: true"
	}
	return settings
}

// singleQuoted writes s so that YAML reads it back unchanged. What could upset a terminal needs double quotes.
func singleQuoted(s string) string {
	if text.Line(s) != s {
		return strconv.Quote(s)
	}
	return "'" + strings.ReplaceAll(s, "'", "''") + "'"
}

// fewCases is the share of the cases that should not carry half the marks: a fifth.
const fewCases = 5

// printLazyMarks says what programs get that do no work, and warns if a few cases carry the mark.
func (a *app) printLazyMarks(ctx context.Context, e *exam.Exam, report grader.Audit) error {
	terms := e.Terms()
	marking := mark.Exam{Terms: terms, Cases: e.Cases}
	say := func(what string, score result.Points) {
		fmt.Fprintf(a.stdout, "  A program that %s scores %s of %s\n", what, score, e.MaxScore)
	}
	say("prints nothing", report.EmptyScore)
	say("prints constants", report.ConstantScore)
	for _, idler := range mark.Idlers(terms) {
		score, err := idler.BestScore(ctx, marking)
		if err != nil {
			return err
		}
		say(idler.Does, score)
	}
	if terms.Skeleton != nil {
		skeleton, err := mark.ScoreOf(ctx, marking, func(c suite.Case) string { return terms.Skeleton[c.Name] })
		if err != nil {
			return err
		}
		say("is the untouched skeleton", skeleton.Total)
	}
	dearest, err := mark.Dearest(ctx, marking)
	if err == nil && fewCases*len(dearest) <= len(e.Cases) {
		a.warn(fmt.Sprintf("in %s, half the marks hang on only %s of %d (%s); add more cases like that, or change `parts:` or `weights:`",
			e.Name, text.Count(len(dearest), "case"), len(e.Cases), words.Some(dearest)))
	}
	return err
}
