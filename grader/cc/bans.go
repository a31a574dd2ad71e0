package cc

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"grader/grader/csource"
	"grader/grader/result"
	"grader/grader/sandbox"
)

// The rules that an exam can ban, as grader.yaml and the reports name them.
const (
	Structs    = "structs"
	Allocation = "allocation"
	Goto       = "goto"
	Globals    = "globals"
	Recursion  = "recursion"
	Loops      = "loops"
	Arrays     = "arrays"
)

// Rules lists them.
func Rules() []string { return []string{Structs, Allocation, Goto, Globals, Recursion, Loops, Arrays} }

// Bans are what an exam forbids and requires.
type Bans struct {
	Rules, Functions, Headers []string
	// Required can hold only Recursion.
	Required []string `json:",omitzero"`
	// Within names the functions that the rules hold for, with those of the author's
	// that they call. If it is empty, they hold for the whole answer.
	Within []string `json:",omitzero"`
	// Allowed is nil, or else the only functions of the library that may be used.
	Allowed *[]string `json:",omitzero"`
}

func (b Bans) has(rule string) bool { return slices.Contains(b.Rules, rule) }

// An Inspection is what a program does that is, or might be, banned.
type Inspection struct {
	Violations []result.Violation
	// Doubts are near misses, which only the examiner can judge.
	Doubts []string
}

// An inspection is an Inspection under way. Its lines are numbered through all the
// author's files, linesPerFile to each.
type inspection struct {
	Inspection
	unit Unit
}

const linesPerFile = 1 << 21

func (i *inspection) locate(line int) (file string, number int) {
	return i.unit.shown(i.unit.Files()[line/linesPerFile].Name), line % linesPerFile
}

func allocators() []string {
	return strings.Fields("malloc calloc realloc reallocarray strdup strndup wcsdup aligned_alloc " +
		"posix_memalign memalign valloc pvalloc asprintf vasprintf open_memstream")
}

// nearAllocators get memory in ways that a paper's author may not have meant.
func nearAllocators() []string {
	return strings.Fields("getline getdelim mmap sbrk brk dlsym syscall")
}

// nearStructs are structures that the library declares and a student may use.
func nearStructs() []string { return strings.Fields("union div_t ldiv_t lldiv_t") }

// Inspect asks the compiler which bans a program that compiled breaks.
func (c Compiler) Inspect(ctx context.Context, build Build, bans Bans) (Inspection, error) {
	found := inspection{unit: build.Unit}
	for i, file := range build.Unit.Files() {
		if source, directive := withoutLineDirectives(file.Content); directive > 0 {
			found.unit = found.unit.With(i, source)
			found.doubt(i*linesPerFile+directive, "a line directive can disguise where code is")
		}
	}
	if !bans.couldApply(build, len(found.Doubts) > 0) {
		return Inspection{}, nil
	}
	view, err := c.examine(ctx, found.unit, bans)
	if err != nil {
		return Inspection{}, err
	}
	if bans.has(Structs) {
		found.structs(view)
	}
	if bans.has(Allocation) {
		found.allocation(view)
	}
	found.functions(view, bans.Functions, "function", "%s may not be used")
	for _, include := range view.includes {
		if slices.Contains(bans.Headers, include.name) {
			found.violate("header", include.line, "<"+include.name+"> may not be included")
		}
	}
	if bans.has(Goto) {
		for _, line := range view.lines("goto") {
			found.violate(Goto, line, "goto is used")
		}
	}
	if bans.has(Globals) {
		for _, global := range view.globals {
			found.violate(Globals, global.line, "'"+global.name+"' is a global variable")
		}
	}
	for _, call := range view.recursiveCalls() {
		found.violate(Recursion, call.line, "this call of '"+call.name+"' is recursive")
	}
	slices.SortStableFunc(found.Violations, func(a, b result.Violation) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return found.Inspection, nil
}

func (i *inspection) structs(view *unitView) {
	lines := view.lines("struct")
	if len(lines) == 0 {
		lines = view.structLines // a header's macro declared one
	}
	for _, line := range lines {
		i.violate(Structs, line, "a structure is declared or used")
	}
	for _, name := range nearStructs() {
		if lines := view.lines(name); len(lines) > 0 && !view.declared[name] {
			i.doubt(lines[0], name+" is much like a structure")
		}
	}
	i.nearFunctions(view, []string{"div", "ldiv", "lldiv"}, "%s returns a structure")
}

var allocatingFormat = regexp.MustCompile(`%\d*m[sc\[]`)

func (i *inspection) allocation(view *unitView) {
	i.functions(view, allocators(), Allocation, "%s allocates memory")
	i.nearFunctions(view, nearAllocators(), "%s can allocate memory")
	for _, token := range view.tokens {
		if token.Kind == csource.Literal && allocatingFormat.MatchString(token.Text) {
			i.doubt(token.Line, "scanf's %m allocates memory")
		} else if plainName(token.Text) == "alloca" && !view.declared[token.Text] {
			i.doubt(token.Line, "alloca allocates memory on the stack")
		}
	}
}

// functions accuses only when the object file and the text agree.
func (i *inspection) functions(view *unitView, names []string, rule, message string) {
	for _, name := range names {
		calls, mentions := view.uses(name)
		switch linked := slices.Contains(view.undefined, name); {
		case linked && len(mentions) > 0:
			if len(calls) == 0 {
				calls = mentions
			}
			for _, line := range calls {
				i.violate(rule, line, fmt.Sprintf(message, name))
			}
		case linked && slices.ContainsFunc(i.unit.Given, func(f sandbox.File) bool { return strings.Contains(f.Content, name) }):
		case linked && !strings.HasPrefix(name, "mem"): // gcc calls memcpy and memset by itself
			i.doubt(0, "the program links with "+name+", though no line names it")
		case !linked && len(calls) > 0 && !view.declared[name]:
			i.doubt(calls[0], name+" is named in code that can never run")
		}
	}
}

func (i *inspection) nearFunctions(view *unitView, names []string, message string) {
	for _, name := range names {
		if calls, mentions := view.uses(name); slices.Contains(view.undefined, name) {
			i.doubt(slices.Concat(calls, mentions, []int{0})[0], fmt.Sprintf(message, name))
		}
	}
}

// mostFindings keeps a report short; one is enough for the mark.
const mostFindings = 20

func (i *inspection) violate(rule string, line int, message string) {
	violation := result.Violation{Rule: rule, Message: result.Text(message)}
	violation.File, violation.Line = i.locate(line)
	sameRule := 0
	for _, other := range i.Violations {
		if other.Rule == rule {
			sameRule++
		}
	}
	if sameRule < mostFindings && !slices.Contains(i.Violations, violation) {
		i.Violations = append(i.Violations, violation)
	}
}

func (i *inspection) doubt(line int, message string) {
	if line > 0 {
		message = result.Place(i.locate(line)) + ": " + message
	}
	if message = "May break a ban: " + message + "."; len(i.Doubts) < mostFindings && !slices.Contains(i.Doubts, message) {
		i.Doubts = append(i.Doubts, message)
	}
}
