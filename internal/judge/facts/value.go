package facts

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// sameValue lets a number have more decimals than the model's, if it rounds to that.
func (r *Reading) sameValue(want, got datum) bool {
	if want.text == got.text || want.number != got.number {
		return want.text == got.text
	}
	if !want.number {
		return fold(want.text) == fold(got.text)
	}
	if isPlain(want.text) && isPlain(got.text) && r.model.exam.Near == nil {
		return false
	}
	if r.model.exam.Near != nil && r.model.exam.Near(want.text, got.text) {
		return true
	}
	wantWhole, wantFraction, _ := strings.Cut(want.text, ".")
	gotWhole, gotFraction, _ := strings.Cut(got.text, ".")
	if wantFraction == "" && gotFraction == "" {
		return plainInteger(wantWhole) == plainInteger(gotWhole)
	}
	x, errX := strconv.ParseFloat(want.text, 64)
	y, errY := strconv.ParseFloat(got.text, 64)
	finer := wantFraction != "" && len(gotFraction) > len(wantFraction) && !strings.Contains(want.text, "e")
	return errX == nil && errY == nil && (x == y && len(want.text) < 16 || finer && math.Abs(x-y) <= 0.5000001*math.Pow10(-len(wantFraction)))
}

// isPlain is true of an integer that is written in the shortest way.
func isPlain(number string) bool {
	return number[0] != '-' && !isPadded(number) && strings.IndexByte(number, '.') < 0
}

func plainInteger(s string) string {
	digits, negative := strings.CutPrefix(s, "-")
	if digits = strings.TrimLeft(digits, "0"); negative && digits != "" {
		return "-" + digits
	}
	return digits
}

// sameSpelling holds text from the input, and text that the model works out, to the letter.
func (r *Reading) sameSpelling(want, got datum, in *input) bool {
	switch {
	case want.text == got.text:
		return true
	case !want.number:
		return r.model.exam.Strings == nil && !in.has[fold(want.text)] && utf8.RuneCountInString(want.text) > 1
	}
	return r.model.pads || !isPadded(want.text) && !isPadded(got.text)
}

func isPadded(number string) bool { return len(number) > 1 && number[0] == '0' && number[1] != '.' }

var zeroFlag = regexp.MustCompile(`%0[\d*]|%\.\d+l*[dui]`)

// learnPadding tells the zeros of 09:05 from those of a number that is spelt out,
// such as one reversed, where they are part of the answer.
func (m *Model) learnPadding(pages []*page) {
	widths := map[int]bool{}
	for _, p := range pages {
		for _, l := range p.lines {
			for _, t := range l.tokens {
				if t.kind == number && isPadded(t.text) {
					widths[len(t.text)] = true
				}
			}
		}
	}
	m.pads = slices.ContainsFunc(m.exam.Strings, zeroFlag.MatchString) || m.exam.Strings == nil && len(widths) == 1 && widths[2]
}
