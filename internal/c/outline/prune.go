package outline

import "slices"

// A slice finds the statements that a program's effects depend on. It takes no
// account of order: a variable that is needed anywhere needs every store to it.
type slice struct {
	// needs holds, for a statement, those that must stay if it does.
	needs map[*statement][]*statement
	// makers declare, define or store into a symbol; callers mention a function.
	makers, callers map[*symbol][]*statement
	effects         []*statement
}

// prune drops the statements, variables and functions that change nothing.
func prune(program []*statement) []*statement {
	functions := map[*symbol][]*statement{}
	var entries []*statement
	each(program, func(s *statement) {
		if s.kind == function {
			functions[s.subject()] = append(functions[s.subject()], s)
			entries = append(entries, s)
		}
	})
	// Without main, the examiner's code may call any function and read any global.
	main := slices.IndexFunc(entries, func(s *statement) bool { return s.subject().name == "main" })
	sl := &slice{needs: map[*statement][]*statement{}, makers: map[*symbol][]*statement{}, callers: map[*symbol][]*statement{}}
	if main >= 0 {
		entries = entries[main : main+1]
	}
	called := calledFrom(entries, functions)
	sl.effects = slices.Clone(entries)
	for _, s := range program {
		if s.kind != function || called[s] {
			sl.add([]*statement{s}, surroundings{})
		}
		if main < 0 {
			sl.effects = append(sl.effects, s)
		}
	}
	return keep(program, sl.live())
}

// subject is what a declaration, parameter or function introduces.
func (s *statement) subject() *symbol { return s.head.operands[0].symbol }

func calledFrom(entries []*statement, functions map[*symbol][]*statement) map[*statement]bool {
	called := map[*statement]bool{}
	for queue := slices.Clone(entries); len(queue) > 0; queue = queue[1:] {
		called[queue[0]] = true
		each(queue[0].body, func(s *statement) {
			s.head.walk(func(e *expression) {
				queue = append(queue, functions[e.symbol]...)
				delete(functions, e.symbol)
			})
		})
	}
	return called
}

// surroundings are the statements that govern one, and that its jumps would end.
type surroundings struct{ parent, function, loop, breakable *statement }

func (sl *slice) add(body []*statement, around surroundings) {
	for _, s := range body {
		sl.needs[s] = append(sl.needs[s], around.parent)
		inner := around
		inner.parent = s
		switch s.kind {
		case function:
			inner.function = s
			fallthrough
		case declaration:
			sl.makers[s.subject()] = append(sl.makers[s.subject()], s)
		case loop, lateLoop:
			inner.loop, inner.breakable = s, s
		case choice:
			inner.breakable = s
		case parameter, exit, jump, label:
			sl.needs[around.function] = append(sl.needs[around.function], s)
		case leave, option:
			sl.needs[around.breakable] = append(sl.needs[around.breakable], s)
		case again:
			sl.needs[around.loop] = append(sl.needs[around.loop], s)
		}
		s.head.walk(func(e *expression) { sl.addEffect(s, e) })
		sl.add(s.body, inner)
		sl.add(s.otherwise, inner)
	}
}

func (sl *slice) addEffect(s *statement, e *expression) {
	switch {
	case e.changes():
		if target := e.operands[0].variable(); target != nil && target.declared {
			sl.makers[target] = append(sl.makers[target], s)
		} else {
			sl.effects = append(sl.effects, s)
		}
	case e.op == opCall:
		if callee := e.operands[0].symbol; callee != nil && callee.defined {
			sl.callers[callee] = append(sl.callers[callee], s)
		} else if !onlyComputes(e) {
			sl.effects = append(sl.effects, s)
		}
	}
}

// onlyComputes reports whether a call to the library is known to change nothing.
func onlyComputes(call *expression) bool {
	callee := call.operands[0].symbol
	if callee == nil {
		return false
	}
	switch callee.name {
	case "abs", "fabs", "sqrt", "pow", "strlen", "strcmp", "atoi", "toupper", "tolower", "isalpha", "isdigit", "isspace":
		return true
	case "printf":
		return len(call.operands) == 2 && call.operands[1].op == `"`
	}
	return false
}

func (sl *slice) live() map[*statement]bool {
	live := map[*statement]bool{}
	for queue := sl.effects; len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		if s == nil || live[s] {
			continue
		}
		live[s] = true
		queue = append(queue, sl.needs[s]...)
		if s.kind == function {
			queue = append(queue, sl.callers[s.subject()]...)
			delete(sl.callers, s.subject())
		}
		s.head.walk(func(e *expression) {
			queue = append(queue, sl.makers[e.symbol]...)
			delete(sl.makers, e.symbol)
		})
	}
	return live
}

func keep(body []*statement, live map[*statement]bool) []*statement {
	body = slices.DeleteFunc(body, func(s *statement) bool { return !live[s] })
	for _, s := range body {
		s.body, s.otherwise = keep(s.body, live), keep(s.otherwise, live)
	}
	return body
}
