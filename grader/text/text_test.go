package text

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestDecode(t *testing.T) {
	for _, saved := range []string{
		"é1\n23\n", "\ufeffé1\r\n23\r\n", "\xe91\r23\r", "é1\r\r\n23\n",
		"\xff\xfe\xe9\x001\x00\n\x002\x003\x00\n\x00", "\x00\xe9\x001\x00\n\x002\x003\x00\n",
	} {
		if got := Decode([]byte(saved)); got != "é1\n23\n" {
			t.Errorf("%q reads as %q", saved, got)
		}
	}
}

func TestClip(t *testing.T) {
	for s, want := range map[string]string{"a\nb\n": "a\nb\n", "a\nb\nc": "a\nb\n…", "abcdé": "abcd…", "abcde": "abcde"} {
		if got := Clip(s, 2, 5); got != want {
			t.Errorf("%q becomes %q, want %q", s, got, want)
		}
	}
}

func FuzzVisible(f *testing.F) {
	for _, pair := range [][2]string{{"a ", "a·"}, {"\xff", `\xff`}, {"\t", `\t`}, {"a", "a\u200b"}, {"\x1b[2J", "\u202e"}} {
		f.Add(pair[0], pair[1])
	}
	f.Fuzz(func(t *testing.T, a, b string) {
		if a != b && Visible(a) == Visible(b) {
			t.Errorf("%q and %q look alike", a, b)
		}
		for _, shown := range []string{Visible(a), Line(b), Line(Decode([]byte(a)))} {
			if !utf8.ValidString(shown) || strings.ContainsFunc(shown, func(r rune) bool { return !unicode.IsPrint(r) }) {
				t.Errorf("%q is not safe to print", shown)
			}
		}
	})
}

func TestOtherScriptsStayReadable(t *testing.T) {
	for _, name := range []string{"علی\u200cرضا", "สมศักดิ์"} {
		if Line(name) != name || Visible(name) != name {
			t.Errorf("%q is shown as %q", name, Visible(name))
		}
	}
	for saved, want := range map[string]string{"// 你好 caf\xe9": "// 你好 café", "// \xc4\xe3\xba\xc3": "// 你好", "fun\xe7\xe3o": "função", "a\u200cb": `a\u200cb`} {
		if got := Line(AsUTF8(saved)); got != want {
			t.Errorf("%q is shown as %q, want %q", saved, got, want)
		}
	}
}
