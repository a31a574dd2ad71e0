package judge

import (
	"regexp"
	"strings"
	"testing"

	"grader/grader/config"
	"grader/grader/result"
	"grader/reference"
)

func everyComparison() map[string]*config.Exam {
	return map[string]*config.Exam{
		"tiers":            {Compare: config.Tiers},
		"exact":            {Compare: config.Exact},
		"tokens":           {Compare: config.Tokens},
		"absolute":         {Compare: config.Numbers, Tolerance: config.Tolerance{Size: 0.01}},
		"relative":         {Compare: config.Numbers, Tolerance: config.Tolerance{Size: 0.01, Relative: true}},
		"pattern":          {Compare: config.Pattern, Pattern: regexp.MustCompile(`\d`)},
		"tolerant pattern": {Compare: config.Pattern, Pattern: regexp.MustCompile(`: *(\S+)`), Tolerance: config.Tolerance{Size: 0.01}},
	}
}

func verdict(t *testing.T, exam *config.Exam, input, expected, output string) result.Verdict {
	t.Helper()
	outcome, err := New(exam, reference.Paper{}, Evidence{Cases: []Answer{{Input: input, Expected: expected}}}).Weigh(t.Context(), Answer{Input: input, Expected: expected, Output: output})
	if err != nil {
		t.Fatal(err)
	}
	if (outcome.Verdict == result.Wrong) == outcome.Right() || outcome.Verdict != result.Pass && outcome.Reason == "" {
		t.Errorf("%q for %q: inconsistent %+v", output, expected, outcome)
	}
	return outcome.Verdict
}

func TestSignsDigitsAndPointsAreNeverFormat(t *testing.T) {
	for name, exam := range everyComparison() {
		for _, output := range []string{"10", "-1", "1.5", ".1", "11", ""} {
			if got := verdict(t, exam, "", "captured: 1\n", "captured: "+output+"\n"); got != result.Wrong {
				t.Errorf("%s: %q for 1 is %s", name, output, got)
			}
		}
	}
}

func TestVerdicts(t *testing.T) {
	tests := []struct {
		comparison, input, expected, output string
		want                                result.Verdict
	}{
		{"tiers", "", "a\nb\n", "\n\na \r\nb", result.Whitespace},
		{"tiers", "", "Sum: 5\n", "sum=5.\n", result.Misformat},
		{"tiers", "", "Sum: 5\n", " Sum: 5\n", result.Misformat},
		{"tiers", "", "Sum: 5\n", "Enter two numbers: Sum: 5\nPress any key\n", result.Misformat},
		{"tiers", "", "Sum: 5\n", "Sum: 5.0\n", result.Misformat},
		{"tiers", "", "Sum: 5\n", "=== Adder ===\nWelcome\nEnter number 1: Please enter it > Sum: 5\nGoodbye\n", result.Misformat},
		{"tiers", "", "Enter n: 5\n", "Welcome!\nEnter n: 5\n", result.Misformat},
		{"tiers", "", "Invalid\n", "Invalid\nFactorial equals one\n", result.Wrong},
		{"tiers", "", "3 == 3\n", "3 != 3\n", result.Wrong},
		{"tiers", "", "3 <= 4\n", "3 < 4\n", result.Wrong},
		{"tiers", "", "1 2\n", "12\n", result.Wrong},
		{"tiers", "", "YES\n", "NO\n", result.Wrong},
		{"tiers", "", "It is prime\n", "Well it is not so\nIt is prime\n", result.Wrong},
		{"tiers", "hello", "HELLO\n", "hello\n", result.Wrong},
		{"tiers", "a,b", "b,a\n", "b a\n", result.Wrong},
		{"tiers", "", "Grade A\n", "Grade a\n", result.Wrong},
		{"tiers", "", " *\n***\n", "*\n***\n", result.Wrong},
		{"exact", "", "a\n", "a", result.Wrong},
		{"tokens", "", "a b\n", " a\n\tb", result.Pass},
		{"tokens", "", "a b\n", "A b\n", result.Wrong},
		{"absolute", "", "x=3.14,\n", "x=3.15,", result.Pass},
		{"absolute", "", "2\n", "1.999\n", result.Pass},
		{"absolute", "", "0.001\n", "1e-3\n", result.Pass},
		{"absolute", "", "3.14\n", "3.151\n", result.Wrong},
		{"absolute", "", "100.0\n", "100.5\n", result.Wrong},
		{"absolute", "", "1.0\n", "nan\n", result.Wrong},
		{"absolute", "", "x 1.0\n", "y 1.0\n", result.Wrong},
		{"relative", "", "100.0\n", "100.5\n", result.Pass},
		{"relative", "", "1000\n", "1001\n", result.Wrong},
		{"pattern", "", "5 12\n", "Number? The answers are 5 and 12.", result.Pass},
		{"tolerant pattern", "", "Mean: 0.33\n", "Give numbers? Average:0.333\r\n", result.Pass},
	}
	for _, test := range tests {
		if got := verdict(t, everyComparison()[test.comparison], test.input, test.expected, test.output); got != test.want {
			t.Errorf("%s: %q for %q is %s, want %s", test.comparison, test.output, test.expected, got, test.want)
		}
	}
}

func TestAPatternThatFindsNothingIsTheExaminersError(t *testing.T) {
	if _, err := New(everyComparison()["pattern"], reference.Paper{}, Evidence{}).Weigh(t.Context(), Answer{Expected: "none\n"}); err == nil {
		t.Error("silence would pass")
	}
}

func TestReasonsPointAtTheDifference(t *testing.T) {
	for output, want := range map[string]string{
		"a\nb":       "line 2 of the output lacks its newline",
		"a \nb\n":    "line 1 of the output is “a·” where “a” is expected",
		"a\n":        "ends after its line 1",
		"a\nb\n\n":   "goes on with a blank line",
		"":           "printed nothing",
		"\na\nb\n":   "line 1 of the output is a blank line",
		"a\nb\x00\n": `“b\x00”`,
	} {
		if got := firstDifference("a\nb\n", output, nil); !strings.Contains(got, want) {
			t.Errorf("%q: %q does not say %q", output, got, want)
		}
	}
}

func FuzzCompare(f *testing.F) {
	f.Add("3", "Sum: 1.5\n", "sum :\xff -.5e\n\n")
	f.Fuzz(func(t *testing.T, input, expected, output string) {
		expected += ": 1"
		for name, exam := range everyComparison() {
			verdict(t, exam, input, expected, output)
			if got := verdict(t, exam, input, expected, expected); got != result.Pass {
				t.Errorf("%s: the expected output itself is %s", name, got)
			}
		}
	})
}
