package call

import (
	"debug/dwarf"
	"slices"
	"strings"

	"grader/grader/csource"
	"grader/grader/suite"
	"grader/internal/c/isolate"
)

// This file holds a student's source against the signature.

// Strays returns the functions that may be this one under a wrong name: the paper does not
// ask for them, nothing but main uses them, and they have as many parameters.
func (s Signature) Strays(source string, asked []string) (strays []isolate.Definition) {
	file := isolate.Read(source)
	for _, name := range isolate.Read(file.WithoutMain()).Unused() {
		d, _ := file.Find(name)
		if !slices.Contains(asked, name) && len(parameterNames(source[d.Start:d.HeaderEnd])) == len(s.parameters) {
			strays = append(strays, d)
		}
	}
	return strays
}

// parameterNames returns the last word of each parameter, outside any square brackets.
func parameterNames(header string) (names []string) {
	_, list, _ := strings.Cut(bracketed.ReplaceAllString(strings.Join(codeOf(header), " "), ""), "(")
	for parameter := range strings.SplitSeq(list, ",") {
		words := strings.FieldsFunc(parameter, func(r rune) bool { return strings.ContainsRune(" *()", r) })
		if len(words) > 0 && words[len(words)-1] != "void" {
			names = append(names, words[len(words)-1])
		}
	}
	return names
}

// Rewrites returns the source with the function's first line as the paper has it: once with
// the student's names for the parameters, and once with the model's.
func (s Signature) Rewrites(source string) (sources []string) {
	d, isThere := isolate.Read(source).Find(s.Name)
	own := source[d.Start:d.HeaderEnd]
	if !isThere {
		return nil
	}
	headers := []string{s.Header}
	if names := parameterNames(own); len(names) == len(s.parameters) {
		headers = slices.Compact([]string{s.headerWith(names), s.Header})
	}
	for _, header := range headers {
		if !slices.Equal(codeOf(header), codeOf(own)) {
			// A prototype is most often a copy of the first line.
			sources = append(sources, strings.ReplaceAll(source, own, header))
		}
	}
	return sources
}

func (s Signature) headerWith(names []string) string {
	var header strings.Builder
	for _, t := range csource.Tokens(s.Header) {
		at := slices.IndexFunc(s.parameters, func(d declared) bool { return d.name == t.Text })
		isTag := strings.HasSuffix(header.String(), "struct ") || strings.HasSuffix(header.String(), "enum ")
		if at >= 0 && !isTag {
			t.Text = names[at]
		}
		header.WriteString(t.Text)
	}
	return header.String()
}

// Stub returns the body of a function that does nothing yet.
func (s Signature) Stub() string {
	returned := strings.TrimSpace(s.Header[:max(strings.Index(s.Header, s.Name+"("), strings.Index(s.Header, s.Name+" ("), 0)])
	switch plain(s.returns).(type) {
	case *dwarf.VoidType:
		return "{\n    /* Write your answer here. */\n}"
	case *dwarf.StructType:
		return "{\n    /* Write your answer here. */\n    " + returned + " result = {0};\n    return result;\n}"
	}
	return "{\n    /* Write your answer here. */\n    return 0;\n}"
}

// Telling picks from solved calls a few that make good samples: each with another
// outcome, and short but not the shortest, which show little.
func Telling(cases []suite.Case) (picked []suite.Case) {
	const most = 2
	order := suite.ShortestFirst(cases)
	for _, i := range order[len(order)/4:] {
		isNew := !slices.ContainsFunc(picked, func(c suite.Case) bool { return firstResult(c) == firstResult(cases[i]) })
		if isNew && len(picked) < most {
			picked = append(picked, cases[i])
		}
	}
	return picked
}

func firstResult(c suite.Case) string {
	outcome := ReadOutcome(c.Expected)
	if outcome.Results == nil || outcome.Printed != "" {
		return outcome.Printed
	}
	return outcome.Results[0].String()
}
