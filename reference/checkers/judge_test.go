package checkers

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

// unevenGame ends with four different totals, so that no mix-up goes unseen.
func unevenGame(t *testing.T) string {
	cases, err := generate(1, 4, nil)
	if err != nil || cases[3].Name != "four-different-totals" {
		t.Fatal(cases, err)
	}
	return cases[3].Input
}

const (
	boardRow = `^((?:[rbRB.] ){7}[rbRB.])$`
	counter  = `(\w+) (\w+) captured: (\d+)`
	counters = `Red peasants captured: (\d+)\n.*: (\d+)\n.*: (\d+)\n.*: (\d+)`
)

func TestFormatIsRight(t *testing.T) {
	inputs := []string{sample, unevenGame(t)}
	for _, edits := range [][]string{
		{`Final state:`, "Final layout"},
		{`Initial layout:`, "C H E C K E R S"},
		{`Initial layout:`, "Board (8 x 8), r = red peasant, R = red king"},
		{`Final state:`, "After 3 moves:"},
		{`Final state:`, "Final state..."},
		{`:$`, ":\n0 1 2 3 4 5 6 7"},
		{`:$`, ":\n+---------------+"},
		{`^\w+ \w+:\n`, ""},
		{`^\w+ \w+:\n`, "", `\n\n`, "\n"},
		{`:\n`, ":"},
		{`^\w+ \w+:$`, "...................."},
		{`([rbRB.]) `, "$1"},
		{`([rbRB.]) `, "$1  "},
		{`([rbRB.]) `, "$1\t"},
		{`([rbRB.]) `, "$1|"},
		{`\.`, "-"},
		{`\.`, "_"},
		{boardRow, "$1 "},
		{boardRow, " $1"},
		{boardRow, "3 | $1 |"},
		{boardRow + `\n`, "$1 "},
		{boardRow + `\n`, "$1"},
		{`\n`, "\r\n"},
		{`\n`, "\n\n"},
		{`\n\n`, "\n"},
		{`\n`, " "},
		{`\n`, ""},
		{`(\d)\n`, "$1"},
		{`(\d)\n`, "$1, "},
		{`(\d)\n`, "$1.\n"},
		{`(\d)\n`, "$1 pieces\n"},
		{`(\d)\n`, "$1.00\n"},
		{`captured:`, "Captured ="},
		{`captured: `, "captured:\n"},
		{`captured: `, "lost - "},
		{`captured: `, "captured:    0"},
		{`peasants`, "Peasents"},
		{`peasants`, "pawns"},
		{`peasants`, "pieces"},
		{`peasants `, ""},
		{`s captured`, " taken"},
		{`Red `, "RED ", `Black `, "black_"},
		{counter, "Number of $1 $2 captured is $3"},
		{counter, "$3 $1 $2 were captured."},
		{counter, "1. $1 $2 captured: $3"},
		{counter, "Captured $2 ($1): $3"},
		{counter, "$1$2: $3"},
		{counter, "$3"},
		{counters, "Red peasants: $1\nRed kings: $3\nBlack peasants: $2\nBlack kings: $4"},
		{counters, "Captured\tPeasants\tKings\nRed\t$1\t$3\nBlack\t$2\t$4"},
		{counters, "Red Black\nKings $3 $4\nPeasants $1 $2"},
		{counters, "RP: $1\nRK: $3\nBP: $2\nBK: $4"},
		{counters, "r captured: $1\nR captured: $3\nb captured: $2\nB captured: $4"},
		{counters, "R peasants: $1\nR kings: $3\nB peasants: $2\nB kings: $4"},
		{`(\d)\n`, "$1/n"},
		{`(\d)\n`, "${1}n"},
		{`:$`, ":\na b c d e f g h"},
		{`\nFinal`, strings.Repeat("r\nb\n", 32) + "Final"},
		{counters, "Red lost $1 peasants and $3 kings\nBlack lost $2 peasants and $4 kings"},
		{counters, "Peasants captured: red $1, black $2\nKings captured: red $3, black $4"},
		{counters, "Red:\n  peasants $1\n  kings $3\nBlack:\n  peasants $2\n  kings $4"},
		{counters, "Peasants captured by Red: $2\nPeasants captured by Black: $1\nKings captured by Red: $4\nKings captured by Black: $3"},
		{counters, "Red pieces removed: $1\nBlack pieces removed: $2\nRed kings removed: $3\nBlack kings removed: $4"},
		{`\A`, "CS1101C Checkers, 15 November 2006\nRed peasants: 12, Black peasants: 12\n"},
		{`\A`, "Welcome! Red has 12 peasants and Black has 12 peasants.\n"},
		{`Final`, "Red peasant moves from (5, 6) to (4, 7)\nBlack peasant captured at 3 6\nMove 3: red peasant takes black peasant\nFinal"},
		{`Final`, "Reading moves1.txt\n5 6 4 7\n2 5 3 6\nFinal"},
		{`\z`, "Press any key to continue . . . "},
		{`\z`, "Total pieces captured: 99\nRed kings on the board: 2\nRed peasants remaining: 12\nTotal red pieces captured: 77\n"},
	} {
		for _, input := range inputs {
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
		{"wrong-counter", 60, 90, []string{`captured: 1`, "captured: 10"}},
		{"wrong-counter", 60, 90, []string{`captured: 1`, "captured: -1"}},
		{"wrong-counter", 60, 90, []string{`captured: 1`, "captured:-1"}},
		{"wrong-counter", 60, 90, []string{`captured: 1`, "captured: 1.5"}},
		{"wrong-counter", 60, 90, []string{`Red peasants`, "Blue peasants", `Black peasants`, "Red peasants", `Blue`, "Black"}},
		{"missing-counter", 60, 90, []string{`captured: 1`, "captured: 1,5"}},
		{"missing-counter", 60, 90, []string{`captured: 1`, "captured: \x01"}},
		{"missing-counter", 60, 90, []string{`Black kings.*\n`, ""}},
		{"missing-counter", 60, 90, []string{`Black kings`, "Red kings"}},
		{"missing-counter", 60, 60, []string{`.*captured.*\n`, ""}},
		{"extra-counter", 90, 90, []string{`Black kings.*\n`, "$0$0"}},
		{"wrong-rank", 80, 99, []string{`b \. r \. b`, "b . R . b"}},
		{"wrong-final-board", 50, 90, []string{`b \. r \. b`, "b . . . b"}},
		{"wrong-final-board", 50, 90, []string{`^r \. r \. r \. \. \.`, "r . r . r .   ."}},
		{"wrong-final-board", 50, 90, []string{`^r \. r \. r \. \. \.`, "r . r . r . \x00 ."}},
		{"wrong-final-board", 0, 0, []string{`b \. r \. b`, "b . b . b", `^r \. r \. r \. \. \.`, "r . r . r . r .", `: 1`, ": 0"}},
		{"wrong-initial-board", 90, 90, []string{`layout:\n\. b`, "layout:\nb b"}},
		{"wrong-initial-board", 0, 90, []string{`\.`, "\x00"}},
		{"missing-initial-board", 90, 90, []string{`(?s)Initial.*Final`, "Final"}},
		{"missing-initial-board", 0, 0, []string{`(?s).+`, ""}},
		{"missing-final-board", 0, 0, []string{`(?s)Final.*`, ""}},
		{"extra-board", 90, 90, []string{`(?s)Final.*\n\n`, "$0$0"}},
		{"board-shape", 0, 90, []string{`^\. r \. r \. r \. r\n`, ""}},
		{"board-shape", 0, 90, []string{boardRow, "$1 ."}},
		{"board-shape", 0, 90, []string{boardRow, "$1\n."}},
	} {
		j := judge(sample, rewrite(t, mustSolve(t, sample), c.edits...))
		if percent := 100 * j.Earned / j.Possible; j.Kind != c.kind || percent < c.least || percent > c.most {
			t.Errorf("%q: %d%% and %s (%s), want %d to %d%% and %s", c.edits, percent, j.Kind, j.Reason, c.least, c.most, c.kind)
		}
	}
}

func TestSurplusCostsAFixedAmount(t *testing.T) {
	right := mustSolve(t, sample)
	again := right[strings.Index(right, "Final"):]
	want := judge(sample, right+again)
	for cut := range len(again) {
		for _, repeats := range []int{1, 50} {
			if got := judge(sample, right+strings.Repeat(again, repeats)+again[:cut]); got.Earned != want.Earned || got.Right() {
				t.Fatalf("%d repeats and %d bytes: got %+v, want %+v", repeats, cut, got, want)
			}
		}
	}
}

func TestMistakeIsExplained(t *testing.T) {
	j := judge(sample, rewrite(t, mustSolve(t, sample), `r \. b\n(\. ){7}\.`, "r . b\n. . . . . . b ."))
	want := "the final board has a black peasant on (3, 6), where there should be an empty square; the square last changed at move 3, (4, 7) to (2, 5)"
	if j.Reason != want {
		t.Errorf("the reason is %q, want %q", j.Reason, want)
	}
	focus := []reference.Square{{Row: 4, Col: 7}, {Row: 3, Col: 6}, {Row: 2, Col: 5}}
	if b := j.Boards; b.Expected[3][6] != '.' || b.Actual[3][6] != 'b' || !slices.Equal(b.Focus, focus) {
		t.Errorf("the picture is %+v", b)
	}
}

func TestValidateSaysWhy(t *testing.T) {
	for line, want := range map[string]string{
		"8 0 7 1": "the starting row is",
		"4 1 3 2": "no piece on (4, 1)",
		"2 1 3 2": "Red's turn",
		"5 0 4 0": "not a move",
		"5 0 2 3": "not a move",
		"4 7 5 6": "cannot go backwards",
		"6 1 5 0": "already holds a red peasant",
		"5 0 3 2": "no opposing piece",
		"6 1 4 3": "no opposing piece",
	} {
		if err := validate("5 6 4 7\n2 5 3 6\n" + line + "\n"); err == nil || !strings.HasPrefix(err.Error(), "line 3: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q on line 3", line, err, want)
		}
	}
}

func TestLegalMovesAreThoseThatPassTheCheck(t *testing.T) {
	moves, _, _ := readInput(unevenGame(t))
	r, g := paperRules(), newGame()
	for i, played := range moves {
		legal := g.appendLegalMoves(nil)
		for n := range 64 * 64 {
			if m := (move{square(n / 64), square(n % 64)}); g.board[m.from] != empty && (g.check(m) == nil) != slices.Contains(legal, m) {
				t.Fatalf("before move %d, the two disagree about %v", i+1, m)
			}
		}
		r.play(&g, played)
	}
}
