package cc

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzReadingGCC(f *testing.F) {
	f.Add("exam.c:3:1: error: x\n./ccAb12Cd.o: undefined reference to `f'\n")
	f.Add("# 2 \"exam.c\" 3\n#include <a.h>\nstruct\n#line 4\n# /*\n*/ 5 \\\n\"\xff")
	f.Fuzz(func(t *testing.T, s string) {
		for _, message := range parseDiagnostics(tidyOutput(s), Unit{Name: "exam.c", Source: s}) {
			if !utf8.ValidString(string(message.Message)) || strings.ContainsAny(string(message.Message), "\x1b\n") {
				t.Errorf("unsafe message %q", message.Message)
			}
		}
		view := unitView{unit: Unit{Name: "exam.c"}, calls: map[string][]place{}}
		view.readPreprocessed(s)
		view.readCallGraph(s)
		if blanked, _ := withoutLineDirectives(s); strings.Count(blanked, "\n") != strings.Count(s, "\n") {
			t.Errorf("the lines moved: %q", blanked)
		}
	})
}
