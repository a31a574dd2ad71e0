package format

import "testing"

func TestWhatACaseMayDifferIn(t *testing.T) {
	const list = "{n: 0..3}\n{a[n]: 0.00..9.99}\nEND"
	for _, c := range []struct{ format, text, want string }{
		{"{h: 00..23}:{m: 00..59}", "01:00\n", "01:00\n"},
		{"{h: 00..23}:{m: 00..59}", "1:0\n", "01:00\n"},
		{"{h: 0..23}", "01\n", ""},
		{"{t: -09.5..10.0}", "-01.5\n", "-01.5\n"},
		{"{# a note}\nrepeat 2  {# guessed: the count}\n  # {a: 1..2}  {# more}", "# 1\n# 2\n", "# 1\n# 2\n"},
		{"{x: /[ {# ]/}", "#\n", "#\n"},
		{list, "2 1.5\n3 END", ""},
		{AnyLayout + "\n" + list, "\n2 1.5\n03 END", "2\n1.50 3.00\nEND\n"},
		{AnyLayout + "\n" + list, "0 END", "0\n\nEND\n"},
		{AnyLayout + "\n" + list, "2 1.5 END", ""},
		{AnyLayout + "\n" + list, "1 1.555 END", ""},
		{AnyLayout + "\n{a: 1..9} {b: 1..9}", "12", ""},
	} {
		f, err := Parse(c.format)
		if err != nil {
			t.Fatalf("%q: %v", c.format, err)
		}
		if in, _ := f.Read(c.text); in.Text != c.want {
			t.Errorf("%q reads %q as %q, want %q", c.format, c.text, in.Text, c.want)
		}
	}
}

func TestAnInputMayEndWithoutANewline(t *testing.T) {
	f, err := Parse("{n: 1..9}\n{no last newline}  {# as in the samples}\n")
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{"7", "7\n"} {
		if in, err := f.Read(text); err != nil || in.Text != "7" {
			t.Errorf("%q is read as %q (%v)", text, in.Text, err)
		}
	}
}
