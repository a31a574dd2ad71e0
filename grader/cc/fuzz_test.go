package cc

import (
	"strings"
	"testing"
	"unicode/utf8"

	"grader/grader/sandbox"
)

func FuzzReadingGCC(f *testing.F) {
	f.Add("exam.c:3:1: error: x\n./ccAb12Cd.o: undefined reference to `f'\n")
	f.Add("# 2 \"exam.c\" 3\n#include <a.h>\nstruct\n#line 4\n# /*\n*/ 5 \\\n\"\xff")
	f.Add("char *t[] = {0}; int f(a) int a; { x: do if (a) (t[0])++; else goto x; while (f(f, (int[]){1})); }")
	f.Fuzz(func(t *testing.T, s string) {
		for _, message := range parseDiagnostics(tidyOutput(s), Unit{Name: "exam.c", Source: s}) {
			if !utf8.ValidString(string(message.Message)) || strings.ContainsAny(string(message.Message), "\x1b\n") {
				t.Errorf("unsafe message %q", message.Message)
			}
		}
		view := newUnitView(Unit{Name: "exam.c", Given: []sandbox.File{{Name: "given.c", Content: s}}})
		data := &declarations{functions: map[place]bool{{"f", 2}: true}, outer: map[place]declaration{{"t", 2}: {isVariable: true, pointsToConstants: true}}}
		view.addDefinitions("exam.c", view.readPreprocessed("# 2 \"exam.c\"\n"+s), data)
		view.readCallGraph("exam.c", s)
		found := inspection{unit: view.unit, bans: Bans{Rules: Rules(), Allowed: new([]string), Within: []string{"f"}}}
		found.check(view.whole())
		found.checkWithin(view)
		found.requireRecursion(view, found.bans.Within)
		if blanked, _ := withoutLineDirectives(s); strings.Count(blanked, "\n") != strings.Count(s, "\n") {
			t.Errorf("the lines moved: %q", blanked)
		}
	})
}
