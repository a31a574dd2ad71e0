package format

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

// examples has each format with a pattern, written apart from it, that its inputs match.
func examples() map[string]string {
	return map[string]string{
		"{n: 1..5}\n{rain[n]: 0.0..25.0}":                                                 `[1-5]\n\d\d?\.\d( \d\d?\.\d){0,4}\n`,
		"repeat 0..9\n  either\n    ADD {x: -9..9}\n  or\n    POP\nEND":                   `(ADD -?\d\n|POP\n){0,9}END\n`,
		"{r: 1..4} {c: 1..4}\nrepeat r\n  {row: /[.#]{c}/}\n{y: 0..r-1}":                  `[1-4] [1-4]\n([.#]{1,4}\n){1,4}[0-3]\n`,
		"{t: 1..3}\nrepeat t\n  {n: 0..3} {a[n*2]: 1..(n+1)/1}\n  {}":                     `[1-3]\n([0-3] ([1-4] ?){0,6}\n\n){1,3}`,
		"{w: /(ab|a)(b|c)?[A-Z]{0,2}/}{k: 0..99}{d: 0..9} {{x} {k}":                       `a[bc]{0,2}[A-Z]{0,2}\d{2,3} \{x\} \d\d?\n`,
		"{t: 0..5}\nrepeat 1..9\n  {t: t..t+5}":                                           `(\d\d?\n){2,10}`,
		"==> a.txt <==\nrepeat 0..3\n  {a: 1..9}\n==> b.txt <==\n{s: /.{1,5}/}":           `==> a.txt <==\n(\d\n){0,3}\n==> b.txt <==\n[ -~]{1,5}\n`,
		"{low: -0.50..0.50} {high: low..1}\n{names[1..3]: /[a-zé]+/}":                     `-?0\.\d\d -?[01]\.\d\d\n[a-zé]+( [a-zé]+){0,2}\n`,
		"repeat 1..4\n  repeat 0..3\n    {a: 1..2}\n  either\n    1\n  or\n    {b: 1..3}": `([123]\n){1,16}`,
		"{big: -9223372036854775807..9223372036854775807}":                                `-?\d{1,19}\n`,
	}
}

func mustParse(t testing.TB, source string) *Format {
	t.Helper()
	f, err := Parse(source)
	if err != nil {
		t.Fatalf("%q: %v", source, err)
	}
	return f
}

// exercise passes check every input that drawing, mutating and shrinking give.
func exercise(f *Format, seed uint64, rounds int, check func(string)) {
	o := Options{rand.New(rand.NewPCG(seed, 0)), []float64{3, 'x', 1e30}}
	for range rounds {
		in, ok := f.Draw(o)
		for step := 0; ok && step < 3; step++ {
			check(in.Text)
			in.Traits()
			last := in
			if in, ok = f.Mutate(in, o); step == 1 {
				f.Shrink(last.Text, 20, func(string) bool { return true }, func(text string) bool { check(text); return o.IntN(3) == 0 })
			}
		}
	}
}

func TestEveryGeneratedAndShrunkInputFits(t *testing.T) {
	for source, pattern := range examples() {
		f, shape, distinct := mustParse(t, source), regexp.MustCompile(`^`+pattern+`$`), map[string]bool{}
		check := func(text string) {
			if _, err := f.Read(text); err != nil || !shape.MatchString(text) {
				t.Fatalf("%q gave %q: %v", source, text, err)
			}
			distinct[text] = true
		}
		exercise(f, 1, 150, check)
		for _, in := range f.Extremes(Options{Rand: rand.New(rand.NewPCG(1, 0))}) {
			check(in.Text)
		}
		if len(distinct) < 100 {
			t.Errorf("%q gave only %d inputs", source, len(distinct))
		}
	}
}

func TestMistakesInAFormat(t *testing.T) {
	for source, want := range map[string]string{
		"{n: 1..3}\nrepeat m\n  x":            "line 2: no field called m",
		"{n: 1-20}":                           "line 1: \"1-20\" is not a range",
		"a\n{n: 5..1}":                        "line 2: no value fits",
		"{n: 0..5}\n{i: 0..n-1}":              "line 2: no value fits, as the bounds can be 0..-1",
		"{n: 0..5} {i: 0..9/n}":               "divide by zero",
		"{n: 1..3":                            "line 1: a field is malformed",
		"{w: /[a-/}":                          "is not a pattern",
		"{w: /a/}\nrepeat w\n  x":             "line 2: w is text",
		"repeat 3\nx":                         "line 1: `repeat` has no lines",
		"either\n  a\nb":                      "line 1: this `either` has no `or`",
		"a\nor\n  b":                          "line 2: this `or` has no `either`",
		"a\n  b":                              "line 2: this line is indented",
		"repeat 1.5\n  a":                     "has decimals",
		"repeat 0..1\n  {n: 1..2}\n{m: 1..n}": "line 3: n may have no value yet",
		"{n: 1..99999999999999999999}":        "beyond 64 bits",
		"{n: 1..100000}\nrepeat n\n  {row[n]: 0..9}": "line 2: this can make an input of over 16 MB",
		"repeat 1000000000\n  repeat 0\n    a":       "over 16 MB",
	} {
		if _, err := Parse(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}

func TestReading(t *testing.T) {
	f := mustParse(t, "{n: 0..3}\n{a[n]: 0.0..25.0}\nrepeat 0..50\n  either\n    GO {x: 1..n+1}\n  or\n    GO {y: 1..9}\nEND")
	for text, want := range map[string]string{
		"1\n2.5\nEND":          "1\n2.5\nEND\n",
		"1 \n2.5\t\nEND\n\n\n": "1\n2.5\nEND\n",
		"0\n\nEND\n":           "0\n\nEND\n",
		"4\n":                  `line 1: it has "4" where ` + "`input_format`" + ` expects n from 0 to 3`,
		"2\n1.0\nEND\n":        "line 2: the line ends where `input_format` expects more of {a[n]: 0.0..25.0}",
		"1\n2.55\nEND\n":       `line 2: it has "2.55" where ` + "`input_format`" + ` expects a from 0.0 to 25.0`,
		"1\n1.0 2.0\nEND\n":    "expects the end of the line",
		"1\n1.0\nGO 1\n":       `line 4: the input ends where ` + "`input_format`" + ` expects "GO ", or "END"`,
		"1\n1.0\nEND\nmore\n":  "line 4: it has \"more\" where `input_format` expects the end of the input",
		"1\n1.0\n" + strings.Repeat("GO 1\n", 49) + "GO 10\n": "line 52: it has \"10\"",
	} {
		in, err := f.Read(text)
		if got := fmt.Sprint(err); err == nil && in.Text != want || err != nil && !strings.Contains(got, want) {
			t.Errorf("%q: got %q, %v; want %q", text, in.Text, err, want)
		}
	}
}

func TestALongInputIsRead(t *testing.T) {
	text := "300000\n" + strings.Repeat("12 ", 299999) + "7\n" + strings.Repeat("ab\n", 100000)
	if in, err := mustParse(t, "{n: 1..300000}\n{a[n]: 0..99}\nrepeat 0..100000\n  {w: /[a-z]+/}").Read(text); err != nil || in.Text != text {
		t.Error(err)
	}
}

func TestShrinkingKeepsCountsAndFindsPlainValues(t *testing.T) {
	for _, test := range []struct{ format, from, fails, want string }{
		{"{n: 1..9}\n{a[n]: -99..99}", "5\n10 20 -37 40 50\n", `-`, "1\n-1\n"},
		{"{n: 1..9}\n{a[n]: 0.0..99.9}", "4\n3.5 17.3 8.8 17.3\n", `^[2-9]`, "2\n0.0 0.0\n"},
		{"{n: 1..5}\nrepeat n\n  {row: /[.#]{n}/}", "3\n...\n...\n..#\n", `#`, "1\n#\n"},
		{"repeat 1..9\n  WAIT {d: 1..20}", "WAIT 7\nWAIT 7\n", `^WAIT 7\nWAIT 7\n$|14`, "WAIT 14\n"},
	} {
		yes := func(string) bool { return true }
		if got := mustParse(t, test.format).Shrink(test.from, 200, yes, regexp.MustCompile(test.fails).MatchString); got != test.want {
			t.Errorf("%q shrank to %q, want %q", test.from, got, test.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for source := range examples() {
		f.Add(source, "1\n2\n")
	}
	f.Fuzz(func(t *testing.T, source, text string) {
		format, err := Parse(source)
		if err != nil {
			if mistake, ok := errors.AsType[*Error](err); !ok || mistake.Line < 1 {
				t.Fatalf("%v has no line", err)
			}
			return
		}
		format.Read(text)
		if format.largest < 2000 {
			exercise(format, 1, 3, func(text string) {
				if _, err := format.Read(text); err != nil {
					t.Fatalf("%q does not fit: %v", text, err)
				}
			})
		}
	})
}
