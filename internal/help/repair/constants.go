package repair

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"grader/internal/c/syntax"
)

const (
	// huge is a starting value that no input will pass, as in `min = 1000000000`.
	huge = 1_000_000_000
	// mostConstants is how many of the file's own numbers or characters are offered for another.
	mostConstants = 20
)

// The rarities of wrong constants.
const (
	missingPoint     = common - 1  // `sum / 2.0` for `sum / 2`, which is shorter than a cast
	neighbourNumber  = common + 3  // `9` for `8`
	zeroOrOne        = usual + 3   // `0` for `8`
	wrongCharacter   = usual + 5   // `'b'` for `'a'`
	startNotExtreme  = unusual - 5 // `min = 1000000000` for `min = 0`
	wrongFraction    = unusual - 5 // `0.15` for `1.5`
	numberForAnother = unusual - 2 // `i < n` for `i < 10`
)

func (ed *editor) number(e *syntax.Expr) {
	was, isInteger := ed.integerIn(e.Span)
	if !isInteger {
		ed.otherFractions(e)
		return
	}
	if ed.isIdleNumber(e) {
		return
	}
	if states := ed.statesOf(ed.variableSetTo(e)); states != nil {
		for _, n := range states {
			ed.addNumber(neighbourNumber, e, strconv.Itoa(n), n)
		}
		return
	}
	ed.otherIntegers(e, was)
	ed.integerDivisor(e)
	ed.unquotedDigit(e)
	// The 1 in `i - 1` hardly ever stands for a variable, though one may happen to fit.
	if was != 1 || !isSum(e.Parent) {
		ed.otherValues(numberForAnother, e)
	}
}

// variableSetTo returns the variable that e is all the value of, or nil.
func (ed *editor) variableSetTo(e *syntax.Expr) *syntax.Variable {
	if e.Parent != nil && e.Parent.Op.Text == "=" {
		return e.Parent.Kids[0].Variable
	}
	if i := slices.IndexFunc(ed.stmt.Declares, func(v *syntax.Variable) bool { return v.Init == e }); i >= 0 {
		return ed.stmt.Declares[i]
	}
	return nil
}

// statesOf returns the values that make sense for a flag, which is only ever set to constants
// and tested. It returns nil for any other variable.
func (ed *editor) statesOf(v *syntax.Variable) []int {
	if v == nil {
		return nil
	}
	states, isFlag, isSet := []int{0, 1}, true, false
	ed.eachExpr(func(e *syntax.Expr) {
		p := e.Parent
		if e.Variable != v || p == nil || p.Op.Text == "!" || p.Op.Text == "&&" || p.Op.Text == "||" {
			return
		}
		isSet = isSet || e.IsSet()
		n, isConstant := ed.integerIn(p.Kids[len(p.Kids)-1].Span)
		isFlag = isFlag && isConstant && (p.Op.Text == "=" || p.IsComparison())
		if !slices.Contains(states, n) {
			states = append(states, n)
		}
	})
	if !isFlag || !isSet {
		return nil
	}
	return states
}

// isIdleNumber is true of the 0 in `p = 0`, and of an exit status that the exam ignores.
func (ed *editor) isIdleNumber(e *syntax.Expr) bool {
	if p := e.Parent; p != nil {
		return p.Kind == syntax.Assign && p.Type.Depth > 0
	}
	isExitStatus := ed.stmt.Kind == syntax.Return && ed.inMain()
	return isExitStatus && !ed.exam.NonzeroExitFails && ed.exam.ExitStatus == ""
}

// otherIntegers offers `7`, `9`, `0`, `80` and the like for `8`.
func (ed *editor) otherIntegers(e *syntax.Expr, was int) {
	// A negative number there would give `--1` or `n + -1`.
	mayFollowSign := e.Parent != nil && (e.Parent.Kind == syntax.Prefix || precedenceOf(e.Parent) == syntax.Adding)
	offer := func(rarity int, values ...int) {
		for _, n := range values {
			if n >= 0 || !mayFollowSign {
				ed.addNumber(rarity, e, strconv.Itoa(n), n)
			}
		}
	}
	if was == 1 && isSum(e.Parent) {
		// Another edit offers `n` for `n + 1`, which reads better than `n + 0`.
		offer(neighbourNumber, 2)
	} else {
		offer(neighbourNumber, was-1, was+1)
		offer(zeroOrOne, 0, 1)
	}
	offer(unusual, was*10, was/10, was+2, max(was-2, 0))
	if ed.hasEnoughTests {
		offer(unusual, ed.numbers[:min(len(ed.numbers), mostConstants)]...)
	}
	if ed.isStartingValue(e) {
		offer(startNotExtreme, huge, -huge)
	}
}

// integerDivisor offers `sum / 2.0` for `sum / 2`.
func (ed *editor) integerDivisor(e *syntax.Expr) {
	p := e.Parent
	inIntegerDivision := p != nil && p.Op.Text == "/" && p.Type.IsInteger()
	if inIntegerDivision && mayBeFraction(p) {
		ed.add(missingPoint, insert(e.End, ".0"))
	}
}

// unquotedDigit offers `c <= '9'` for `c <= 9`.
func (ed *editor) unquotedDigit(e *syntax.Expr) {
	if e.Parent == nil || !e.Parent.IsComparison() || len(ed.code(e)) > 1 {
		return
	}
	read := characterReadIn(functionBodyOf(ed.stmt))
	isCharacter := func(side *syntax.Expr) bool { return side.Type.Base == "char" || read != nil && side.Variable == read }
	if slices.ContainsFunc(e.Parent.Kids, isCharacter) {
		ed.addNumber(common, e, "'"+ed.code(e)+"'", int(ed.code(e)[0]))
	}
}

// isStartingValue reports whether e is all that a variable is set to.
func (ed *editor) isStartingValue(e *syntax.Expr) bool {
	if e.Parent == nil {
		return ed.stmt.Kind == syntax.Declaration
	}
	return e.Parent.Op.Text == "=" && ed.stmt.Kind == syntax.Simple
}

// otherFractions offers `2.5`, `0.5`, `15.0` and `0.15` for `1.5`.
func (ed *editor) otherFractions(e *syntax.Expr) {
	was, err := strconv.ParseFloat(strings.TrimRight(ed.code(e), "fF"), 64)
	if err != nil {
		return
	}
	values := []float64{was + 1, was - 1, was * 10, was / 10}
	if ed.isStartingValue(e) {
		values = append(values, 0, huge, -huge)
	}
	for _, x := range values {
		if x != was {
			ed.add(wrongFraction, replace(e.Span, floatLiteral(x)))
		}
	}
	ed.otherValues(unusual, e)
}

// floatLiteral rounds to single precision, so that 1.1 less 1 is written 0.1.
func floatLiteral(x float64) string {
	literal := strconv.FormatFloat(x, 'f', -1, 32)
	if !strings.Contains(literal, ".") {
		literal += ".0"
	}
	return literal
}

// character offers `'b'`, `'A'`, `EOF` and the file's other characters for `'a'`, and `5` for `'5'`.
func (ed *editor) character(e *syntax.Expr) {
	const (
		caseBit = 'a' - 'A'
		eof     = -1
	)
	was, _ := characterOf(ed.code(e))
	if ed.endsString(e) {
		return
	}
	if isOffset(e) {
		ed.addNumber(usual, e, inPlaceOf(e, "-", "'a' - 'A'"), caseBit)
	}
	others := slices.Clone(ed.characters[:min(len(ed.characters), mostConstants)])
	for _, n := range []int{was - 1, was + 1, was ^ caseBit} {
		isLetter := n <= unicode.MaxASCII && unicode.IsLetter(rune(n))
		if isLetter || isDigit(n) {
			others = append(others, strconv.QuoteRune(rune(n)))
		}
	}
	for _, other := range others {
		n, _ := characterOf(other)
		// The code of a mark would fit a sum only by chance, as 32 does for ' '.
		if !isOffset(e) || !isMark(other) {
			ed.addNumber(wrongCharacter, e, other, n)
		}
	}
	if mayBeEOF(e) {
		ed.addNumber(usual, e, "EOF", eof)
	}
	if isDigit(was) {
		ed.addNumber(usual, e, string(rune(was)), was-'0')
	}
}

// isOffset is true of what is added or taken away.
func isOffset(e *syntax.Expr) bool {
	return isSum(e.Parent) || e.Parent != nil && (e.Parent.Op.Text == "+=" || e.Parent.Op.Text == "-=")
}

// endsString is true of the '\0' in `while (s[i] != '\0')`. With any other character there, the loop
// may run off the string's end. That is not so for the end of a line that fgets has read.
func (ed *editor) endsString(e *syntax.Expr) bool {
	isTestOfElement := e.Parent != nil && e.Parent.IsComparison() && e.Parent.Kids[0].Kind == syntax.Index
	return ed.code(e) == `'\0'` && ed.stmt.IsLoop() && isTestOfElement && !strings.Contains(ed.Source, "fgets")
}

func isDigit(c int) bool { return '0' <= c && c <= '9' }

// characterOf returns the value of a literal such as 'a'.
func characterOf(literal string) (int, bool) {
	if literal == `'\0'` {
		return 0, true
	}
	s, err := strconv.Unquote(literal)
	if err != nil || literal[0] != '\'' || len(s) != 1 {
		return 0, false
	}
	return int(s[0]), true
}
