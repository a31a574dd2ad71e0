package scan

import (
	"fmt"
	"strings"
	"testing"
	"unicode"
)

func TestTokens(t *testing.T) {
	// A word is as it is, a number in <>, an operator in [] and punctuation in ().
	forms := map[Kind]string{Word: "%s", Number: "<%s>", Operator: "[%s]", Punctuation: "(%s)"}
	for line, want := range map[string]string{
		"Mean: 4.5 mm > 3": "Mean (:) <4.5> mm [>] <3>",
		"x=-2, 1-2, ---3":  "x (=) <-2> (,) <1> (-) <2> (,) (-) (-) (-) <3>",
		"No.5 is .5e-3.":   "No (.) <5> is <.5e-3> (.)",
		"to..5":            "to (.) (.) <5>",
		"1 -> 2 <= 3":      "<1> (->) <2> [<=] <3>",
		"Grade A+, 50%":    "Grade A [+] (,) <50> [%]",
		"> well-known *":   "(>) well (-) known (*)",
		"│ média ≥ 7":      "(│) média [≥] <7>",
	} {
		var got []string
		for _, token := range Tokens(line) {
			got = append(got, fmt.Sprintf(forms[token.Kind], token.Text))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %s, want %s", line, got, want)
		}
	}
}

func TestLinesKnowTheirPlace(t *testing.T) {
	var got []string
	for l := range Lines(Legible("==> stdout <==\n\x1b[1mone\x1b[0m \r\n\n\ntwo\n\n==> out.txt <==\nthree")) {
		got = append(got, fmt.Sprint(l.File, ":", l.Number, " after ", l.Gap, " ", l.Text))
	}
	if want := "[stdout:2 after 0 one stdout:5 after 2 two out.txt:8 after 0 three]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func FuzzTokens(f *testing.F) {
	f.Add("Média: -4.5e+3 <-> A+ \xff│")
	f.Fuzz(func(t *testing.T, line string) {
		end := 0
		for _, token := range append(Tokens(line), Token{Start: len(line)}) {
			if line[token.Start:token.End()] != token.Text || strings.TrimFunc(line[end:token.Start], unicode.IsSpace) != "" {
				t.Fatalf("%q is lost or misplaced before %+v", line[end:], token)
			}
			end = token.End()
		}
	})
}
