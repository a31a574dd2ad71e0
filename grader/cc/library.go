package cc

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"grader/grader/csource"
)

// A use is where a function of the library is named.
type use struct {
	calls, mentions []int
	// isWritten is false if only a header's macro names it, as errno names __errno_location.
	isWritten bool
}

// lines returns the calls, or else wherever its address is taken.
func (u use) lines() []int {
	if u.calls != nil {
		return u.calls
	}
	return u.mentions
}

// uses returns them by name, for every name that is not the student's or the examiner's.
func (s scope) uses() map[string]use {
	uses := map[string]use{}
	for d, i := range s.tokens() {
		token := d.tokens[i]
		name := token.outer
		if token.Kind == csource.Literal && strings.Trim(d.text(i-2), "_") == "asm" {
			name = strings.Trim(token.Text, `"`)
		}
		if name == "" || s.meaning(d, i) != nil || s.given.defines[name] {
			continue
		}
		name = plainName(name)
		u := uses[name]
		u.mentions = append(u.mentions, token.Line)
		if d.isFunction() && d.text(i+1) == "(" {
			u.calls = append(u.calls, token.Line)
		}
		u.isWritten = u.isWritten || !token.fromLibrary || s.written.words[name]
		uses[name] = u
	}
	return uses
}

// functions accuses only when the object file and the text agree.
func (i *inspection) functions(s scope, names []string, rule, message string) {
	uses, anywhere := s.uses(), s.whole().uses()
	for _, name := range names {
		use, linked := uses[name], slices.Contains(s.undefined, name)
		switch {
		case linked && use.mentions != nil:
			for _, line := range use.lines() {
				i.blame(s, place{name, line}, rule, fmt.Sprintf(message, name))
			}
		case linked && (anywhere[name].mentions != nil || s.given.names[name] || s.given.defines[name]):
		case linked && !strings.HasPrefix(name, "mem"): // gcc calls memcpy and memset by itself
			i.doubt(0, "the program links with "+name+", though no line names it")
		case !linked && use.calls != nil && !s.declared[name]:
			i.doubt(use.calls[0], name+" is named in code that can never run")
		}
	}
}

func (i *inspection) nearFunctions(s scope, names []string, message string) {
	uses, anywhere := s.uses(), s.whole().uses()
	for _, name := range names {
		isUnexplained := anywhere[name].mentions == nil && !s.given.names[name] && !s.given.defines[name]
		isUsed := uses[name].mentions != nil || s.isWhole && isUnexplained
		if isUsed && slices.Contains(s.undefined, name) {
			i.doubt(append(uses[name].lines(), 0)[0], fmt.Sprintf(message, name))
		}
	}
}

// libraryFunctions returns those that the student's code names and links with. What gcc
// calls by itself has no line, and is left out.
func (s scope) libraryFunctions() (names []string) {
	uses := s.uses()
	for _, name := range s.undefined {
		if uses[name].isWritten && !s.variables[name] {
			names = append(names, name)
		}
	}
	return names
}

// onlyAllowed bans every function of the library but some.
func (i *inspection) onlyAllowed(s scope, allowed []string) {
	others := slices.DeleteFunc(s.libraryFunctions(), func(name string) bool { return slices.Contains(allowed, name) })
	message := "%s may not be used, nor any other function of the library"
	if len(allowed) > 0 {
		message = "%s may not be used; the paper allows only " + strings.Join(allowed, ", ")
	}
	i.functions(s, others, "function", message)
	// A declaration anywhere can give a function of the library another name.
	for d, at := range s.whole().tokens() {
		isRelevant := s.has[d] || !d.isFunction()
		if strings.Trim(d.text(at), "_") == "asm" && !d.tokens[at].fromLibrary && isRelevant {
			i.doubt(d.tokens[at].Line, "assembly code can call any function")
		}
	}
}

// header checks the ban on one, which declares some functions. An #include belongs to
// no function, so where the rules hold only for some it is their use of it that counts.
func (i *inspection) header(s scope, header string, declares []string) {
	var includes []int
	for _, include := range s.includes {
		if include.name == header {
			includes = append(includes, include.line)
		}
	}
	if s.isWhole && includes != nil {
		for _, line := range includes {
			i.violate("header", line, "<"+header+"> may not be included")
		}
		return
	}
	if includes != nil && declares == nil {
		i.doubt(includes[0], "<"+header+"> is included, and it is not known which functions use it")
	}
	uses := s.uses()
	for _, name := range s.libraryFunctions() {
		line := uses[name].lines()[0]
		switch {
		case !slices.Contains(declares, name):
		case includes != nil:
			i.blame(s, place{name, line}, "header", name+" is from <"+header+">, which may not be used")
		case s.isDeclaredWithout(header, name):
		default:
			i.doubt(line, name+" is from <"+header+">, which may not be included")
		}
	}
}

// isDeclaredWithout reports whether another header declares a function, as <stdlib.h>
// does the malloc of <malloc.h>.
func (v *unitView) isDeclaredWithout(header, function string) bool {
	text := v.headerText.String()
	isDeclared := strings.Contains(text, " "+function+" (") || strings.Contains(text, "*"+function+" (")
	return isDeclared && !strings.Contains(text, "/"+header+`"`)
}

// prototype matches a line of gcc's -aux-info, for its file and its function.
var prototype = regexp.MustCompile(`(?m)^/\* (.*):\d+:\w+ \*/ .*?(\w+) \([^*]`)

// declaredBy asks gcc which functions a header declares. One that this machine lacks declares none.
func (c Compiler) declaredBy(ctx context.Context, header string, flags []string) (names []string, err error) {
	unit := Unit{Name: "header.c", Source: "#include <" + header + ">\n", Flags: flags}
	outcome, err := c.gcc(ctx, unit, []string{"-fsyntax-only", "-w", "-O0", "-D_GNU_SOURCE", "-aux-info", "declared"}, []string{"declared"})
	if err != nil || !outcome.Succeeded() {
		return nil, err
	}
	for _, m := range prototype.FindAllStringSubmatch(outcome.Files[0], -1) {
		// glibc keeps parts of its headers in bits/. Other headers that it includes speak for themselves.
		if strings.HasSuffix(m[1], "/"+header) || strings.Contains(m[1], "/bits/") {
			names = append(names, plainName(m[2]))
		}
	}
	return names, nil
}
