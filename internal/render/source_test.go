package render

import (
	"strings"
	"testing"

	"grader/grader/result"
)

func TestAFunctionIsShownWithOnlyWhatItNeeds(t *testing.T) {
	const source = "#include <stdio.h>\nint helper(void) { return 1; }\nint other(void) { return 2; }\nint asked(void)\n{\n\treturn helper();\n}\n"
	r := &result.Result{Submission: result.Submission{Source: source, Function: "asked"}}
	shown := func() string { return string(viewOf(r, r.Submission.Files()[0], 1).HTML) }
	if !strings.Contains(shown(), "data-n=2") || !strings.Contains(shown(), "data-n=7") || strings.Contains(shown(), "other") {
		t.Errorf("want helper and asked alone:\n%s", shown())
	}
	r.Diagnostics = []result.Message{{Line: 1, Severity: "error", Message: "no such header"}}
	if !strings.Contains(shown(), "no such header") {
		t.Errorf("a remark outside the functions is lost:\n%s", shown())
	}
}
