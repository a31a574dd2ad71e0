package trial

import (
	"strings"
	"testing"

	"grader/internal/c/syntax"
)

func TestEveryTurnOfALoopIsCounted(t *testing.T) {
	for source, want := range map[string]string{
		"while (a) b();":          "while (grader_step(),a) b();",
		"for (i = f(1); ; ) b();": "for (i = f(1); ;grader_step() ) b();",
		"for (;; i++) b();":       "for (;;grader_step() ,i++) b();",
		`puts("while (a)");`:      `puts("while (a)");`,
	} {
		if got := withSteps(source); got != want {
			t.Errorf("%s becomes %s, want %s", source, got, want)
		}
	}
}

func TestEqualEditsShareASwitch(t *testing.T) {
	const source = "int size = 3;\nint main(void) { return 1 + size; }\n"
	change := func(old, text string) []syntax.Change {
		at := strings.Index(source, old)
		return []syntax.Change{{Span: syntax.Span{Start: at, End: at + len(old)}, Text: text}}
	}
	board := NewBoard(syntax.Parse(source))
	minus, times := board.Add(change("+", "-"), 100), board.Add(change("+", "*"), 100)
	if again := board.Add(change("+", "-"), 100); minus == 0 || times == minus || again != minus {
		t.Errorf("the switches are %d, %d and %d", minus, times, again)
	}
	if board.Add(change("3", "4"), 100) != 0 || board.Add(change("+", "/"), 1) != 0 {
		t.Error("an edit outside every function, or with no room, got a switch")
	}
	for _, code := range []string{"1 - size", "1 * size", "1 + size"} {
		if !strings.Contains(board.source(), code) {
			t.Errorf("%q is not in:\n%s", code, board.source())
		}
	}
}

// The program under trial could write the results itself.
func FuzzResults(f *testing.F) {
	f.Add("1000000 3 17 0 2 -5 x 99999999999999999999 1 1")
	f.Fuzz(func(t *testing.T, line string) {
		for _, r := range (&Bench{places: 2}).read(line) {
			if r.Closeness < 0 || r.Closeness > Whole || r.Steps < 0 || len(r.Counts) != 2 {
				t.Errorf("read %+v", r)
			}
		}
	})
}

func TestEditsThatComeToTheSameCodeShareIt(t *testing.T) {
	const source = "int main(void) { return 1 + 1; }\n"
	at := func(start, end int, text string) []syntax.Change {
		return []syntax.Change{{Span: syntax.Span{Start: start, End: end}, Text: text}}
	}
	board := NewBoard(syntax.Parse(source))
	sum := strings.Index(source, "1 + 1")
	first := board.Add(at(sum+2, sum+3, "-"), 100)
	if second := board.Add(at(sum, sum+5, "1 /* less */ -\n1"), 0); first == 0 || second == 0 {
		t.Errorf("the switches are %d and %d", first, second)
	}
	if copies := strings.Count(board.source(), "1 - 1"); copies != 1 {
		t.Errorf("there are %d copies in:\n%s", copies, board.source())
	}
}
