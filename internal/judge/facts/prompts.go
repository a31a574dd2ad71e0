package facts

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"grader/grader/csource"
	"grader/internal/judge/scan"
)

// A prompt cannot be told from a label by its looks: "Total: 5" may be either. But the
// source shows which it is. In
//
//	printf("Total: "); scanf("%d", &n);
//
// the text is printed before the input is read, so it cannot state an answer.

// A source is what a program's text says about its output. It is nil if that is not known.
type source struct {
	// literals are its strings, with their escapes undone.
	literals []string
	// beforeReading are those that it prints, under no condition, just before it reads.
	beforeReading []string
}

func readSource(text string) *source {
	if text == "" {
		return nil
	}
	s := &source{}
	var printed []string
	// The next string is printed if isPrinting, and under a condition if isConditional.
	isPrinting, isConditional, previous := false, false, ""
	for _, t := range csource.Tokens(text) {
		switch {
		case t.Kind == csource.Space || t.Kind == csource.Comment:
			continue
		case t.Kind == csource.Literal && t.Text[0] == '"':
			literal := unquote(t.Text)
			s.literals = append(s.literals, literal)
			if isPrinting && !isConditional && !statesValue(literal) {
				printed = append(printed, literal)
			} else if isPrinting {
				printed = nil
			}
		case slices.Contains([]string{"printf", "puts", "fputs", "fprintf"}, t.Text):
			isPrinting, isConditional = true, previous != ";" && previous != "{" && previous != "}"
		case slices.Contains([]string{"scanf", "fscanf", "fgets", "getchar", "gets", "getline", "getc", "fgetc"}, t.Text):
			s.beforeReading, printed = append(s.beforeReading, printed...), nil
		case t.Text == ";":
			isPrinting = false
		case t.Text == "}":
			printed = nil
		}
		previous = t.Text
	}
	return s
}

func unquote(literal string) string {
	literal = scan.Legible(literal)
	if text, err := strconv.Unquote(literal); err == nil {
		return scan.Legible(text)
	}
	// C has escapes that Go does not.
	return scan.Legible(strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\e`, "\x1b", `\`, "").Replace(strings.Trim(literal, `"`)))
}

var conversion = regexp.MustCompile(`%[-+ #0-9.*]*[hlLqjzt]*[a-zA-Z]`)

func asks(literal string) bool {
	trimmed := strings.TrimRight(literal, " \t\n")
	return strings.TrimRight(trimmed, ":?>=：？") != trimmed
}

// statesValue is true of "Sum: %d\n", and false of "Number %d: ", which only counts.
func statesValue(literal string) bool { return conversion.MatchString(literal) && !asks(literal) }

// A sample is an output, with the input that it answers.
type sample struct{ input, output string }

// prompts are those of one program. The pattern is nil if it has none.
type prompts struct{ pattern *regexp.Regexp }

// mostPrompts keeps the pattern small.
const mostPrompts = 60

// learnPrompts keeps what is printed before reading in nearly every output. Text that
// comes only sometimes, such as "Too high, try again: ", may be an answer. So may any
// that isAnswer picks out, if that is not nil.
func learnPrompts(s *source, samples []sample, isAnswer func(*regexp.Regexp) bool) prompts {
	if s == nil {
		return prompts{}
	}
	var patterns []string
	for _, literal := range s.beforeReading[:min(len(s.beforeReading), mostPrompts)] {
		for line := range strings.Lines(literal) {
			prompt, err := regexp.Compile(promptPattern(line))
			if err != nil || strings.TrimSpace(line) == "" || slices.Contains(patterns, prompt.String()) {
				continue
			}
			count := 0
			for _, one := range samples {
				if prompt.MatchString(scan.Legible(one.output)) {
					count++
				}
			}
			// One that asks for each of n values is missing where n is 0.
			isUsual := count == len(samples) || asks(line) && 5*count >= 4*len(samples)
			if isUsual && count > 0 && (isAnswer == nil || !isAnswer(prompt)) {
				patterns = append(patterns, prompt.String())
			}
		}
	}
	if patterns == nil {
		return prompts{}
	}
	slices.SortStableFunc(patterns, func(a, b string) int { return len(b) - len(a) })
	return prompts{regexp.MustCompile(strings.Join(patterns, "|"))}
}

// promptPattern matches a line of a literal, with anything short for each conversion.
func promptPattern(line string) string {
	var pieces []string
	for _, piece := range conversion.Split(strings.TrimSpace(line), -1) {
		pieces = append(pieces, regexp.QuoteMeta(strings.ReplaceAll(piece, "%%", "%")))
	}
	pattern := strings.Join(pieces, ` *\S{1,20}?`)
	if !strings.ContainsFunc(line, isLetter) {
		pattern = `(?m:^)(?:` + pattern + ` *)+` // a lone "> " could be an operator anywhere else
	}
	if strings.HasSuffix(line, " ") {
		pattern += " ?"
	}
	return pattern
}

// strip returns an output as a terminal shows it, less the prompts. Its lines keep their numbers.
func (p prompts) strip(output string) string {
	output = scan.Legible(output)
	if p.pattern == nil {
		return output
	}
	return p.pattern.ReplaceAllString(output, "")
}

func (p prompts) stripAll(samples []sample) []sample {
	stripped := make([]sample, len(samples))
	for i, s := range samples {
		stripped[i] = sample{input: s.input, output: p.strip(s.output)}
	}
	return stripped
}
