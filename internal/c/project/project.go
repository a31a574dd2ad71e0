// Package project works out which of the files that a student handed in make their program.
package project

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"grader/grader/csource"
	"grader/grader/text"
)

// A File is one that was handed in. Its path has slashes, whatever the system.
type File struct{ Path, Text string }

// A Plan says how to build a project.
type Plan struct {
	// Built are places among the files, with the one that has main first. It is empty
	// if there is no C file.
	Built []int
	// Names are those under which they are built.
	Names []string
	// Notes tell the student what was left out, and why. Doubts name the choices
	// that were guesses.
	Notes, Doubts []string
}

// A module is a file, and what its tokens say about it.
type module struct {
	File
	index int
	// defines are the functions that other files can call, apart from main.
	defines []string
	hasMain bool
	// uses are the functions that it names and does not define.
	uses map[string]bool
}

func readModule(index int, file File) module {
	m := module{File: file, index: index, uses: map[string]bool{}}
	for _, token := range csource.Tokens(file.Text) {
		if token.Kind == csource.Word {
			m.uses[token.Text] = true
		}
	}
	for _, f := range csource.Functions(file.Text) {
		if !f.Defined {
			continue
		}
		delete(m.uses, f.Name)
		if f.Name == "main" {
			m.hasMain = true
		} else if !slices.Contains(strings.Fields(f.Header), "static") {
			m.defines = append(m.defines, f.Name)
		}
	}
	return m
}

// supplies reports whether m defines a function that the others use and lack.
func (m module) supplies(others []module) bool {
	return slices.ContainsFunc(m.defines, func(name string) bool {
		return slices.ContainsFunc(others, func(o module) bool { return o.uses[name] }) &&
			!slices.ContainsFunc(others, func(o module) bool { return slices.Contains(o.defines, name) })
	})
}

// rival returns the one of the others that defines something which m does.
func (m module) rival(others []module) (found module, function string) {
	for _, o := range others {
		if m.hasMain && o.hasMain {
			return o, "main"
		}
		for _, name := range m.defines {
			if slices.Contains(o.defines, name) {
				return o, name
			}
		}
	}
	return module{}, ""
}

var (
	testName = regexp.MustCompile(`(?i)(^|[^a-z])(unit)?test|(test|tests|tester)([^a-z]|$)`)
	copyName = regexp.MustCompile(`(?i)(^|[^a-z])(old|backup|bak|copy|orig|draft|scratch|tmp|temp)([^a-z]|$)|\(\d+\)`)
)

// Assemble takes every C file and header, except one that competes with a likelier
// file for the same name or the same function. Files that rank alike keep their order.
// If mainIsGiven, the examiner's main runs and the student's own are only tests.
func Assemble(files []File, mainIsGiven bool) Plan {
	var sources, headers []module
	for i, file := range withoutCommonFolder(files) {
		if IsSource(file.Path) {
			sources = append(sources, readModule(i, file))
		} else {
			headers = append(headers, module{File: file, index: i})
		}
	}
	if sources == nil {
		return Plan{}
	}
	rank(sources, mainIsGiven)
	first := sources[0]
	slices.SortStableFunc(sources[1:], byNearness(first))
	slices.SortStableFunc(headers, byNearness(first))

	var plan Plan
	built, spare := []module{first}, []module(nil)
	for _, m := range sources[1:] {
		_, clash := m.rival(built)
		if clash == "" && !m.hasMain {
			built = append(built, m)
		} else {
			spare = append(spare, m)
		}
	}
	built, spare = takeNeeded(built, spare, mainIsGiven)
	for _, m := range built {
		plan.add(m)
		if m.hasMain && m.index != first.index && !mainIsGiven {
			plan.Notes = append(plan.Notes, fmt.Sprintf("%s has a main function too. The one in %s was run.", text.Line(m.Path), text.Line(first.Path)))
		}
	}
	for _, m := range spare {
		plan.leaveOut(m, built, mainIsGiven)
	}
	plan.addHeaders(headers)
	return plan
}

// withoutCommonFolder drops the folders that every path starts with, which tell no file from another.
func withoutCommonFolder(files []File) []File {
	files = slices.Clone(files)
	for len(files) > 0 {
		top, _, inFolder := strings.Cut(files[0].Path, "/")
		if !inFolder || slices.ContainsFunc(files, func(f File) bool { return !strings.HasPrefix(f.Path, top+"/") }) {
			break
		}
		for i := range files {
			files[i].Path = files[i].Path[len(top)+1:]
		}
	}
	return files
}

func last(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (m module) isIdle() bool  { return !m.hasMain && m.defines == nil }
func (m module) isTest() bool  { return testName.MatchString(m.Path) }
func (m module) isAside() bool { return m.isTest() || copyName.MatchString(m.Path) }

// rank puts first the file whose main is likeliest to be the program's. One that
// another main needs is a module with a test inside.
func rank(sources []module, mainIsGiven bool) {
	isModule := map[int]bool{}
	for _, m := range sources {
		isModule[m.index] = slices.ContainsFunc(sources, func(o module) bool { return o.hasMain && !o.isAside() && m.supplies([]module{o}) })
	}
	slices.SortStableFunc(sources, func(a, b module) int {
		return cmp.Or(
			last(a.isIdle())-last(b.isIdle()),
			last(a.hasMain == mainIsGiven)-last(b.hasMain == mainIsGiven),
			last(a.isAside())-last(b.isAside()),
			last(isModule[a.index])-last(isModule[b.index]),
			last(FileName(a.Path) != "main.c")-last(FileName(b.Path) != "main.c"),
			strings.Count(a.Path, "/")-strings.Count(b.Path, "/"))
	})
}

func byNearness(to module) func(a, b module) int {
	isAway := func(m module) bool { return path.Dir(m.Path) != path.Dir(to.Path) }
	return func(a, b module) int {
		return cmp.Or(last(a.isAside())-last(b.isAside()), last(isAway(a))-last(isAway(b)))
	}
}

// takeNeeded moves to built each spare file that the program cannot do without.
func takeNeeded(built, spare []module, mainIsGiven bool) (taken, left []module) {
	for {
		at := slices.IndexFunc(spare, func(m module) bool {
			// What the examiner's main calls is not known here.
			_, clash := module{defines: m.defines}.rival(built)
			mayBeCalled := mainIsGiven && clash == "" && m.defines != nil && !m.isTest()
			return mayBeCalled || m.supplies(built) || m.isIncludedBy(built)
		})
		if at < 0 {
			return built, spare
		}
		built, spare = append(built, spare[at]), slices.Delete(spare, at, at+1)
	}
}

func (m module) isIncludedBy(others []module) bool {
	return slices.ContainsFunc(others, func(o module) bool {
		return slices.ContainsFunc(csource.Includes(o.Text), func(name string) bool { return Find([]string{FileName(m.Path)}, name) == 0 })
	})
}

// add gives a file a name that no other has, by its folders if need be.
func (p *Plan) add(m module) {
	name := FileName(m.Path)
	if slices.Contains(p.Names, name) {
		name = FileName(strings.ReplaceAll(m.Path, "/", "_"))
	}
	if slices.Contains(p.Names, name) {
		name = FileName(fmt.Sprintf("%s_%d.c", strings.TrimSuffix(name, ".c"), m.index))
	}
	p.Built, p.Names = append(p.Built, m.index), append(p.Names, name)
}

func (p *Plan) leaveOut(m module, built []module, mainIsGiven bool) {
	rival, function := m.rival(built)
	if function == "" {
		p.Notes = append(p.Notes, fmt.Sprintf("%s has a main function of its own, so it was left out.", text.Line(m.Path)))
		return
	}
	reason := fmt.Sprintf("%s and %s both define %s. The first was built, and the second left out.", text.Line(rival.Path), text.Line(m.Path), function)
	isSure := m.Text == rival.Text || m.isTest() && !rival.isAside() || mainIsGiven && function == "main"
	if isSure {
		p.Notes = append(p.Notes, reason)
	} else {
		p.Doubts = append(p.Doubts, reason)
	}
}

func (p *Plan) addHeaders(headers []module) {
	taken := map[string]module{}
	for _, m := range headers {
		rival, isTaken := taken[FileName(m.Path)]
		if !isTaken {
			taken[FileName(m.Path)] = m
			p.add(m)
		} else if rival.Text != m.Text {
			p.Doubts = append(p.Doubts, fmt.Sprintf("%s and %s have the same name. The first was used for every include of it.", text.Line(rival.Path), text.Line(m.Path)))
		}
	}
}

// Needed returns the places of those spare files that define a function which the
// files use and lack, or which such a spare file does in its turn.
func Needed(files, spare []File) (places []int) {
	var built, others []module
	for _, file := range files {
		built = append(built, readModule(-1, file))
	}
	for i, file := range spare {
		if IsSource(file.Path) {
			others = append(others, readModule(i, file))
		}
	}
	built, _ = takeNeeded(built, others, false)
	for _, m := range built[len(files):] {
		places = append(places, m.index)
	}
	return places
}
