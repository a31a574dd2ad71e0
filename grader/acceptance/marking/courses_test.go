//go:build linux

package marking_test

import (
	. "grader/internal/rig"

	"fmt"
	"regexp"
	"strings"
	"testing"
)

// splitModel cuts a file into numbered ones, each starting at a byte 0xff.
const splitModel = `#include <stdio.h>
int main(int argc, char **argv)
{
	if (argc != 2) {
		puts("usage: e FILE");
		return 1;
	}
	FILE *in = fopen(argv[1], "rb"), *out = NULL;
	int c, count = 0;
	char name[20];
	while ((c = fgetc(in)) != EOF) {
		if (c == 0xff) {
			sprintf(name, "%03d.jpg", count++);
			out = fopen(name, "wb");
		}
		if (out)
			fputc(c, out);
	}
	fclose(in);
	return 0;
}
`

const (
	doesNothing = "int main(void) { return 0; }"
	onlyRefuses = "int main(int argc, char **argv) { return argc != 2; }"
)

func splitExam(t *testing.T) *Folder {
	f := NewFolder(t)
	f.Write("grader.yaml", `exams:
  e:
    source: e.c
    model: model.c
    compare: partial
    input: [argv, card.raw]
    exit_status: exact
    output_files: ["*.jpg"]
    binary: [card.raw, "*.jpg"]
`)
	f.Write("model.c", splitModel)
	for name, card := range map[string]string{"blank": "\x00", "one": "\xffa\x00", "two": "\x00\xff\r\n\xff\x01", "many": strings.Repeat("\xff\x02", 50), "refused": ""} {
		f.Write("cases/e/"+name+"/card.raw", card)
		f.Write("cases/e/"+name+"/argv", "card.raw\n")
	}
	f.Write("cases/e/refused/argv", "")
	f.Write("s/from-one/e.c", Replaced(t, splitModel, "count = 0", "count = 1"))
	f.Write("s/unchecked/e.c", Replaced(t, splitModel, "argc != 2", "0"))
	f.Write("s/refuses/e.c", onlyRefuses)
	return f
}

func TestFilesWhoseNamesDependOnTheInput(t *testing.T) {
	t.Parallel()
	f := splitExam(t)
	f.Write("s/right/e.c", splitModel)
	f.Write("s/extra/e.c", Replaced(t, splitModel, "fclose(in);", `fopen("a b\n.jpg", "w");`))
	f.Write("s/scratch/e.c", Replaced(t, splitModel, "fclose(in);", `fopen("log.txt", "w");`))
	f.Write("s/jpeg/e.c", Replaced(t, splitModel, ".jpg", ".jpeg"))
	f.Write("s/bytes/e.c", Replaced(t, splitModel, "fputc(c,", "fputc(c + 1,"))
	f.Write("s/nothing/e.c", doesNothing)
	f.Run("run", "s")
	f.Want("right", "graded 100", "scratch", "graded 100", "extra", "graded 10", "refuses", "graded 10", "nothing", "graded 9", "jpeg", "graded 10")
	Says(t, f.Run("show", "from-one"), "should write 000.jpg, and instead writes 001.jpg", "The bytes of *.jpg (90 marks)", "count = 0")
	Says(t, f.Run("show", "extra"), `writes a\x20b\n.jpg, which it should not`)
	Says(t, f.Run("show", "jpeg"), "does not write 000.jpg. It wrote 000.jpeg, which is not marked")
	Says(t, f.Run("show", "bytes"), "first wrong byte of 000.jpg", "==> card.raw <==", "==> 000.jpg <==")
	Says(t, f.Run("show", "unchecked"), "given 0 arguments", "Check argc")

	settings := f.Read("grader.yaml")
	f.Write("grader.yaml", strings.ReplaceAll(settings, `"*.jpg"`, "049.jpg, 048.jpg, 047.jpg"))
	Says(t, f.Run("run", "s/refuses", "--out", "other"), "which is not marked without `output_files: [\"*.jpg\"]`")
	Says(t, f.Read("other/e/refuses.yaml"), "The bytes of 049.jpg and 2 more files")
	f.Write("grader.yaml", Replaced(t, settings, `["*.jpg"]`, `["*.png", "*.jpg"]`))
	f.Refuses("expects anything in *.png", "run", "s")
}

func TestTextFilesUnderAPattern(t *testing.T) {
	t.Parallel()
	f := NewFolder(t)
	pages := Program(`for (int i = 1; i <= n; i++) { char s[20]; sprintf(s, "page%d.txt", i); fprintf(fopen(s, "w"), "Square: %d\n", (n + i) * (n + i)); }`)
	f.Write("grader.yaml", `exams: {e: {source: e.c, model: model.c, compare: partial, output_files: ["page*.txt"]}}`)
	f.Write("model.c", pages)
	for _, n := range []string{"1", "2", "5", "12"} {
		f.Write("cases/e/"+n+".in", n+"\n")
	}
	f.Write("cases/e/1.out", "==> stdout <==\n\n==> page1.txt <==\nSquare: 4\n")
	f.Write("s/right/e.c", pages)
	f.Write("s/format/e.c", Replaced(t, pages, "Square:", "square ="))
	f.Write("s/short/e.c", Replaced(t, pages, "i <= n", "i < n"))
	f.Run("run", "s", "--repair", "off")
	f.Want("right", "graded 100", "format", "graded 90", "short", "graded 0 review")
}

// louderModel copies in.wav to out.wav, with each byte multiplied by its argument.
const louderModel = `#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv)
{
	if (argc != 2) {
		printf("usage: %s FACTOR\n", argv[0]);
		return 1;
	}
	FILE *in = fopen("in.wav", "rb"), *out = fopen("out.wav", "wb");
	int c;
	while ((c = fgetc(in)) != EOF)
		fputc(c * atoi(argv[1]), out);
	fclose(in);
	return fclose(out);
}
`

func louderExam(t *testing.T) *Folder {
	f := NewFolder(t)
	f.Write("grader.yaml", "exams:\n  e:\n    source: e.c\n    model: model.c\n    compare: partial\n    input: [argv, in.wav]\n"+
		"    exit_status: nonzero\n    output_files: [out.wav]\n    binary: ['*.wav']\n")
	f.Write("model.c", louderModel)
	for i, arguments := range []string{"", "2\n3\n", "1\n1\n", "1\n", "01\n", "2\n", "3\n", "10\n"} {
		f.Write(fmt.Sprintf("cases/e/%d/argv", i), arguments)
		f.Write(fmt.Sprintf("cases/e/%d/in.wav", i), fmt.Sprint("\x00\x01", i))
	}
	f.Write("s/copies/e.c", Replaced(t, louderModel, "c * atoi(argv[1])", "c"))
	f.Write("s/one-digit/e.c", Replaced(t, louderModel, "atoi(argv[1])", "(*argv[1] - '0')"))
	f.Write("s/always-fails/e.c", Replaced(t, louderModel, "return fclose(out)", "return 1"))
	f.Write("s/refuses/e.c", onlyRefuses)
	return f
}

func TestLazyProgramsOnABinaryPaperWithExitStatus(t *testing.T) {
	t.Parallel()
	f := louderExam(t)
	f.Run("run", "s", "--repair", "off")
	f.Want("copies", "graded 10", "refuses", "graded 10", "always-fails", "graded 0 review")
	audit, _ := f.Try("audit", "--verbose")
	Says(t, audit, "only refuses bad input scores 10 of 100", "copies the rest scores 10 of 100", "always fails scores 0 of 100",
		"exempt  model.c:6: printf(", "exempt  model.c:13: fclose(in)")

	f.Write("grader.yaml", f.Read("grader.yaml")+"    parts: {refusing: {marks: 40, for: exit_status}, the rest: {marks: 60}}\n")
	f.Run("run", "s", "--repair", "off")
	f.Want("copies", "graded 40", "refuses", "graded 40")
}

// spellExam lists the words that are not known, whatever their case, and then some counts.
func spellExam(t *testing.T) *Folder {
	f := NewFolder(t)
	const model = `#include <stdio.h>
#include <strings.h>
int main(void)
{
	char word[20];
	int wrong = 0, all = 0, letters = 0;
	while (scanf("%19s", word) == 1) {
		all++;
		for (char *c = word; *c; c++)
			letters++;
		if (strcasecmp(word, "cat") && strcasecmp(word, "dog"))
			wrong += puts(word) > 0;
	}
	printf("WORDS MISSPELLED: %d\nWORDS: %d\nLETTERS: %d\n", wrong, all, letters);
	return 0;
}
`
	f.Write("grader.yaml", "exams:\n  e:\n    source: e.c\n    model: model.c\n    compare: partial\n    max_score: 7.5\n")
	f.Write("model.c", model)
	for i, text := range []string{"Cat cow", "dog", "hen Dog fox cat", "cat cat ant", "dog emu DOG bee yak", "Cat dog"} {
		f.Write(fmt.Sprintf("cases/e/%d.in", i), text+"\n")
	}
	f.Write("s/case/e.c", strings.NewReplacer("strcasecmp", "strcmp", "strings.h", "string.h").Replace(model))
	f.Write("s/count/e.c", Replaced(t, model, "all = 0", "all = 1"))
	f.Write("s/silent/e.c", Replaced(t, model, "puts(word) > 0", "1"))
	return f
}

func joinClass(t *testing.T) *Folder {
	f := joinExam(t, "compare: partial\n    exit_status: exact")
	f.Write("s/swaps/e.c", Replaced(t, joinModel, "argv[1], argv[2]", "argv[2], argv[1]"))
	f.Write("s/no-empty/e.c", Replaced(t, joinModel, "argc != 3", "argc != 3 || !*argv[1]"))
	return f
}

func TestPastingTheAuditsSchemeKeepsTheMarks(t *testing.T) {
	t.Parallel()
	scheme := regexp.MustCompile(`(?m)^    parts:\n(      .*\n)+`)
	for name, paper := range map[string]func(*testing.T) *Folder{"files": splitExam, "binary": louderExam, "lines": spellExam, "status": joinClass} {
		t.Run(name, func(t *testing.T) {
			f := paper(t)
			f.Run("run", "s", "--repair", "off")
			before := f.Read("reports/marks.csv")
			audit, _ := f.Try("audit")
			Says(t, scheme.FindString(audit), "marks:")
			f.Write("grader.yaml", f.Read("grader.yaml")+scheme.FindString(audit))
			said := f.Run("run", "s", "--repair", "off")
			if f.Read("reports/marks.csv") != before || strings.Contains(said, "warning") {
				t.Errorf("after pasting\n%s\n%s", scheme.FindString(audit), said)
			}
		})
	}
}

func TestAProjectWithFilesThatItDoesNotNeed(t *testing.T) {
	t.Parallel()
	f := projectExam(t, "banned: [goto], within: [half]")
	for student, extra := range map[string]string{"scratch": "int try(void) { return oops }\n", "empty": "/* goto */\n"} {
		f.Write("s/"+student+"/main.c", halfHeader+halfMain("<stdio.h>"))
		f.Write("s/"+student+"/half.c", halfSource)
		f.Write("s/"+student+"/a.c", extra)
	}
	f.Write("s/needed/main.c", halfHeader+halfMain("<stdio.h>"))
	f.Write("s/needed/half.c", "int half(int n) { return oops; }\n")
	f.Write("s/renamed/main.c", Program(`printf("%d\n", n / 2);`))
	f.Run("run", "s", "--repair", "off")
	f.Want("scratch", "graded 100 review", "empty", "graded 100", "needed", "compile_error 0 review", "renamed", "graded 100 review")
	Says(t, f.Run("show", "scratch"), "does not compile with a.c")
	Says(t, f.Run("show", "renamed"), "A function is missing")
}

func TestARepairBringsNoNewFault(t *testing.T) {
	t.Parallel()
	f := NewFolder(t)
	f.Write("grader.yaml", "exams: {e: {source: e.c, model: model.c, deductions: {memory_error: 30%, leak: 10%}}}")
	f.Write("model.c", Program(Echo))
	for _, n := range []string{"1", "2", "3"} {
		f.Write("cases/e/"+n+".in", n+"\n")
	}
	// The nearest edit, `i <= n`, gives the right answers and writes beyond the block.
	f.Write("s/overruns/e.c", Program("char *seen = malloc(n);\nint last = 0;\nfor (int i = 0; i < n; i++)\n\tseen[last = i] = 1;\nprintf(\"%d\\n\", last);\nfree(seen);"))
	f.Write("s/leaks/e.c", Program("char *lost = malloc(9);\nlost = NULL;\nprintf(\"%d\\n\", n + 1);"))
	f.Run("run", "s")
	repair := f.Result("e", "overruns").Repair
	if repair != nil && repair.Score.String() != "100" {
		t.Errorf("a repair is offered that earns %s: %v", repair.Score, repair.Edits)
	}
	Says(t, f.Run("show", "leaks"), "earns 90", "It still loses 10 for “Memory is lost”")
}

func TestAModelThatCallsGetline(t *testing.T) {
	t.Parallel()
	f := NewFolder(t)
	const model = "#include <stdio.h>\n#include <stdlib.h>\nint main(void)\n{\nchar *line = NULL;\nsize_t size;\nprintf(\"%zd\\n\", getline(&line, &size, stdin));\nfree(line);\nreturn 0;\n}\n"
	f.Write("model.c", model)
	f.Write("cases/e/a.in", "abc\n")
	f.Write("s/stderr/e.c", Replaced(t, model, "printf(", "fprintf(stderr, "))
	f.Write("grader.yaml", "exams: {e: {source: e.c, model: model.c, deductions: {leak: 10%}}}")
	Says(t, f.Run("run", "s", "--repair", "off"), "calls getline", "leaks: unfreed", "wrote to standard error")
	f.Write("grader.yaml", "exams: {e: {source: e.c, model: model.c, deductions: {leak: 10%}, leaks: unfreed}}")
	audit, _ := f.Try("audit", "--verbose")
	if strings.Contains(audit, "free(line)") || strings.Contains(audit, "calls getline") {
		t.Errorf("a dropped free costs marks, yet:\n%s", audit)
	}
}
