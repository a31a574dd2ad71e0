package call_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"grader/internal/call"
)

const prelude = `#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
typedef struct { int x; double y; } Point;
typedef struct { char name[6]; long mark; } Student;
typedef struct node { int value; struct node *next; } Node, *List;
typedef struct twice { char letter; struct twice *prev, *next; } Twice;
typedef struct tree { struct tree *left, *right; int key; } Tree;
`

// gcc builds the tests' own sources, which need no sandbox.
func gcc(t testing.TB, sources ...string) (path string) {
	t.Helper()
	dir := t.TempDir()
	path = filepath.Join(dir, "program")
	args := []string{"-g", "-w", "-fsigned-char", "-o", path}
	for i, source := range sources {
		name := filepath.Join(dir, string(rune('a'+i))+".c")
		if err := os.WriteFile(name, []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		args = append(args, name)
	}
	if output, err := exec.Command("gcc", args...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s\n%s", err, output, sources[0])
	}
	return path
}

// signatures builds some functions once, and returns a reader of their signatures.
func signatures(t testing.TB, code string) func(name string) call.Signature {
	t.Helper()
	binary, err := os.ReadFile(gcc(t, prelude+code+"\nint main(void) {}"))
	if err != nil {
		t.Fatal(err)
	}
	return func(name string) call.Signature {
		s, err := call.ReadSignature(string(binary), prelude+code, name)
		if err != nil {
			t.Fatal(name, err)
		}
		return s
	}
}

func function(t testing.TB, s call.Signature, settings call.Settings) *call.Function {
	t.Helper()
	f, err := call.New(s, settings)
	if err != nil {
		t.Fatalf("%s: %v", s.Header, err)
	}
	return f
}

func outcome(t testing.TB, program, input string) call.Outcome {
	t.Helper()
	cmd := exec.Command(program)
	cmd.Stdin = strings.NewReader(input)
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", input, err, output)
	}
	return call.ReadOutcome(string(output))
}
