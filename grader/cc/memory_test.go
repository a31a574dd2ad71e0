//go:build linux

package cc_test

import (
	"strings"
	"testing"
	"time"

	"grader/grader/cc"
	"grader/grader/machine"
	"grader/grader/sandbox"
)

// driven is a function that the examiner's main calls with a block of exactly as many
// bytes as its argument has. The main frees whatever comes back.
func driven(t *testing.T, function string) (machine.Runners, cc.Unit) {
	const driver = `#include <stdlib.h>
#include <string.h>
char *f(char *, int);
int main(int count, char **words) {
	int n = strlen(words[1]);
	free(f(memcpy(malloc(n), words[1], n), n));
}`
	m, err := machine.Open(t.Context(), machine.Options{Sandbox: sandbox.Auto})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(m.Close)
	u := unit("#include <stdlib.h>\n#include <string.h>\nchar *f(char *a, int n) {\n" + function + "\nreturn a; }\n")
	u.Given = []sandbox.File{{Name: "main.c", Content: driver}}
	return m.Runners(""), u
}

func jobWith(argument string) sandbox.Job {
	limits := sandbox.Limits{CPU: time.Second, Wall: time.Second, Memory: 64 << 20, Stack: 8 << 20, Output: 1 << 20, Disk: 1 << 20}
	return sandbox.Job{Args: []string{"./program", argument}, Limits: limits}
}

func TestMisuseOfAnArgument(t *testing.T) {
	runners, u := driven(t, "if (!n || *a == 'r') n = a[n];\nelse if (*a == 's') n = strlen(a);\nelse if (*a == 'f') free(a);")
	finder, err := runners.Compiler.FindMisuse(t.Context(), u)
	if err != nil {
		t.Fatal(err)
	}
	for argument, want := range map[string]struct {
		line int
		says string
	}{
		"ok": {}, "": {4, "has 0 bytes"}, "read": {4, "offset 4"}, "string": {5, "reads outside"}, "free": {6, "The examiner's code goes wrong"},
	} {
		got, followed, err := finder.Run(t.Context(), runners.Run, jobWith(argument))
		if err != nil || !followed || (got == nil) != (want.line == 0) {
			t.Errorf("%q: got %v, %v, %v", argument, got, followed, err)
		} else if got != nil && (got.Line != want.line || !strings.Contains(string(got.Message), want.says)) {
			t.Errorf("%q: got %v, want %v", argument, got, want)
		}
	}
}

func TestLeaksAroundAnArgument(t *testing.T) {
	runners, u := driven(t, "if (*a == 'd') return NULL;\nwhile (*a == 'l' && n--) malloc(10);\nstatic void *kept; if (*a == 'k') kept = malloc(1);")
	finder, err := runners.Compiler.FindLeaks(t.Context(), u)
	if err != nil || finder == nil {
		t.Fatal(finder, err)
	}
	for argument, want := range map[string]struct {
		line   int
		amount string
		isLost bool
	}{
		"ok": {}, "drop": {0, "4 bytes in 1 block", false}, "lose": {5, "40 bytes in 4 blocks", true}, "keep": {6, "1 byte in 1 block", false},
	} {
		got, followed, err := finder.All(t.Context(), runners.Run, jobWith(argument))
		if err != nil || !followed || len(got) != min(len(want.amount), 1) {
			t.Errorf("%q: got %v, %v, %v", argument, got, followed, err)
		} else if got != nil && (got[0].At.Line != want.line || got[0].Lost != want.isLost || !strings.Contains(got[0].Amount, want.amount)) {
			t.Errorf("%q: got %v, want %v", argument, got, want)
		}
	}
}
