package outline

import (
	"strconv"
	"strings"
)

func number(n int64) *expression { return apply(strconv.FormatInt(n, 10)).shaped() }

func (e *expression) number() (int64, bool) {
	if len(e.operands) > 0 || e.op == "" || e.op[0] > '9' || e.op[0] < '-' {
		return 0, false
	}
	n, err := strconv.ParseInt(e.op, 10, 64)
	return n, err == nil
}

func (e *expression) is(n int64) bool {
	value, ok := e.number()
	return ok && value == n
}

func (e *expression) isType() bool { return strings.HasPrefix(e.op, opType) }

// shaped sets the shape of an expression whose operands have theirs.
func (e *expression) shaped() *expression {
	if e.shape = Text(e.op); e.symbol != nil && !e.symbol.declared {
		e.shape = e.shape.With(Text(e.symbol.name))
	}
	for _, operand := range e.operands {
		e.shape = e.shape.With(operand.shape)
	}
	return e
}

// canonical picks one form for an expression whose operands have theirs.
func canonical(e *expression) *expression {
	switch {
	case e.op == "!":
		return opposite(e.operands[0])
	case e.op == opNegate:
		if n, ok := e.operands[0].number(); ok {
			return number(-n)
		}
	case len(e.operands) == 2 && precedence(e.op) > comma:
		return binary(e.op, e.operands[0], e.operands[1])
	}
	return e.shaped()
}

func binary(op string, a, b *expression) *expression {
	if n, ok := evaluate(op, a, b); ok {
		return number(n)
	}
	switch op {
	case ">", ">=":
		op, a, b = "<"+op[1:], b, a
	case "+", "*", "&", "|", "^", "==", "!=":
		if _, fixed := b.number(); !fixed {
			if _, fixed = a.number(); fixed || a.shape > b.shape {
				a, b = b, a
			}
		}
	case "&&", "||":
		a, b = asCondition(a), asCondition(b)
		if _, fixed := a.number(); fixed {
			return b // evaluate has dealt with a side that decides
		} else if _, fixed := b.number(); fixed {
			return a
		}
	case "=":
		// x = x + y is x += y.
		if len(b.operands) == 2 && precedence(b.op+"=") == assignment {
			if a.equal(b.operands[0]) {
				return binary(b.op+"=", a, b.operands[1])
			} else if (b.op == "+" || b.op == "*") && a.equal(b.operands[1]) {
				return binary(b.op+"=", a, b.operands[0])
			}
		}
	}
	switch {
	case op == "=" && a.equal(b), leavesAlone(strings.TrimSuffix(op, "="), b):
		return a
	case op == "==" && b.is(0):
		return opposite(a)
	}
	return apply(op, a, b).shaped()
}

// leavesAlone reports whether x op b is always x.
func leavesAlone(op string, b *expression) bool {
	switch op {
	case "+", "-", "|", "^", "<<", ">>":
		return b.is(0)
	case "*", "/":
		return b.is(1)
	}
	return false
}

// evaluate returns the value of a op b, if it is the same on every run.
func evaluate(op string, a, b *expression) (int64, bool) {
	x, knownA := a.number()
	y, knownB := b.number()
	switch {
	case (op == "&&" || op == "*") && (a.is(0) || b.is(0)):
		return 0, true
	case op == "||" && (knownA && x != 0 || knownB && y != 0):
		return 1, true
	case a.symbol != nil && a.symbol == b.symbol && (op == "-" || precedence(op) == precedence("==") || precedence(op) == precedence("<")):
		// Any value gives the same answer as zero does.
	case !knownA || !knownB:
		return 0, false
	}
	switch op {
	case "+":
		return x + y, true
	case "-":
		return x - y, true
	case "*":
		return x * y, true
	case "/", "%":
		if y == 0 {
			return 0, false
		} else if op == "/" {
			return x / y, true
		}
		return x % y, true
	}
	holds, ok := map[string]bool{
		"<": x < y, "<=": x <= y, ">": x > y, ">=": x >= y, "==": x == y, "!=": x != y, "&&": x != 0 && y != 0, "||": x != 0 || y != 0,
	}[op]
	if holds {
		return 1, ok
	}
	return 0, ok
}

// opposite returns !e.
func opposite(e *expression) *expression {
	if n, ok := e.number(); ok && n == 0 {
		return number(1)
	} else if ok {
		return number(0)
	}
	switch e = asCondition(e); e.op {
	case "!":
		return e.operands[0]
	case "==":
		return apply("!=", e.operands...).shaped()
	case "!=":
		return apply("==", e.operands...).shaped()
	case "<":
		return apply("<=", e.operands[1], e.operands[0]).shaped()
	case "<=":
		return apply("<", e.operands[1], e.operands[0]).shaped()
	}
	return apply("!", e).shaped()
}

// isNegative holds for just one of a condition and its opposite.
func (e *expression) isNegative() bool { return e.op == "!" || e.op == "!=" || e.op == "<=" }

// asCondition simplifies an expression of which only the truth matters.
func asCondition(e *expression) *expression {
	if e.op == "!=" && e.operands[1].is(0) {
		return e.operands[0]
	}
	return e
}

// asAction simplifies an expression whose value is not used. It is nil for a bare name or literal.
func asAction(e *expression) *expression {
	switch {
	case e.op == "++" || e.op == opAfterUp:
		return binary("+=", e.operands[0], number(1))
	case e.op == "--" || e.op == opAfterDn:
		return binary("-=", e.operands[0], number(1))
	case e.isType() && len(e.operands) == 1:
		return asAction(e.operands[0])
	case len(e.operands) == 0:
		return nil
	}
	return e
}
