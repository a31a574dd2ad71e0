package harmless

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// mostExactDigits is how long a number a float64 holds without loss.
const mostExactDigits = 15

// SameValue reports whether a printed value is the expected one. A number may be in
// another notation: 5.0 for 5, or 3.1416 for 3.14. Anything else must be the same to the letter.
func (s Style) SameValue(want, got string) bool {
	if want == got {
		return true
	}
	if !isNumber(want) || !isNumber(got) {
		return false
	}
	if s.Near != nil && s.Near(want, got) {
		return true
	}
	if !s.PadsWithZeros && (isPadded(want) || isPadded(got)) {
		return false
	}
	if !strings.ContainsAny(want, ".e") && !strings.ContainsAny(got, ".e") {
		return plainInteger(want) == plainInteger(got)
	}
	x, errX := strconv.ParseFloat(want, 64)
	y, errY := strconv.ParseFloat(got, 64)
	if errX != nil || errY != nil {
		return false
	}
	_, wantDecimals, _ := strings.Cut(want, ".")
	_, gotDecimals, _ := strings.Cut(got, ".")
	isFiner := wantDecimals != "" && len(gotDecimals) > len(wantDecimals) && !strings.Contains(want, "e")
	halfLastPlace := 0.5000001 * math.Pow10(-len(wantDecimals)) // a little more, for binary fractions
	return x == y && len(want) <= mostExactDigits || isFiner && math.Abs(x-y) <= halfLastPlace
}

func isNumber(s string) bool {
	return s != "" && '0' <= s[len(s)-1] && s[len(s)-1] <= '9' && strings.Trim(s, "0123456789.e+-") == "" && s[0] != 'e'
}

func isPadded(number string) bool {
	number = strings.TrimPrefix(number, "-")
	return len(number) > 1 && number[0] == '0' && number[1] != '.'
}

func plainInteger(number string) string {
	digits, isNegative := strings.CutPrefix(number, "-")
	digits = strings.TrimLeft(digits, "0")
	if isNegative && digits != "" {
		return "-" + digits
	}
	return digits
}

var (
	decimalPoint = regexp.MustCompile(`\d\.\d`)
	decimalComma = regexp.MustCompile(`(\d),(\d)`)
	thousands    = regexp.MustCompile(`\b\d{1,3}(,\d{3})+\b`)
	signedMoney  = regexp.MustCompile(`-(\p{Sc})(\d)`)
	hexWord      = regexp.MustCompile(`\b[0-9a-fA-F]+\b`)
	hexPrefix    = regexp.MustCompile(`\b0[xX]([0-9a-fA-F])`)
)

// InNotationOf rewrites an output's decimal commas, commas between thousands, -$5 and
// hexadecimal, where the expected output shows that they can be nothing else.
func (s Style) InNotationOf(expected, output string) string {
	if strings.Contains(output, ",") && !decimalComma.MatchString(expected) {
		if decimalPoint.MatchString(expected) && !decimalPoint.MatchString(output) {
			output = decimalComma.ReplaceAllString(output, "$1.$2")
		} else if thousands.MatchString(output) {
			output = withoutThousands(expected, output)
		}
	}
	if strings.Contains(output, "-") && !signedMoney.MatchString(expected) {
		output = signedMoney.ReplaceAllString(output, "$1-$2")
	}
	hasPrefix := func(text string) bool { return strings.Contains(text, "0x") || strings.Contains(text, "0X") }
	if s.PrintsHex && hasPrefix(output) && !hasPrefix(expected) {
		output = hexPrefix.ReplaceAllString(output, "$1")
	}
	if s.PrintsHex {
		output = inHexCaseOf(expected, output)
	}
	return output
}

func inHexCaseOf(expected, output string) string {
	asExpected := map[string]string{}
	for _, digits := range hexWord.FindAllString(expected, -1) {
		asExpected[strings.ToLower(digits)] = digits
	}
	return hexWord.ReplaceAllStringFunc(output, func(digits string) string { return cmp.Or(asExpected[strings.ToLower(digits)], digits) })
}

// withoutThousands leaves 100,200 as it is unless 100200 is expected, since it may be a list.
func withoutThousands(expected, output string) string {
	isExpected := map[string]bool{}
	for digits := range strings.FieldsFuncSeq(expected, func(r rune) bool { return r < '0' || r > '9' }) {
		isExpected[digits] = true
	}
	return thousands.ReplaceAllStringFunc(output, func(number string) string {
		if plain := strings.ReplaceAll(number, ",", ""); isExpected[plain] {
			return plain
		}
		return number
	})
}
