package format

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An expression is a bound or a count: a constant, a name, or two others joined.
type expression struct {
	op          byte // 0 for a constant, 'n' for a name, or one of + - * /
	constant    int64
	slot        int
	name        string
	left, right *expression
	// places is how many decimals its value has; values are in units of the last.
	places int
}

const mostPlaces = 9

func constant(n int64) *expression { return &expression{constant: n} }

// A scope holds the latest choice for each name.
type scope []*choice

// in returns the value in units of the given decimal place, which is no coarser
// than the expression's own.
func (e *expression) in(places int, s scope) (int64, error) {
	value, own := e.constant, e.places
	switch e.op {
	case 0:
	case 'n':
		if s[e.slot] == nil {
			return 0, fmt.Errorf("%s may have no value yet; give it one before the block that it is in", e.name)
		}
		value, own = s[e.slot].value, s[e.slot].node.places
	default:
		var err error
		if value, err = e.combine(s); err != nil {
			return 0, err
		}
	}
	if own == places {
		return value, nil
	}
	return fit(new(big.Int).Mul(big.NewInt(value), power(places-own)))
}

func (e *expression) combine(s scope) (int64, error) {
	leftPlaces, rightPlaces := e.places, e.places
	if e.op == '*' {
		leftPlaces, rightPlaces = e.left.places, e.right.places
	}
	left, errLeft := e.left.in(leftPlaces, s)
	right, errRight := e.right.in(rightPlaces, s)
	if err := cmp.Or(errLeft, errRight); err != nil {
		return 0, err
	}
	a, b := big.NewInt(left), big.NewInt(right)
	switch e.op {
	case '+':
		return fit(a.Add(a, b))
	case '-':
		return fit(a.Sub(a, b))
	case '*':
		return fit(a.Mul(a, b))
	}
	if right == 0 {
		return 0, errors.New("this can divide by zero; narrow the bounds of the divisor")
	}
	return fit(a.Quo(a.Mul(a, power(e.places)), b))
}

func power(places int) *big.Int { return big.NewInt(int64(math.Pow10(places))) }

var errTooLarge = errors.New("this number can be beyond 64 bits; narrow it, or write a pattern such as /[1-9][0-9]{0,29}/")

func fit(n *big.Int) (int64, error) {
	if !n.IsInt64() {
		return 0, errTooLarge
	}
	return n.Int64(), nil
}

// slots lists the names that the expression reads.
func (e *expression) slots() []int {
	switch {
	case e == nil || e.op == 0:
		return nil
	case e.op == 'n':
		return []int{e.slot}
	}
	return append(e.left.slots(), e.right.slots()...)
}

// bounds returns the least and the most that a number or a repeat may be.
func (n *node) bounds(s scope) (low, high int64, err error) {
	low, errLow := n.low.in(n.places, s)
	high, errHigh := n.high.in(n.places, s)
	if n.kind == repeat {
		low = max(low, 0)
	}
	if err = cmp.Or(errLow, errHigh); err == nil && low > high {
		err = fmt.Errorf("no value fits, as the bounds can be %s..%s; put the lower first, or narrow the fields that they use",
			decimal(low, n.places), decimal(high, n.places))
	}
	return low, high, err
}

// counter returns the number on which a repeat's length depends, or nil.
func (n *node) counter(s scope) *choice {
	if slots := n.low.slots(); len(slots) > 0 {
		return s[slots[0]]
	}
	return nil
}

func decimal(value int64, places int) string {
	digits := strconv.FormatInt(value, 10)
	if places == 0 {
		return digits
	}
	digits, negative := strings.CutPrefix(digits, "-")
	digits = strings.Repeat("0", max(places+1-len(digits), 0)) + digits
	if digits = digits[:len(digits)-places] + "." + digits[len(digits)-places:]; negative {
		return "-" + digits
	}
	return digits
}

var expressionToken = regexp.MustCompile(`\d+(?:\.\d+)?|[\pL_][\pL\d_]*|\S`)

// An expressionReader parses by recursive descent.
type expressionReader struct {
	*parser
	tokens []string
}

const mostTokens = 200

func (p *parser) expression(written string) (*expression, error) {
	r := &expressionReader{p, expressionToken.FindAllString(written, mostTokens)}
	e, err := r.joined("+-")
	if err == nil && len(r.tokens) > 0 {
		err = errMalformed
	}
	if err == errMalformed {
		err = fmt.Errorf("%q is not a number or a sum; write it like 10, 0.5, n-1 or (n+1)/2", strings.TrimSpace(written))
	}
	return e, err
}

var errMalformed = errors.New("malformed")

func (r *expressionReader) next() (token string) {
	if len(r.tokens) > 0 {
		token, r.tokens = r.tokens[0], r.tokens[1:]
	}
	return token
}

func (r *expressionReader) joined(ops string) (*expression, error) {
	operand := r.operand
	if ops == "+-" {
		operand = func() (*expression, error) { return r.joined("*/") }
	}
	left, err := operand()
	for err == nil && len(r.tokens) > 0 && strings.Contains(ops, r.tokens[0]) {
		e := &expression{op: r.next()[0], left: left}
		if e.right, err = operand(); err == nil {
			left, err = e.folded()
		}
	}
	return left, err
}

// folded works out an operation's places, and its value if that is constant.
func (e *expression) folded() (*expression, error) {
	if e.places = max(e.left.places, e.right.places); e.op == '*' {
		e.places = e.left.places + e.right.places
	}
	if e.places > mostPlaces {
		return nil, fmt.Errorf("this has over %d decimal places; use fewer", mostPlaces)
	}
	if len(e.slots()) > 0 {
		return e, nil
	}
	value, err := e.combine(nil)
	return &expression{constant: value, places: e.places}, err
}

func (r *expressionReader) operand() (*expression, error) {
	token := r.next()
	first, _ := utf8.DecodeRuneInString(token)
	switch {
	case token == "-":
		right, err := r.operand()
		if err != nil {
			return nil, err
		}
		return (&expression{op: '-', left: constant(0), right: right}).folded()
	case token == "(":
		e, err := r.joined("+-")
		if err == nil && r.next() != ")" {
			err = errMalformed
		}
		return e, err
	case '0' <= first && first <= '9':
		whole, fraction, _ := strings.Cut(token, ".")
		value, err := strconv.ParseInt(whole+fraction, 10, 64)
		if err != nil || len(fraction) > mostPlaces {
			return nil, errTooLarge
		}
		return &expression{constant: value, places: len(fraction)}, nil
	case unicode.IsLetter(first) || first == '_':
		return r.named(token)
	}
	return nil, errMalformed
}
