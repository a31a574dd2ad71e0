package cc

import (
	"regexp"
	"slices"
	"strings"

	"grader/grader/csource"
)

var (
	lineSplice    = regexp.MustCompile(`\\[ \t]*\n`)
	plainIncludes = regexp.MustCompile(`include[ \t]*<(stdio|stdlib|string|strings|ctype|math|stdbool|stddef|stdint|limits|float|assert|errno|time)\.h>`)
)

// couldApply spares most programs a second compilation. It accuses nobody, and
// is false only if no spelling of anything banned can be in the code: not
// spliced, not pasted together, and not from an unusual header.
func (b Bans) couldApply(build Build, hasLineDirective bool) bool {
	if len(b.Rules)+len(b.Functions)+len(b.Headers)+len(b.Required) == 0 && b.Allowed == nil {
		return false
	}
	needsCompiler := b.has(Globals) || b.has(Recursion) || b.has(Loops) || b.has(Arrays) || len(b.Headers)+len(b.Required) > 0 || b.Allowed != nil
	lacksFunction := slices.ContainsFunc(b.Within, func(name string) bool { return !csource.Defines(build.Unit.Source, name) })
	if hasLineDirective || needsCompiler || lacksFunction || len(build.Unit.Own) > 0 {
		return true
	}
	watched := slices.Concat(b.Functions, []string{"include", "include_next", "import"})
	if b.has(Structs) {
		watched = slices.Concat(watched, nearStructs(), []string{"struct", "div", "ldiv", "lldiv"})
	}
	if b.has(Allocation) {
		watched = slices.Concat(watched, allocators(), nearAllocators(), []string{"alloca", "strdupa", "strndupa"})
	}
	if b.has(Goto) {
		watched = append(watched, "goto")
	}
	source := plainIncludes.ReplaceAllString(lineSplice.ReplaceAllString(build.Unit.Source, ""), " ")
	words := strings.FieldsFunc(codeOnly(source), func(r rune) bool {
		return r != '_' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
	})
	isWatched := func(word string) bool { return slices.Contains(watched, plainName(word)) }
	return slices.ContainsFunc(words, isWatched) || slices.ContainsFunc(build.Imports, isWatched) ||
		strings.Contains(source, "##") || strings.Contains(source, "%:") || strings.Contains(source, "??") ||
		b.has(Allocation) && allocatingFormat.MatchString(source)
}

// codeOnly drops comments, strings and the start of #if 0, up to the next
// directive. It drops nothing if some dialect of C would find them elsewhere:
// around a raw string, a digit separator, or a comment after a slash.
func codeOnly(source string) string {
	var code strings.Builder
	var last csource.Token
	directive := "" // the tokens of the last one
	for _, token := range csource.Tokens(source) {
		if token.Kind == csource.Literal && (last.Kind == csource.Word || last.Kind == csource.Number) || strings.HasPrefix(token.Text, "//*") {
			return source
		}
		if token.Directive && !last.Directive {
			directive = ""
		}
		if last = token; token.Directive && token.Kind != csource.Space && token.Kind != csource.Comment {
			directive += token.Text + " "
		}
		if token.Kind == csource.Word && directive != "# if 0 " {
			code.WriteString(token.Text + " ")
		}
	}
	return code.String()
}

// withoutLineDirectives blanks #line and its short form, with which code could
// pass for a header's. It also returns the line of the first, or 0.
func withoutLineDirectives(source string) (string, int) {
	var out strings.Builder
	first, blanking := 0, false
	position := 0 // of the token within its directive
	for _, token := range csource.Tokens(source) {
		if !token.Directive {
			position, blanking = 0, false
		} else if token.Kind != csource.Space && token.Kind != csource.Comment {
			if position++; position == 2 && (token.Kind == csource.Number || token.Text == "line") {
				blanking = true
				if first == 0 {
					first = token.Line
				}
			}
		}
		if blanking {
			out.WriteString(strings.Repeat("\\\n", strings.Count(token.Text, "\n")))
		} else {
			out.WriteString(token.Text)
		}
	}
	return out.String(), first
}
