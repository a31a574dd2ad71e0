package cc

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var callEdge = regexp.MustCompile(`edge: \{ sourcename: "([^"]*)" targetname: "([^"]*)" label: "([^"]*):(\d+):\d+"`)

func (v *unitView) readCallGraph(graph string) {
	for _, m := range callEdge.FindAllStringSubmatch(graph, -1) {
		if line, _ := strconv.Atoi(m[4]); v.unit.fileIndex(m[3]) >= 0 {
			v.calls[m[1]] = append(v.calls[m[1]], place{m[2], v.unit.fileIndex(m[3])*linesPerFile + line})
		}
	}
}

// recursiveCalls returns the calls that can lead back to their caller, by line.
func (v *unitView) recursiveCalls() []place {
	var recursive []place
	cycle := v.cycles()
	for caller, calls := range v.calls {
		for _, call := range calls {
			if cycle[call.name] == cycle[caller] {
				// The name of a static function starts with its file's.
				recursive = append(recursive, place{call.name[strings.LastIndex(call.name, ":")+1:], call.line})
			}
		}
	}
	slices.SortFunc(recursive, func(a, b place) int {
		return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.name, b.name))
	})
	return recursive
}

// cycles gives functions that can reach each other the same name, by Kosaraju's method.
func (v *unitView) cycles() map[string]string {
	callers, seen := map[string][]string{}, map[string]bool{}
	var finished []string
	var descend func(string)
	descend = func(function string) {
		if seen[function] {
			return
		}
		seen[function] = true
		for _, call := range v.calls[function] {
			callers[call.name] = append(callers[call.name], function)
			descend(call.name)
		}
		finished = append(finished, function)
	}
	for function := range v.calls {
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
