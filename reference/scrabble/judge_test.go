package scrabble

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"grader/reference"
)

func mustSolve(t *testing.T, input string) string {
	t.Helper()
	output, err := paperRules().solve(input)
	if err != nil {
		t.Fatal(err)
	}
	return output
}

// rewrite applies pairs of pattern and replacement in turn.
func rewrite(t *testing.T, output string, edits ...string) string {
	t.Helper()
	before := output
	for edit := range slices.Chunk(edits, 2) {
		output = regexp.MustCompile("(?m)"+edit[0]).ReplaceAllString(output, edit[1])
	}
	if output == before {
		t.Fatalf("%q changes nothing", edits)
	}
	return output
}

// awkward has words that the reader might take for wording, a full row, and
// a line that repeats.
const awkward = `0 0 1 abcdefghijklmno
0 0 2 at
5 5 1 word
5 5 1 word
0 3 2 down
5 5 2 across
0 13 2 not
0 5 2 failed
0 14 2 ok
9 0 1 successful
9 0 1 unsuccessful
2 9 2 horizontally
9 9 1 v
9 9 2 h
9 9 1 no
9 9 1 t
9 9 1 placed
9 9 1 row
0 1 2 board
0 2 2 cat
`

const (
	announced = `Attempting to place the word (\w+) at coordinates \((\d+), (\d+)\) (\w+)\.`
	boardRow  = `^((?:[A-Z.] ){15})$`
)

func TestFormatIsRight(t *testing.T) {
	for _, edits := range [][]string{
		{`Unsuccessful\.`, "Not successful!"},
		{`Unsuccessful\.`, "Failed"},
		{`Unsuccessful\.`, "Cannot place"},
		{`Unsuccessful\.`, "The word can't be placed."},
		{`Unsuccessful\.`, "Unsucessful"},
		{`Unsuccessful\.`, "Unsuccesfull..."},
		{`Unsuccessful\.`, "Unsuccessful..."},
		{`Unsuccessful\.`, "Un-successful"},
		{`Unsuccessful\.`, "Nope"},
		{`Unsuccessful\.`, "Unsuccessful. It violates rule 3."},
		{`Unsuccessful\.`, "Clash at (3, 7)\nUnsuccessful."},
		{`Unsuccessful\.`, "Letters do not match.\nUnsuccessful."},
		{`Unsuccessful\.`, "Unsuccessful.\nThe word does not fit at (3, 7)."},
		{`Unsuccessful\.`, "UNSUCCESSFUL", `Successful!`, "SUCCESSFUL", `Scrabble Board:\n`, ""},
		{`Successful!`, "placed"},
		{`Successful!`, "Sucessful."},
		{`Successful!`, "Success"},
		{`Successful!`, "OK"},
		{`Successful!`, "Well done"},
		{`Successful!`, "No clash found.\nSuccessful!"},
		{`Successful!`, "Word placed.\nSuccessful!"},
		{`Successful!\n`, ""},
		{`^`, "Checking...\n", `Checking...\n([A-Z.] )`, "$1"},
		{`Successful!`, "\x1b[32mSuccessful!\x1b[0m"},
		{`horizontally\.`, "across", `vertically\.`, "down"},
		{`horizontally\.`, "Horizontal", `vertically\.`, "verticaly"},
		{`horizontally\.`, "horizantally.", `vertically\.`, "veritcally."},
		{`horizontally\.`, "direction 1", `vertically\.`, "direction 2"},
		{`\) (\w+)\.`, ")\n$1."},
		{`\) `, ")"},
		{`, `, ","},
		{`, `, " , "},
		{`, `, " "},
		{`, `, "."},
		{`, `, ". "},
		{`\((\d), `, "(0$1, "},
		{`Attempting`, "Attemping"},
		{`the word `, ""},
		{`the word `, "the word"},
		{`word ([A-Z])([A-Z]) `, "word $1 $2  "},
		{` at coordinates`, "at coordinates"},
		{` at coordinates`, "\n at coordinates"},
		{` at coordinates`, ""},
		{`coordinates `, "co-ordinate"},
		{announced, `ATTEMPTING TO PLACE THE WORD $1 AT COORDINATES ($2, $3) $4.`, `horizontally`, "HORIZONTALLY", `vertically`, "VERTICALLY"},
		{announced, `Placing "$1" at row $2, column $3, $4`},
		{announced, "Word: $1\nRow: $2\nColumn: $3\nDirection: $4"},
		{announced, "Read: row=$2 col=$3 dir=1 word=$1\n\n$0"},
		{announced, "$2 $3 2 h\n$0"},
		{`Board:\n`, "Board:/n"},
		{`Board:`, "Board:\nA B C D E F G H I J K L M N O"},
		{announced, `Trying $1 $4 at ($2,$3)...`},
		{announced, `Attempt 7: $1 ($2, $3) $4`},
		{announced + `\nUnsuccessful\.`, "Attempting to place the word $1 at coordinates ($2, $3) $4.\nCannot place $1 at ($2, $3) $4."},
		{`Scrabble Board:`, "scrabble board"},
		{`Scrabble Board:`, "S C R A B B L E"},
		{`Scrabble Board:`, "Board after 12 tiles (15 x 15):"},
		{`Scrabble Board:`, "Scrabble Board:\n0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 "},
		{`Scrabble Board:`, "Scrabble Board:\n------------------------------"},
		{`Scrabble Board:\n`, ""},
		{`Scrabble Board:\n`, "Scrabble Board:"},
		{`([A-Z.]) `, "$1\x01", `(word [A-Z]+)\x01`, "$1 ", `\x01`, ""},
		{`([A-Z.]) `, "$1  "},
		{`([A-Z.]) `, "$1\t"},
		{`\. `, "- "},
		{boardRow, " $1"},
		{boardRow, "12 | $1|"},
		{boardRow + `\n`, "$1"},
		{`\n`, "\r\n"},
		{`\n`, "\n\n"},
		{`\n\n`, "\n"},
		{`\n`, ""},
		{`\n`, " "},
		{`ly\.\n`, "ly "},
		{`\nAttempting`, "\n..............................\nAttempting"},
		{`\nAttempting`, "\n==========\nAttempting"},
		{`\A`, "CS1101C Practical Exam 2007\nSession 1 (0800 - 0945 hours)\nThe board is 15 x 15.\n1 = horizontal, 2 = vertical\n"},
		{`\A`, "Welcome to Scrabble! Words go from (0, 0) to (14, 14).\n"},
		{`\A`, "===== Begin Sample Output =====\n", `\z`, "===== End Sample Output =====\n"},
		{`\A`, "Place each word between (0, 0) and (14, 14).\n"},
		{`\z`, "Press any key to continue . . . "},
		{`\z`, "No more words.\nProgram finished successfully.\n"},
		{`\z`, "\nWords placed: 7, failed: 13\n"},
		{`\z`, "\nTotal words 20 7 successful\n"},
	} {
		for _, input := range []string{sample, awkward} {
			right := mustSolve(t, input)
			output := rewrite(t, right, edits...)
			if j := judge(input, output); !j.Right() || parse(output) != parse(right) {
				t.Errorf("%q: %s", edits, j.Reason)
			}
		}
	}
}

func TestDataIsNeverFormat(t *testing.T) {
	for _, c := range []struct {
		kind        string
		least, most int // per cent
		edits       []string
	}{
		{"word-case", 70, 99, []string{`word HELLO`, "word heLlo"}},
		{"wrong-word", 70, 99, []string{`word HELLO`, "word HELL"}},
		{"wrong-word", 70, 99, []string{`word HELLO`, "word HELLO\x7f"}},
		{"wrong-word", 70, 99, []string{`word SNOW `, "word "}},
		{"wrong-coordinates", 70, 99, []string{`\(3, 5\)`, "(5, 3)"}},
		{"wrong-coordinates", 70, 99, []string{`\(3, 5\)`, "(3, 50)"}},
		{"wrong-coordinates", 70, 99, []string{`\(3, 5\)`, "(-3, 5)"}},
		{"wrong-direction", 70, 99, []string{`horizontally`, "vertically"}},
		{"wrong-direction", 70, 80, []string{` \w+ally`, ""}},
		{"wrong-direction", 70, 99, []string{`horizontally\.`, "horizontally.\nvertically."}},
		{"wrong-direction", 70, 99, []string{`horizontally\.`, "horizontally vertically."}},
		{"wrong-word", 70, 99, []string{`word HELLO`, "word \x00HELLO"}},
		{"missing-announcement", 70, 80, []string{announced, ""}},
		{"rejected-legal", 30, 40, []string{`Successful!`, "Unsuccessful!"}},
		{"missing-outcome", 60, 99, []string{`Unsuccessful\.\n`, ""}},
		{"extra-outcome", 80, 99, []string{`Unsuccessful\.\n`, "$0$0"}},
		{"accepted-clash", 0, 70, []string{`Unsuccessful\.`, "Successful!"}},
		{"rejected-legal", 0, 0, []string{`Successful!\nScrabble Board:\n(.*\n){15}`, "Unsuccessful.\n"}},
		{"missing-board", 0, 0, []string{`Unsuccessful\.`, "Successful!", `Scrabble Board:\n(.*\n){15}`, ""}},
		{"missing-board", 50, 60, []string{`Scrabble Board:\n(.*\n){15}`, ""}},
		{"missing-attempt", 80, 99, []string{`.*SNOW.*\n.*\n`, ""}},
		{"missing-attempt", 50, 70, []string{`(?s)Attempting to place the word LO .*`, ""}},
		{"missing-attempt", 0, 0, []string{`(?s).+`, ""}},
		{"extra-attempt", 90, 99, []string{`.*SNOW.*\n.*\n`, "$0$0"}},
		{"extra-board", 90, 99, []string{`\A`, strings.Repeat(strings.Repeat(". ", 15)+"\n", 15)}},
		{"extra-board", 90, 99, []string{`\z`, "Final board:\n" + strings.Repeat(strings.Repeat(". ", 15)+"\n", 15)}},
		{"wrong-board", 70, 99, []string{`H E L`, "h E L"}},
		{"wrong-board", 50, 99, []string{`H E L`, "H A L"}},
		{"wrong-board", 70, 99, []string{`\. `, "\x00 "}},
		{"wrong-board", 70, 99, []string{`\. H`, "- H"}},
		{"board-shape", 50, 99, []string{`Board:\n.*\n`, "Board:\n"}},
		{"board-shape", 50, 99, []string{`\. $`, ""}},
		{"board-shape", 50, 99, []string{`\. $`, ". . "}},
		{"board-shape", 50, 99, []string{`\z`, strings.Repeat("\x00 ", 15) + "\n"}},
	} {
		j := judge(sample, rewrite(t, mustSolve(t, sample), c.edits...))
		if percent := 100 * j.Earned / j.Possible; j.Kind != c.kind || percent < c.least || percent > c.most {
			t.Errorf("%.80q: %d%% and %s (%s), want %d to %d%% and %s", c.edits, percent, j.Kind, j.Reason, c.least, c.most, c.kind)
		}
	}
}

func TestSurplusCostsAFixedAmount(t *testing.T) {
	const again = "\nAttempting to place the word LOWLY at coordinates (3, 7) vertically.\nUnsuccessful.\n"
	right := mustSolve(t, sample)
	want := judge(sample, right+again)
	for cut := range len(again) {
		for _, repeats := range []int{1, 3, 1000} {
			if got := judge(sample, right+strings.Repeat(again, repeats)+again[:cut]); got != want || got.Right() {
				t.Fatalf("%d repeats and %d bytes: got %+v, want %+v", repeats, cut, got, want)
			}
		}
	}
}

func TestFixedOutcomeEarnsLittle(t *testing.T) {
	cases, err := generate(1, 20, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, outcome := range []string{"Successful!", "Unsuccessful."} {
		for _, c := range cases {
			attempts, _ := readInput(c.Input)
			var output []byte
			for _, s := range playSteps(attempts) {
				output = append(appendAnnouncement(output, s.attempt), outcome...)
			}
			if j := judge(c.Input, string(output)); j.Earned > 0 {
				t.Errorf("%s: always %q earns %d of %d", c.Name, outcome, j.Earned, j.Possible)
			}
		}
	}
}

func TestMistakeIsExplained(t *testing.T) {
	const input = "0 0 1 a\n2 3 2 cat\n"
	r := paperRules()
	r.isFirst = func(*game) bool { return true }
	output, _ := r.solve(input)
	j := judge(input, output)
	if want := "word 2, CAT, was accepted, but it touches no tile"; j.Reason != want {
		t.Errorf("the reason is %q, want %q", j.Reason, want)
	}
	focus := []reference.Square{{Row: 2, Col: 3}, {Row: 3, Col: 3}, {Row: 4, Col: 3}}
	if b := j.Boards; b.Expected[2][3] != '.' || b.Actual[2][3] != 'C' || !slices.Equal(b.Focus, focus) {
		t.Errorf("the picture is %+v", b)
	}
}

func TestValidateSaysWhy(t *testing.T) {
	for line, want := range map[string]string{
		"15 0 1 a":               "the row is",
		"0 x 1 a":                "the column is",
		"0 0 3 a":                "the direction is",
		"0 0 1 it's":             "other than letters",
		"0 0 1 abcdefghijklmnop": "16 letters",
		"0 13 1 cat":             "room for 2 letters",
		"13 0 2 cat":             "room for 2 letters",
	} {
		if err := validate("0 0 1 a\n" + line + "\n"); err == nil || !strings.HasPrefix(err.Error(), "line 2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q on line 2", line, err, want)
		}
	}
}
