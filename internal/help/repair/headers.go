package repair

import (
	"regexp"
	"slices"
	"strings"

	"grader/internal/c/syntax"
)

var (
	includeLine = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include[ \t]*[<"]([^>"\n]+)[>"].*`)
	// headerAdvice matches gcc's note of the header that declares a name.
	headerAdvice = regexp.MustCompile(`(?:include|header) '(<[\w/]+\.h>)'`)
	usualHeaders = strings.Fields("stdio.h stdlib.h string.h math.h ctype.h stdbool.h limits.h float.h time.h assert.h stdint.h")
	// declaredBy has, by header, the names for which gcc may give no such note.
	declaredBy = map[string]*regexp.Regexp{
		"stdbool.h": regexp.MustCompile(`^(bool|true|false)$`),
		"math.h":    regexp.MustCompile(`^(M_\w+|INFINITY)$`),
		"float.h":   regexp.MustCompile(`^(FLT|DBL)_\w+$`),
	}
)

// An include is where a whole #include line is, and the header's name in it.
type include struct{ line, name syntax.Span }

func (ed *editor) includes() (all []include) {
	for _, at := range includeLine.FindAllStringSubmatchIndex(ed.Source, -1) {
		all = append(all, include{line: spanOf(at[0], at[1]), name: spanOf(at[2], at[3])})
	}
	return all
}

// atTop returns the change that adds a line before all the code, after the includes if it can.
func (ed *editor) atTop(line string) syntax.Change {
	if includes := ed.includes(); len(includes) > 0 {
		end := includes[len(includes)-1].line.End
		if len(ed.Tokens) == 0 || end < ed.Tokens[0].Start {
			return insert(end, "\n"+line)
		}
	}
	return insert(0, line+"\n")
}

// missingIncludes offers `#include <math.h>` for `M_PI`, with every header that gcc asks for.
func (ed *errorEditor) missingIncludes() {
	var lines []string
	for _, match := range headerAdvice.FindAllStringSubmatch(ed.build.Output, -1) {
		lines = append(lines, "#include "+match[1])
	}
	for header, names := range declaredBy {
		if names.MatchString(ed.quoted) {
			lines = append(lines, "#include <"+header+">")
		}
	}
	lines = slices.DeleteFunc(sortedSet(lines), func(line string) bool { return strings.Contains(ed.Source, line) })
	if len(lines) > 0 {
		ed.add(classic, ed.atTop(strings.Join(lines, "\n")))
	}
}

// misspeltHeader offers `<stdio.h>` for `<stdoi.h>`, and to delete the line.
func (ed *errorEditor) misspeltHeader() {
	missing, _, _ := strings.Cut(ed.message, ":")
	for _, inc := range ed.includes() {
		if ed.Text(inc.name) != missing {
			continue
		}
		for _, header := range nearestNames(strings.TrimSuffix(missing, ".h")+".h", usualHeaders) {
			ed.add(classic, replace(inc.name, header))
		}
		ed.add(usual, remove(inc.line))
	}
}
