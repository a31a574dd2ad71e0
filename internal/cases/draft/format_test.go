package draft

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestDrafts(t *testing.T) {
	const model = `strcmp(w, "ADD"); strcmp(w, "END");`
	for want, samples := range map[string][]string{
		"{n: 1..7}\n{a[n]: 0.0..20.0}\n":                                 {"7\n0.0 4.5 12.3 7.8 1.2 0.0 6.4\n", "3\n1.0 2.0 3.0"},
		"{n: 1..3} {a[n]: -50..50}\n":                                    {"3 10 -21 4\n"},
		"{a: 1..6} {b: 1..2} {c: 1..9}\n":                                {"6 1 9\n", "5 2 3\n"},
		"repeat 1..4\n  {a: 0..7} {b: 0..5}\n":                           {"0 0\n7 5\n1 2\n4 4\n"},
		"{n: 1..3}\nrepeat n\n  {word: /[A-Za-z]{1,5}/} {a: 1..100}\n":   {"3\nAnn 70\nBob 55\nCarol 9\n"},
		"{n: 1..2} {a: 1..3}\nrepeat n\n  {word: /[.#]{a}/}\n":           {"2 3\n..#\n#..\n"},
		"{n: 1..2} {m: 1..3}\nrepeat n\n  {a[m]: 1..9}\n":                {"2 3\n1 2 3\n4 5 9\n"},
		"repeat 1..3\n  either\n    ADD {a: 1..5}\n  or\n    POP\nEND\n": {"ADD 5\nPOP\nADD 1\nEND\n"},
		"{line: /[A-Za-z, ]{1,20}/}\n":                                   {"Hello,  world\n"},
	} {
		if got := Format(model, []string{"stdin"}, samples); got != want {
			t.Errorf("%q gives\n%swant\n%s", samples, got, want)
		}
	}
}

func FuzzEverySampleFitsItsDraft(f *testing.F) {
	f.Add("2 3\n..#\n#..\n", "1 1\n.\n")
	f.Add("3 1.5 2.7 3", "")
	f.Add("repeat\n\n{x}\tor\n", "-0 007\n")
	f.Fuzz(func(t *testing.T, a, b string) {
		if !utf8.ValidString(a) || !utf8.ValidString(b) || strings.ContainsAny(a+b, "\r\ufffd") || len(a+b) > 300 {
			t.Skip()
		}
		if draft := Format(`"or" "repeat"`, []string{"stdin"}, []string{a, b}); !fitsAll(draft, []string{a, b}) {
			t.Errorf("they do not fit\n%s", draft)
		}
	})
}
