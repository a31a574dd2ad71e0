package repair

import "testing"

func TestOriginalLine(t *testing.T) {
	const was = "a\nb\nc\nd"
	for _, tc := range []struct {
		name, now  string
		line, want int
	}{
		{name: "nothing changed", now: was, line: 3, want: 3},
		{name: "before a change", now: "a\nb\nnew\nc\nd", line: 2, want: 2},
		{name: "an added line", now: "a\nb\nnew\nc\nd", line: 3, want: 2},
		{name: "after an added line", now: "a\nb\nnew\nc\nd", line: 4, want: 3},
		{name: "added at the top", now: "new\na\nb\nc\nd", line: 1, want: 1},
		{name: "added at the end", now: "a\nb\nc\nd\nnew", line: 5, want: 4},
		{name: "a changed line", now: "a\nB\nc\nd", line: 2, want: 2},
		{name: "the second half of a split line", now: "a\nb1\nb2\nc\nd", line: 3, want: 2},
		{name: "after deleted lines", now: "a\nd", line: 2, want: 4},
		{name: "after two changes", now: "new\nnewer\na\nb\nd", line: 5, want: 4},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := OriginalLine(was, tc.now, tc.line); got != tc.want {
				t.Errorf("line %d of %q stands for line %d, want %d", tc.line, tc.now, got, tc.want)
			}
		})
	}
}
