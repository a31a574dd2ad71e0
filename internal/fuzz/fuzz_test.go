package fuzz

import "testing"

func TestCopiesInput(t *testing.T) {
	for _, tc := range []struct {
		input, output string
		want          bool
	}{
		{"26\nattack at dawn\n", "Cipher: attack at dawn\n", true},
		{"26 attack\n", "attack\n", true},
		{"3\nattack at dawn\n", "Cipher: dwwdfn dw gdzq\n", false},
		{"3\n1 2 3\n", "1 2 3\n", true},
		{"3\n2 1 3\n", "1 2 3\n", false},
		{"7\n", "7 is prime\n", false},
		{"add apple\nadd pear\nfind pear\n", "pear\n", false},
	} {
		if copiesInput(tc.input, tc.output) != tc.want {
			t.Errorf("%q for %q copies it: %t", tc.output, tc.input, !tc.want)
		}
	}
}
