package csource

import (
	"slices"
	"strings"
	"testing"
)

func FuzzTokens(f *testing.F) {
	for _, seed := range []string{"int main(){return 'a'<<=1;}", "/* open", "\"open\\", "#define A \\\n 1\n// x\\\ny", "\xff'"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		var joined strings.Builder
		for _, token := range Tokens(source) {
			if want := 1 + strings.Count(joined.String(), "\n"); token.Line != want {
				t.Fatalf("%q is on line %d, not %d", token.Text, want, token.Line)
			}
			joined.WriteString(token.Text)
		}
		if joined.String() != source {
			t.Fatalf("tokens join to %q", joined.String())
		}
		for _, mutant := range Mutants(source) {
			if strings.Count(mutant.Source, "\n") != strings.Count(source, "\n") {
				t.Fatalf("%s moved the lines", mutant.Change)
			}
		}
	})
}

func TestWordsInCommentsAndStringsAreNotWords(t *testing.T) {
	var words []string
	for _, token := range Tokens("a /* b */ \"c \\\" d\" '\"' e // f\ng") {
		if token.Kind == Word {
			words = append(words, token.Text)
		}
	}
	if want := []string{"a", "e", "g"}; !slices.Equal(words, want) {
		t.Errorf("words are %q, want %q", words, want)
	}
}

func TestMutants(t *testing.T) {
	var got []string
	for _, mutant := range Mutants("#include <a.h>\n#define N 8\nvoid f(int *p) {\n int n;\n if (n < N) g(n);\n}\n") {
		got = append(got, mutant.Change+" on "+strings.Split(mutant.Source, "\n")[mutant.Line-1])
	}
	want := []string{
		"8 became 9 on #define N 9",
		"8 became 7 on #define N 7",
		"< became <= on  if (n <= N) g(n);",
		"< became > on  if (n > N) g(n);",
		"g(n); was dropped on  if (n < N) ;",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
