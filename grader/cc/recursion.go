package cc

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var callEdge = regexp.MustCompile(`edge: \{ sourcename: "([^"]*)" targetname: "([^"]*)" label: "([^"]*):(\d+):\d+"`)

// A call is one by name, in code that can run.
type call struct {
	// The name of a static function starts with its file's.
	caller, callee string
	line           int
	// in is the definition that holds it.
	in *definition
}

func (c call) calleeName() string { return withoutFile(c.callee) }

func withoutFile(function string) string { return function[strings.LastIndex(function, ":")+1:] }

// readCallGraph reads that of one compilation, whose definitions are known.
func (v *unitView) readCallGraph(source, graph string) {
	for _, m := range callEdge.FindAllStringSubmatch(graph, -1) {
		line, _ := strconv.Atoi(m[4])
		file := v.unit.fileIndex(m[3])
		if file >= 0 {
			c := call{caller: m[1], callee: m[2], line: file*linesPerFile + line}
			c.in = v.holderOf(source, c)
			v.calls = append(v.calls, c)
		}
	}
}

// holderOf goes by the caller's name, or by the line if gcc lets one function stand inside another.
func (v *unitView) holderOf(source string, c call) *definition {
	var around *definition
	for _, d := range v.definitions {
		switch {
		case d.source != source || !d.isFunction():
		case d.name == withoutFile(c.caller):
			return d
		case d.line <= c.line && c.line <= d.tokens[len(d.tokens)-1].Line:
			around = d
		}
	}
	return around
}

// recursiveCalls returns the calls that can lead back to their caller, by line.
func (s scope) recursiveCalls() []place {
	var recursive []place
	cycle := s.cycles()
	for _, call := range s.calls {
		if cycle[call.callee] == cycle[call.caller] && (s.has[call.in] || s.isWhole && call.in == nil) {
			recursive = append(recursive, place{call.calleeName(), call.line})
		}
	}
	slices.SortFunc(recursive, func(a, b place) int {
		return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.name, b.name))
	})
	return recursive
}

// cycles gives functions that can reach each other the same name, by Kosaraju's method.
func (v *unitView) cycles() map[string]string {
	callers, callees, seen := map[string][]string{}, map[string][]string{}, map[string]bool{}
	for _, call := range v.calls {
		callers[call.callee] = append(callers[call.callee], call.caller)
		callees[call.caller] = append(callees[call.caller], call.callee)
	}
	var finished []string
	var descend func(string)
	descend = func(function string) {
		if seen[function] {
			return
		}
		seen[function] = true
		for _, callee := range callees[function] {
			descend(callee)
		}
		finished = append(finished, function)
	}
	for function := range callees {
		descend(function)
	}
	cycle := map[string]string{}
	var ascend func(function, name string)
	ascend = func(function, name string) {
		if cycle[function] == "" {
			cycle[function] = name
			for _, caller := range callers[function] {
				ascend(caller, name)
			}
		}
	}
	for _, function := range slices.Backward(finished) {
		ascend(function, function)
	}
	return cycle
}
