package harmless

import (
	"strings"
	"testing"

	"grader/internal/judge/scan"
)

func TestSameValue(t *testing.T) {
	for _, test := range []struct {
		want, got string
		same      bool
	}{
		{"5", "5.0", true}, {"3.14", "3.1416", true}, {"0", "-0", true}, {"1000", "1e+03", true}, {"2.50", "2.5", true},
		{"3.14", "3.1", false}, {"3.14", "3.146", false}, {"5", "5.2", false}, {"5", "-5", false}, {"21", "021", false},
		{"9007199254740993", "9007199254740992.0", false}, {"a", "A", false},
	} {
		if (Style{}).SameValue(test.want, test.got) != test.same {
			t.Errorf("%+v", test)
		}
	}
	if !(Style{PadsWithZeros: true}).SameValue("09", "9") {
		t.Error("a zero that only pads is taken for data")
	}
}

func TestSameWord(t *testing.T) {
	style := Style{Words: map[string]bool{"accepted": true, "possible": true, "even": true, "total": true, "maior": true, "major": true}}
	for _, test := range []struct {
		want, got string
		same      bool
	}{
		{"accepted", "acepted", true}, {"accepted", "accpeted", true}, {"possible", "passable", true}, {"total", "totals", true},
		{"possible", "impossible", false}, {"even", "ever", false}, {"accepted", "excepted", false},
		{"maior", "major", false}, {"maior", "manor", false},
	} {
		if style.SameWord(test.want, test.got) != test.same {
			t.Errorf("%+v", test)
		}
	}
}

func TestInNotationOf(t *testing.T) {
	for _, test := range [][3]string{
		{"3.50", "3,50", "3.50"}, {"1200300", "1,200,300", "1200300"}, {"ff", "0xff", "ff"},
		{"$-3", "-$3", "$-3"}, {"1f", "0x1F", "1f"}, {"100 200", "100,200", "100,200"}, {"1,2 0.5", "1,2 0,5", "1,2 0,5"},
	} {
		if got := (Style{PrintsHex: true}).InNotationOf(test[0], test[1]); got != test[2] {
			t.Errorf("%q: got %q", test, got)
		}
	}
}

func TestCheck(t *testing.T) {
	line := func(isOptional bool, label, value string) Expected {
		return Expected{Pieces: []Piece{{Words: strings.Fields(label), Optional: isOptional}, {Value: value}}}
	}
	totals := []Expected{line(true, "largest", "9"), line(true, "smallest", "2")}
	profit := []Expected{line(false, "net profit", "3")}
	bar := []Expected{{Line: scan.Line{Tokens: scan.Tokens("**")}, Pieces: []Piece{{Value: "*"}, {Value: "*"}}, Symbols: "*", Alone: true}}
	for _, test := range []struct {
		expected []Expected
		// printed has # at the start of each banner.
		printed    string
		isHarmless bool
	}{
		{totals, "LARGEST = 9; smalest -> 2.", true},
		{totals, "9\n2", true},
		{totals, "#Welcome\nLargest:\n9\n-----\nSmallest:\n2\n#Bye", true},
		{totals, "Smallest: 9\nLargest: 2", false},
		{totals, "Max: 9\nMin: 2", false},
		{totals, "#Smallest\n9\n#Largest\n2", false},
		{totals, "Largest: 9\nSmallest: 2 2", false},
		{totals, "Largest: 9", false},
		{profit, "NetProfit 3", true},
		{profit, "3", false},
		{profit, "No net profit: 3", false},
		{totals, "9 smallest\n2", false},
		{totals, "** Largest ** => 9!\n- Smallest: '2'", true},
		{profit, "Net !profit: 3", false},
		{profit, "Net profit: - 3", false},
		{profit, "Net profit: 3-", false},
		{profit, "Net profit: (3)", false},
		{profit, "Net profit < 3", false},
		{profit, "Net profit: 3¢", false},
		{bar, "| * *", true},
		{bar, "***", false},
		{bar, "*\n*", false},
	} {
		var printed []Printed
		for l := range scan.Lines(test.printed) {
			printed = append(printed, Printed{Line: l, IsBanner: strings.HasPrefix(l.Text, "#")})
		}
		if (Style{}).Check(test.expected, printed) != test.isHarmless {
			t.Errorf("%q: harmless should be %v", test.printed, test.isHarmless)
		}
	}
}
