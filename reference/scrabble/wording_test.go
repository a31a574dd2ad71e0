package scrabble

import "testing"

// A stem that is not here has no place in the reader.
func TestEachStemIsRead(t *testing.T) {
	const opening = `Attempting to place the word`
	for pattern, wordings := range map[string][]string{
		// The outcome shares the announcement's line, where nothing else implies it.
		`\.\nUnsuccessful\.`: {
			": not placed", ": no", ": un-placed", ": non-valid", ": cannot be placed", ": cant be placed", ": isn't placed",
			": unable", ": sorry", ": false", ": bad", ": wrong", ": failure", ": rejected", ": invalid", ": illegal", ": impossible",
			": refused", ": denied", ": error", ": unplaced", ": unsuccess", ": insuccess", ": notsuccessful",
		},
		// Without the heading, the board alone would not outweigh a refusal.
		`Successful!`: {
			"No clash", "No conflicts", "No errors", "Placed\nbad luck next", "OK\nbad luck next", "Okay\nbad luck next", "Yes\nbad luck next",
			"Valid\nbad luck next", "Legal\nbad luck next", "True\nbad luck next", "Added\nbad luck next", "Accepted\nbad luck next",
		},
		`horizontally\.`:   {"horiz.", "across", "rightwards", "right", "H", "orientation 1", "dir 1"},
		`vertically\.`:     {"vert.", "downwards", "V", "orientation 2"},
		opening:            {"Atempting", "Trying", "Placing", "Putting"},
		`\((\d+), (\d+)\)`: {"row $1 col $2", "$1 and $2", "x $1 y $2", "r $1 c $2", "column $2 row $1"},
	} {
		right := mustSolve(t, sample)
		for _, wording := range wordings {
			if output := rewrite(t, right, pattern, wording); parse(output) != parse(right) {
				t.Errorf("%q for %q: %s", wording, pattern, judge(sample, output).Reason)
			}
		}
	}
}
