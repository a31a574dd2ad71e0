package outline

import "slices"

// simplify writes each statement in one of the ways that mean the same, and
// drops those that can never run.
func simplify(program []*statement) []*statement {
	return constantsOf(program).statements(program)
}

// constants are the variables that only ever hold one number.
type constants map[*symbol]int64

func constantsOf(program []*statement) constants {
	found, stores := constants{}, map[*symbol]int{}
	each(program, func(s *statement) {
		if s.kind == parameter || s.kind == declaration && s.subject().lasting {
			stores[s.subject()]++
		}
		s.head.walk(func(e *expression) {
			if !e.changes() && e.op != opAddress {
				return
			}
			target := e.operands[0].variable()
			stores[target]++
			if e == s.head && s.kind == action && e.op == "=" && target != nil && e.operands[0].symbol == target && target.declared {
				if n, ok := e.operands[1].number(); ok {
					found[target] = n
				}
			}
		})
	})
	for s := range found {
		if stores[s] > 1 {
			delete(found, s)
		}
	}
	return found
}

func (c constants) statements(body []*statement) (out []*statement) {
	reachable := true
	for _, s := range body {
		if reachable = reachable || s.kind == option || s.kind == label || s.kind == function; !reachable {
			continue
		}
		simple := c.statement(s)
		if out = append(out, simple...); len(simple) > 0 {
			reachable = !slices.Contains([]kind{exit, leave, again, jump}, simple[len(simple)-1].kind)
		}
	}
	return out
}

func (c constants) statement(s *statement) []*statement {
	s.body, s.otherwise = c.statements(s.body), c.statements(s.otherwise)
	if s.head == nil {
		return []*statement{s}
	}
	s.head = c.expression(s.head)
	switch s.kind {
	case action:
		if s.head = asAction(s.head); s.head == nil {
			return nil
		}
	case branch, loop, lateLoop:
		s.head = asCondition(s.head)
		switch n, fixed := s.head.number(); {
		case fixed && n == 0 && s.kind != lateLoop:
			return s.otherwise
		case fixed && (n != 0) == (s.kind == branch):
			return s.body
		case len(s.otherwise) > 0 && (len(s.body) == 0 || s.head.isNegative()):
			s.head, s.body, s.otherwise = asCondition(opposite(s.head)), s.otherwise, s.body
		}
	}
	return []*statement{s}
}

func (c constants) expression(e *expression) *expression {
	if n, ok := c[e.symbol]; ok {
		return number(n)
	}
	for i, operand := range e.operands {
		// What is declared or stored into stays a variable.
		if i == 0 && operand.symbol != nil && (e.changes() || e.isType()) {
			operand.shaped()
		} else {
			e.operands[i] = c.expression(operand)
		}
	}
	return canonical(e)
}
