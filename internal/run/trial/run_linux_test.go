package trial

import (
	"slices"
	"strings"
	"testing"

	"grader/grader/cc"
	"grader/grader/config"
	"grader/grader/machine"
	"grader/grader/sandbox"
	"grader/grader/suite"
	"grader/internal/c/syntax"
	"grader/internal/program"
)

func programOf(t *testing.T, source string) *program.Program {
	m, err := machine.Open(t.Context(), machine.Options{Sandbox: sandbox.Auto})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(m.Close)
	exam := &config.Exam{Input: []string{config.Stdin}, Limits: sandbox.Limits{Memory: 256 << 20, Stack: 8 << 20, Output: 1 << 20}}
	unit := cc.Unit{Name: "a.c", Source: source, Flags: []string{"-std=c99", "-pedantic-errors", "-Wall", "-Werror"}}
	return &program.Program{Build: cc.Build{Unit: unit}, Terms: program.Terms{Exam: exam}, Runners: m.Runners("")}
}

// changeOf puts text in place of the first old in source.
func changeOf(source, old, text string) []syntax.Change {
	at := strings.Index(source, old)
	return []syntax.Change{{Span: syntax.Span{Start: at, End: at + len(old)}, Text: text}}
}

func caseExpecting(output string) []Case {
	return []Case{{Case: suite.Case{Expected: output}, Steps: 1000}}
}

func TestASwitchedEditDoesWhatTheEditedProgramWould(t *testing.T) {
	const source = `#include <stdio.h>
int main(void) {
	int sum;
	for (int i = 0; i < 4; i++) {
		int twice = 2 * i;
		if (i == 1) continue;
		switch (i) { case 2: putchar('!'); default: putchar('-'); }
		printf("%d", twice);
	}
	return sum = 0;
}
`
	const unedited = "-0!-4-6"
	edits := []struct{ old, text, prints string }{
		{"i < 4", "i < 3", "-0!-4"},
		{"i < 4", "i <= 4", "-0!-4-6-8"},
		{"i++", "i += 2", "-0!-4"},
		{"2 * i", "3 * i", "-0!-6-9"},
		{"2 * i", "i", "-0!-2-3"},
		{"continue;", "break;", "-0"},
		{"continue;", ";", "-0-2!-4-6"},
		{"putchar('!');", "putchar('!'); break;", "-0!4-6"},
		{`printf("%d", twice);`, `printf("%d", twice); if (i) break;`, "-0!-4"},
		{`printf("%d", twice);`, `if (i) continue; printf("%d", twice);`, "-0!--"},
		{"i == 1", "undeclared == 1", unedited},
	}
	p := programOf(t, source)
	board := NewBoard(Parse(p.Unit, 0))
	var picks []Pick
	for _, e := range edits {
		picks = append(picks, Pick{Switch: board.Add(changeOf(source, e.old, e.text), 1000)})
	}
	watched, err := board.Watch(t.Context(), p, 0)
	if watched == nil {
		t.Fatal("it does not build: ", err)
	}
	for i, e := range edits {
		results, err := watched.Run(t.Context(), picks[i:i+1], caseExpecting(e.prints))
		if err != nil || len(results[0]) != 1 || results[0][0].Closeness != Whole {
			t.Errorf("with %q for %q it does not print %q: %+v, %v", e.text, e.old, e.prints, results, err)
		}
	}

	results, err := watched.Count(t.Context(), caseExpecting(unedited))
	if err != nil || len(results) != 1 || results[0].Closeness != Whole {
		t.Fatalf("with no switch on: %+v, %v", results, err)
	}
	for code, want := range map[string]int{"int twice = 2 * i;": 4, "continue;": 1, "putchar('!');": 1, "putchar('-');": 3} {
		place := slices.IndexFunc(watched.Statements, func(s *syntax.Stmt) bool { return source[s.Start:s.End] == code })
		if got := results[0].Counts[place]; got != want {
			t.Errorf("%s ran %d times, want %d", code, got, want)
		}
	}
}

// What lies before a program's variables is the table through which it calls the library.
func TestAWildWriteEndsOnlyItsOwnRun(t *testing.T) {
	const source = `#include <stdio.h>
char cells[8] = "x";
int main(void) {
	for (int i = 0; i > -1; i--) cells[i] = 'x';
	return puts(cells) < 0;
}
`
	p := programOf(t, source)
	board := NewBoard(Parse(p.Unit, 0))
	wild := Pick{Switch: board.Add(changeOf(source, "-1", "-300"), 1000)}
	bench, err := board.Build(t.Context(), p, 0)
	if bench == nil {
		t.Fatal("it does not build: ", err)
	}
	results, err := bench.Run(t.Context(), []Pick{wild, {}}, caseExpecting("x\n"))
	if err != nil || len(results[0]) != 1 || !results[0][0].Crashed || len(results[1]) != 1 || results[1][0].Closeness != Whole {
		t.Errorf("got %+v, %v", results, err)
	}
}
