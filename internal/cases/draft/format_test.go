package draft

import (
	"strings"
	"testing"
	"unicode/utf8"
)

// Drafts from a watched model are tested in grader/acceptance/marking.

func FuzzEverySampleFitsItsDraft(f *testing.F) {
	f.Add("2 3\n..#\n#..\n", "1 1\n.\n")
	f.Add("3 1.5 2.7 3", "")
	f.Add("repeat\n\n{x}\tor\n", "-0 007\n")
	f.Add("8 + 1\n", "9 - 03 + 2\n")
	f.Fuzz(func(t *testing.T, a, b string) {
		if !utf8.ValidString(a) || !utf8.ValidString(b) || strings.ContainsAny(a+b, "\r\ufffd") || len(a+b) > 300 {
			t.Skip()
		}
		unwatched := &study{source: readSource(nil)}
		if draft := unwatched.draft([]string{a, b}); !fitsAll(draft, []string{a, b}) {
			t.Errorf("they do not fit\n%s", draft)
		}
	})
}
