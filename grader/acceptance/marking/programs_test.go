//go:build linux

package marking_test

import (
	. "grader/internal/rig"

	"strings"
	"testing"
)

// joinModel prints its two arguments in brackets, and fails without two.
const joinModel = `#include <stdio.h>
int main(int argc, char **argv)
{
	if (argc != 3) {
		puts("usage: e A B");
		return 2;
	}
	printf("[%s][%s]\n", argv[1], argv[2]);
	return 0;
}
`

func joinExam(t *testing.T, settings string) *Folder {
	f := NewFolder(t)
	f.Write("grader.yaml", "exams:\n  e:\n    source: e.c\n    model: model.c\n    input: [argv]\n    "+settings+
		"\n    input_format: |\n      repeat 0..3\n        {word: /[a-c ]{0,4}/}\n")
	f.Write("model.c", joinModel)
	for name, input := range map[string]string{"plain": "a\nb\n", "empty": "\nb\n", "spaced": "a b\n c\n", "none": "", "one": "a\n"} {
		f.Write("cases/e/"+name+".in", input)
	}
	return f
}

func TestArgumentsAndExitStatus(t *testing.T) {
	t.Parallel()
	f := joinExam(t, "compare: tokens\n    exit_status: nonzero")
	f.Write("s/right/e.c", joinModel)
	f.Write("s/own-refusal/e.c", strings.NewReplacer("return 2", "return 1", "usage: e A B", "No").Replace(joinModel))
	f.Write("s/never-fails/e.c", Replaced(t, joinModel, "return 2", "return 0"))
	f.Write("s/crashes/e.c", Replaced(t, joinModel, "return 2", "return *(volatile int *)0"))
	f.Write("s/no-empty/e.c", Replaced(t, joinModel, "argc != 3", "argc != 3 || !*argv[1]"))
	f.Run("run", "s")
	f.Want("right", "graded 100", "own-refusal", "graded 100", "never-fails", "graded 60", "crashes", "graded 50", "no-empty", "graded 80")
	Says(t, f.Run("show", "no-empty"), "./e '' ''")
	Says(t, f.Run("show", "never-fails"), "exits with status 0", "earns 100")

	f.Run("gen-cases", "--count", "12", "--seed", "1")
	f.Write("grader.yaml", Replaced(t, f.Read("grader.yaml"), "nonzero", "exact"))
	f.Run("run", "s")
	if f.Want("right", "graded 100"); f.Row("e", "own-refusal") == "graded 100" {
		t.Error("status 1 passes for 2 under `exact`")
	}
}

func TestAHiddenCaseKeepsItsArguments(t *testing.T) {
	t.Parallel()
	f := joinExam(t, "exit_status: exact\n    hidden: [secret]")
	f.Write("cases/e/secret.in", "cbca\nabab\n")
	f.Write("s/wrong/e.c", Replaced(t, joinModel, "argv[1], argv[2]", "argv[2], argv[1]"))
	f.Run("run", "s")
	if leaked := f.Shell("grep -l cbca reports/e/*; true"); leaked != "" {
		t.Errorf("a hidden argument is in %s", leaked)
	}
}

func TestInitSeesThatAModelTakesArguments(t *testing.T) {
	t.Parallel()
	f := NewFolder(t)
	f.Write("answer.c", joinModel)
	f.Write("sample.txt", "ab\ncd\n")
	f.Run("init", "--exam", "e", "--model", "answer.c", "--sample", "sample.txt")
	Says(t, f.Read("grader.yaml"), "input: [argv]")
}

// invertModel copies in.dat to out.dat with every bit turned.
const invertModel = `#include <stdio.h>
int main(void)
{
	FILE *in = fopen("in.dat", "rb"), *out = fopen("out.dat", "wb");
	int c;
	while ((c = fgetc(in)) != EOF)
		fputc(~c, out);
	return fclose(out);
}
`

func TestBinaryFiles(t *testing.T) {
	t.Parallel()
	f := NewFolder(t)
	const settings = "exams: {e: {source: e.c, model: model.c, compare: partial, input: in.dat, output_files: [out.dat]"
	f.Write("model.c", invertModel)
	f.Write("cases/e/text.in", "ab\r\n")
	f.Write("cases/e/bytes.in", "\x00\x01\r\n\x1a\xff\x80z")
	f.Write("s/right/e.c", invertModel)
	f.Write("s/char/e.c", Replaced(t, invertModel, "int c", "char c"))
	f.Write("grader.yaml", settings+"}}")
	f.Refuses("binary:", "run", "s")
	f.Write("grader.yaml", settings+", binary: [in.dat, out.dat]}}")
	f.Run("run", "s")
	f.Want("right", "graded 100", "char", "graded 50")
	Says(t, f.Run("show", "char", "bytes"), "offset 5", "e5")
	Says(t, f.Run("show", "char"), "int c;")
}

func TestAModelThatVariesNeedsAChecker(t *testing.T) {
	t.Parallel()
	f := NewFolder(t)
	random := Program("struct timespec now;\nclock_gettime(CLOCK_MONOTONIC, &now);\nprintf(\"%ld\\n\", now.tv_nsec + n);")
	f.Write("model.c", random)
	f.Write("check.c", "int main(void) { return 0; }")
	f.Write("cases/e/a.in", "3\n")
	f.Write("s/ann/e.c", Program(Echo))
	f.Write("grader.yaml", "exams: {e: {source: e.c, model: model.c, checker: check.c}}")
	f.Run("run", "s")
	f.Want("ann", "graded 100")
}
