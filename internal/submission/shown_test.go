package submission

import "testing"

func TestShellWordCanBeSeenAndTyped(t *testing.T) {
	for word, want := range map[string]string{"a": "a", "": "''", "a b": "'a b'", "a\tb": `$'a\tb'`, "it's\\\r": `$'it\'s\\\r'`} {
		got := shellWord(word)
		if got != want {
			t.Errorf("%q: got %s, want %s", word, got, want)
		}
	}
}
