package cc

import (
	"path"
	"regexp"
	"strconv"
	"strings"

	"grader/grader/csource"
)

var (
	lineMarker  = regexp.MustCompile(`^# (\d+) "(.*)"((?: \d)*)\n`)
	includeLine = regexp.MustCompile(`^#(?:include|include_next|import) [<"](.*)[>"]`)
)

// readPreprocessed returns the tokens of the student's lines, and notes what those include.
func (v *unitView) readPreprocessed(preprocessed string) (tokens []expanded) {
	own, fromLibrary, number := false, false, 0
	for line := range strings.Lines(withoutRawStrings(preprocessed)) {
		if strings.HasPrefix(line, "# ") {
			m := lineMarker.FindStringSubmatch(line)
			if m != nil {
				number, _ = strconv.Atoi(m[1])
				file := v.unit.fileIndex(m[2])
				own, fromLibrary = file >= 0 && !(path.IsAbs(m[2]) && strings.HasSuffix(m[2], ".h")), strings.Contains(m[3], "3")
				number += file * linesPerFile
				v.headerText.WriteString(line)
				continue
			}
		}
		if own {
			tokens = append(tokens, v.readOwnLine(line, number, fromLibrary)...)
		} else {
			v.headerText.WriteString(line)
		}
		number++
	}
	return tokens
}

func (v *unitView) readOwnLine(line string, number int, fromLibrary bool) (tokens []expanded) {
	m := includeLine.FindStringSubmatch(line)
	if m != nil {
		v.includes = append(v.includes, place{strings.TrimPrefix(path.Clean(m[1]), "/usr/include/"), number})
	}
	written := csource.Tokens(line)
	for i, token := range written {
		if i+1 < len(written) && digraph(token.Text+written[i+1].Text) != "" {
			token.Text = digraph(token.Text + written[i+1].Text)
			written[i+1] = csource.Token{Kind: csource.Space}
		}
		if token.Kind != csource.Space && !token.Directive {
			token.Line = number
			tokens = append(tokens, expanded{Token: token, fromLibrary: fromLibrary})
		}
	}
	return tokens
}

// literal matches an ordinary one, or the start of a raw string with its delimiter.
var literal = regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\b(?:u8|[LuU])?R"([^\s()\\]{0,16})\(`)

// withoutRawStrings empties those of GNU C, as in R"(a " b)", which can hold quotes and
// line ends that would pass for code. It moves no line.
func withoutRawStrings(code string) string {
	var out strings.Builder
	for strings.Contains(code, `R"`) {
		m := literal.FindStringSubmatchIndex(code)
		if m == nil {
			break
		}
		if m[2] < 0 {
			out.WriteString(code[:m[1]])
			code = code[m[1]:]
			continue
		}
		content, rest, _ := strings.Cut(code[m[1]:], ")"+code[m[2]:m[3]]+`"`)
		out.WriteString(code[:m[0]] + `""` + strings.Repeat("\n", strings.Count(content, "\n")))
		code = rest
	}
	return out.String() + code
}

// digraph returns the bracket that two signs stand for, or nothing.
func digraph(signs string) string {
	switch signs {
	case "<%":
		return "{"
	case "%>":
		return "}"
	case "<:":
		return "["
	case ":>":
		return "]"
	}
	return ""
}
