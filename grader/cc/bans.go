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

func (b Bans) requires(rule string) bool { return slices.Contains(b.Required, rule) }

// An Inspection is what a program does that is, or might be, banned.
type Inspection struct {
	Violations []result.Violation
	// Doubts are near misses, which only the examiner can judge.
	Doubts []string
	// Missing are the functions of Within that the program does not define. Each has a doubt.
	Missing []string
}

// An inspection is an Inspection under way. Its lines are numbered through all the
// author's files, linesPerFile to each.
type inspection struct {
	Inspection
	unit Unit
	bans Bans
	// headers has the functions that each banned one declares.
	headers map[string][]string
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

// Inspect asks the compiler which rules a program that compiled breaks.
func (c Compiler) Inspect(ctx context.Context, build Build, bans Bans) (Inspection, error) {
	found := inspection{unit: build.Unit, bans: bans, headers: map[string][]string{}}
	for i, file := range build.Unit.Files() {
		source, directive := withoutLineDirectives(file.Content)
		if directive > 0 {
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
	for _, header := range bans.Headers {
		found.headers[header], err = c.declaredBy(ctx, header, build.Unit.Flags)
		if err != nil {
			return Inspection{}, err
		}
	}
	if len(bans.Within) == 0 {
		found.check(view.answer())
	} else {
		found.checkWithin(view)
	}
	if bans.requires(Recursion) {
		found.requireRecursion(view, bans.Within)
	}
	slices.SortStableFunc(found.Violations, func(a, b result.Violation) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return found.Inspection, nil
}

// checkWithin holds the named functions to the bans, with all that they use.
func (i *inspection) checkWithin(view *unitView) {
	var named []*definition
	running := view.reach(view.entries())
	for _, name := range i.bans.Within {
		functions := view.functionsCalled(name)
		if len(functions) == 0 {
			i.Missing = append(i.Missing, name)
			i.note(0, "A function is missing", "the exam has rules for '"+name+"', and there is no function of that name")
		} else if running.leavesOut(functions) && !i.bans.requires(Recursion) {
			i.doubt(functions[0].line, "the rules hold for '"+name+"', but it is never called")
		}
		named = append(named, functions...)
	}
	sure := view.reach(view.withCallbacks(named))
	i.check(sure)
	if len(i.Violations) > 0 {
		return
	}
	possible := inspection{unit: i.unit, bans: i.bans, headers: i.headers}
	possible.check(sure.widened())
	for _, v := range possible.Violations {
		i.doubt(0, fmt.Sprintf("%s: %s, in code that may be called through a pointer", result.Place(v.File, v.Line), v.Message))
	}
}

// check holds a part of the program to every ban.
func (i *inspection) check(s scope) {
	checks := map[string]func(scope){
		Structs: i.structs, Allocation: i.allocation, Goto: i.gotos, Globals: i.globals,
		Recursion: i.recursion, Loops: i.loops, Arrays: i.arrays,
	}
	for _, rule := range Rules() {
		if i.bans.has(rule) {
			checks[rule](s)
		}
	}
	i.functions(s, i.bans.Functions, "function", "%s may not be used")
	if i.bans.Allowed != nil {
		i.onlyAllowed(s, *i.bans.Allowed)
	}
	for _, header := range i.bans.Headers {
		i.header(s, header, i.headers[header])
	}
}

func (i *inspection) gotos(s scope) {
	for _, line := range s.lines("goto") {
		i.blame(s, place{"goto", line}, Goto, "goto is used")
	}
}

func (i *inspection) recursion(s scope) {
	for _, call := range s.recursiveCalls() {
		i.violate(Recursion, call.line, "this call of '"+call.name+"' is recursive")
	}
}

func (i *inspection) structs(s scope) {
	lines := s.lines("struct")
	if len(lines) == 0 { // a header's macro may have declared one
		for d, at := range s.tokens() {
			line := d.tokens[at].Line
			if d.text(at) == "struct" && slices.Contains(s.structLines, line) {
				lines = append(lines, line)
			}
		}
	}
	for _, line := range lines {
		i.blame(s, place{"struct", line}, Structs, "a structure is declared or used")
	}
	for _, name := range nearStructs() {
		lines := s.lines(name)
		if len(lines) > 0 && !s.declared[name] {
			i.doubt(lines[0], name+" is much like a structure")
		}
	}
	i.nearFunctions(s, []string{"div", "ldiv", "lldiv"}, "%s returns a structure")
}

var allocatingFormat = regexp.MustCompile(`%\d*m[sc\[]`)

func (i *inspection) allocation(s scope) {
	i.functions(s, allocators(), Allocation, "%s allocates memory")
	i.nearFunctions(s, nearAllocators(), "%s can allocate memory")
	for d, at := range s.tokens() {
		token := d.tokens[at]
		if token.Kind == csource.Literal && allocatingFormat.MatchString(token.Text) {
			i.doubt(token.Line, "scanf's %m allocates memory")
		} else if plainName(token.Text) == "alloca" && !s.declared[token.Text] {
			i.doubt(token.Line, "alloca allocates memory on the stack")
		}
	}
}

// blame records a violation by a word, unless a macro of the examiner's may have put the
// word there. Only they can say whether the student was meant to use that macro.
func (i *inspection) blame(s scope, word place, rule, message string) {
	if s.given.macroWords[word.name] && !s.written.macroWords[word.name] && !s.written.places[word] {
		i.doubt(word.line, message+", through a provided macro")
		return
	}
	i.violate(rule, word.line, message)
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

func (i *inspection) doubt(line int, message string) { i.note(line, "May break a ban", message) }

// note adds a doubt, which has no place if line is 0.
func (i *inspection) note(line int, lead, message string) {
	if line > 0 {
		message = result.Place(i.locate(line)) + ": " + message
	}
	message = lead + ": " + message + "."
	if len(i.Doubts) < mostFindings && !slices.Contains(i.Doubts, message) {
		i.Doubts = append(i.Doubts, message)
	}
}
