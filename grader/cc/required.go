package cc

import (
	"slices"

	"grader/grader/result"
)

// requireRecursion checks each of the named functions, or else the program.
func (i *inspection) requireRecursion(v *unitView, within []string) {
	if len(within) == 0 {
		i.requireOfProgram(v, "the program must use recursion, but no function that it calls is recursive")
	}
	running := v.reach(v.entries())
	for _, name := range within {
		named := v.functionsCalled(name)
		switch {
		case len(named) == 0:
			// Under another name it may be all that the paper asks for.
			i.requireOfProgram(v, "'"+name+"' must use recursion, but there is no such function, and none that is called is recursive")
		case running.leavesOut(named):
			i.violate(result.Required, named[0].line, "'"+name+"' must use recursion, but it is never called")
		default:
			i.require(v, v.withCallbacks(named), "'"+name+"' must use recursion, but neither it nor a function that it calls is recursive")
		}
	}
}

func (i *inspection) requireOfProgram(v *unitView, message string) {
	entries := v.entries()
	if entries == nil { // the examiner's code reaches the student's in a way that cannot be seen
		entries = slices.DeleteFunc(slices.Clone(v.definitions), func(d *definition) bool { return !d.isFunction() || d.name == "main" })
	}
	i.require(v, entries, message)
}

// require looks for a recursive call that can be reached from some functions.
func (i *inspection) require(v *unitView, from []*definition, message string) {
	direct := scope{unitView: v, has: closure(from, v.callees)}
	indirect := scope{unitView: v, has: closure(from, v.calleesAndPointers)}
	line := 1
	if len(from) > 0 {
		line = from[0].line
	}
	switch {
	case direct.recursiveCalls() != nil:
	case indirect.recursiveCalls() != nil && indirect.callsThroughPointer():
	case indirect.recursiveCalls() != nil || indirect.mayRecurseThroughPointer():
		i.note(line, "May not meet a requirement", "it must use recursion, and can do so only through a pointer to a function")
	default:
		i.violate(result.Required, line, message)
	}
}

// callees returns the student's functions that d calls by name, in code that can run.
func (v *unitView) callees(d *definition) (callees []*definition) {
	for _, call := range v.calls {
		if call.in == d {
			callees = append(callees, v.named[v.symbolOf(d.source, call.calleeName())]...)
		}
	}
	return callees
}

// calleesAndPointers adds the functions whose address d takes, and the variables that may hold one.
func (v *unitView) calleesAndPointers(d *definition) []*definition {
	next := v.callees(d)
	for i := range d.tokens {
		meant := v.meaning(d, i)
		if meant != nil && !meant[0].isFunction() {
			next = append(next, meant...)
		} else {
			next = append(next, v.pointedTo(d, i)...)
		}
	}
	return next
}

// mayRecurseThroughPointer reports whether s calls through a pointer, and the program
// takes the address of a function that could then be called again or is recursive.
func (s scope) mayRecurseThroughPointer() bool {
	if !s.callsThroughPointer() {
		return false
	}
	for d, i := range s.reach(append(s.entries(), s.covered()...)).tokens() {
		target := scope{unitView: s.unitView, has: closure(s.pointedTo(d, i), s.callees)}
		if len(target.has) > 0 && (target.callsThroughPointer() || target.recursiveCalls() != nil) {
			return true
		}
	}
	return false
}

// leavesOut reports whether the student's own main, whose reach s is, never comes to
// any of some functions. The examiner's main is trusted to call what it should.
func (s scope) leavesOut(functions []*definition) bool {
	return len(s.ownMain()) > 0 && !slices.ContainsFunc(functions, func(d *definition) bool { return s.has[d] })
}
