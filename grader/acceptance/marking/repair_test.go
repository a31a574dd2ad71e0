//go:build linux

package marking_test

import (
	. "grader/internal/rig"

	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"grader/grader/result"
)

const averageModel = `#include <stdio.h>

int main(void)
{
	int n, i, sum = 0, most = 0;
	int marks[20];
	scanf("%d", &n);
	for (i = 0; i < n; i++) {
		scanf("%d", &marks[i]);
		sum += marks[i];
	}
	for (i = 0; i < n; i++)
		if (marks[i] > most)
			most = marks[i];
	printf("Best mark: %d\n", most);
	printf("Mean: %.2f\n", (double)sum / n);
	return 0;
}
`

// averageExam has the model with each pair of replacements made as a student's answer.
func averageExam(t testing.TB, settings string, slips map[string][]string) *Folder {
	f := NewFolder(t)
	f.Write("model.c", averageModel)
	f.Write("grader.yaml", "exams:\n  e:\n    source: q.c\n    model: model.c\n    compare: partial\n    limits: {cpu: 100ms, wall: 200ms}\n"+
		"    input_format: |\n      {n: 1..20}\n      {marks[n]: 0..100}\n    "+settings+"\n")
	for name, input := range map[string]string{"one": "1\n7\n", "three": "3\n4 90 16\n", "rising": "4\n1 2 3 55\n"} {
		f.Write("cases/e/"+name+".in", input)
	}
	for student, pairs := range slips {
		source := averageModel
		for pair := range slices.Chunk(pairs, 2) {
			source = Replaced(t, source, pair[0], pair[1])
		}
		f.Write("class/"+student+"/q.c", source)
	}
	return f
}

func TestSlipsAreMendedOnTheirOwnLines(t *testing.T) {
	slips := map[string][]string{
		"semicolon": {"sum += marks[i];", "sum += marks[i]"},
		"bracket":   {"> most)", "> most"},
		"brace":     {"\t}\n", ""},
		"quote":     {`%d\n", most`, `%d\n, most`},
		"pasted":    {`"Best mark: %d\n"`, `“Best mark: %d\n”`},
		"misspelt":  {"printf(\"Mean", "pritnf(\"Mean"},
		"unknown":   {"most = marks", "mots = marks"},
		"header":    {"stdio.h", "studio.h"},
		"commas":    {"(i = 0; i < n; i++)\n", "(i = 0, i < n, i++)\n"},
		"bound":     {"i = 0; i < n; i++)\n", "i = 1; i < n; i++)\n"},
		"operator":  {"sum += ", "sum = "},
		"address":   {"&marks[i]", "marks[i]"},
		"division":  {"(double)sum / n", "(double)(sum / n)"},
		"stray":     {"> most)", "> most);"},
		"endless":   {"i < n; i++)\n", "i < n; i + 1)\n"},
		"pause":     {"\treturn 0;", "\twhile (getchar() != 'q'); return 0;"},
		"wording":   {"Best mark:", "best mrak:"},
		"two":       {"sum += ", "sum -= ", "> most", "< most"},
	}
	f := averageExam(t, "", slips)
	f.Run("run", "class")
	for student, pairs := range slips {
		r := f.Result("e", student)
		if r.Repair == nil || r.Repair.Score != r.MaxScore || *r.Score == r.MaxScore || len(r.Repair.Edits) != len(pairs)/2 || !strings.Contains(string(r.Repair.Tried), "generated inputs too") {
			t.Errorf("%s has %s, and the repair %+v", student, r.Mark(), r.Repair)
			continue
		}
		lines := strings.Split(string(r.Submission.Source), "\n")
		for _, e := range r.Repair.Edits {
			if lines[e.Line-1] != string(e.Was) || e.File != "q.c" {
				t.Errorf("%s: %+v is not of its line", student, e)
			}
			lines[e.Line-1] = string(e.Now)
		}
		f.Write("mended/"+student+"/q.c", strings.Join(lines, "\n"))
	}
	first := f.Read("reports/e/two.yaml")
	if f.Run("run", "class", "--no-cache", "--student", "two"); f.Read("reports/e/two.yaml") != first {
		t.Error("the report differs from run to run")
	}
	f.Run("gen-cases", "--count", "30", "--seed", "9")
	if f.Run("run", "mended", "--out", "again"); strings.Count(f.Read("again/marks.csv"), "graded,100,") != len(slips) {
		t.Errorf("on new cases the repairs get\n%s", f.Read("again/marks.csv"))
	}
}

func TestNoRepairFitsOnlyTheCasesOrBreaksABan(t *testing.T) {
	f := averageExam(t, "banned_functions: [puts]", map[string][]string{
		// One edit would pass the three cases, but the other fault needs a whole new condition.
		"unseen": {"sum += ", "sum -= ", "> most)", "> most && (n ^ 7) * (n ^ 8) * (n ^ 9) * (n ^ 12) * (n ^ 15) && (n ^ 5) * (n ^ 6) && (n ^ 10) * (n ^ 11) && n ^ 13)"},
		"banned": {"return 0;", "if (n < 0) puts(\"\")\n\treturn 0;"},
	})
	f.Run("run", "class")
	if r := f.Result("e", "unseen"); r.Repair != nil {
		t.Errorf("a false repair: %+v", r.Repair)
	}
	if r := f.Result("e", "banned"); r.Repair == nil || r.Repair.Score != 0 || len(r.Repair.Violations) != 1 {
		t.Errorf("the repair of a banned program is %+v", r.Repair)
	}
	Says(t, f.Run("override", "banned", "--accept-repair"), "breaks a ban; waive that")
	f.Want("banned", "compile_error 0 review")
	f.Run("override", "banned", "--waive", "banned", "--reason", "Allowed")
	f.Want("banned", "graded 90")
}

func TestARepairCountsOnlyWhenAcceptedAndNeverLowersAMark(t *testing.T) {
	f := averageExam(t, "", map[string][]string{"slip": {"n);\n\tfor", "n)\n\tfor"}, "words": {"Best mark:", "Best Mark:"}, "lost": {"scanf(\"%d\", &n);", "read_the_count();"}})
	f.Run("run", "class")
	f.Want("slip", "compile_error 0 review", "words", "graded 90")
	Says(t, f.Read("reports/index.html"), "With this repair it earns 100")
	f.Refuses("no repair was found", "override", "slip", "lost", "--accept-repair")
	Says(t, f.Run("override", "slip", "words", "--accept-repair", "--cost", "20"), "the mark stays 90")
	f.Write("copy.c", strings.ReplaceAll(averageModel, "\n", "\r\n"))
	f.Run("override", "lost", "--source", "copy.c", "--reason", "Reading was missing")
	f.Want("slip", "graded 80", "words", "graded 90", "lost", "graded 90")
	Check(t, os.Remove(f.Path("copy.c")))
	Says(t, f.Run("run", "class", "--repair", "off"), "No mark changed")
	Says(t, string(f.Result("e", "lost").Submission.Source), "read_the_count")

	f.Write("class/lost/q.c", "int main(void) { nothing(); }\n")
	f.Run("override", "slip", "--withdraw", "repair", "--reason", "Not so")
	f.Run("run", "class")
	f.Want("slip", "compile_error 0 review", "lost", "compile_error 0 review")
	f.Write("grader.yaml", "repairs: {accept: true, cost: 5}\n"+f.Read("grader.yaml"))
	f.Run("run", "class")
	f.Run("override", "slip", "--accept-repair", "--cost", "60")
	f.Want("slip", "graded 95")
}

func TestWhereThereIsNoRepairThereIsThePlace(t *testing.T) {
	f := averageExam(t, "", map[string][]string{
		"loop":    {"i < n; i++)\n", "i < n; i += 0)\n"},
		"flood":   {"\treturn", "\twhile (n)\n\t\tputs(\"more\");\n\treturn"},
		"index":   {"most = marks[i];", "most = marks[i + n * 9000000];"},
		"two":     {"int marks[20];", "int marks[20];\n\tfor (i = 0; i <= 20; i++) marks[i] = 0;", "&marks[i]", "marks[i]"},
		"string":  {`%d\n", most`, `%s\n", most`},
		"huge":    {"marks[20]", "marks[90000000]"},
		"unset":   {"sum = 0,", "sum,"},
		"call":    {"int n,", "int show = 1, n,", "int main", "void other(void) { int shown = 0; }\nint main", "\treturn", "\tshown();\n\treturn"},
		"windows": {"<stdio.h>", "<stdio.h>\n#include <conio.h>", "\treturn", "\tgetch();\n\treturn"},
		"flush":   {"&n);", "&n);\n\tfflush(stdin);\n\tsum = getchar();"},
	})
	f.Run("run", "class", "--repair", "off")
	for student, phrase := range map[string]string{
		"loop": "in the loop on line 12", "flood": "The loop on line 17", "index": "Here marks has 20 elements; i is 0; n is 1.",
		"string": "line 15: %s needs an address", "huge": "line 6: 'marks' has 90000000 elements", "unset": "line 10: 'sum' is read uninitialised",
		"call": "line 18: 'shown' is used", "windows": "only on Windows or in Turbo C: conio.h", "flush": "fflush(stdin) on line 8",
	} {
		Says(t, f.Run("show", student), phrase)
	}
	if found := f.Result("e", "two").UndefinedBehaviour; len(found) != 2 || found[0].Line != 10 {
		t.Errorf("the crash's line does not come before the harmless overrun: %+v", found)
	}
	if f.Run("run", "class", "--student", "windows"); f.Result("e", "windows").Repair.Score != 100*result.Whole {
		t.Error("the program is not mended by taking out its Windows habits")
	}
}

// Trials run a program in a new way, under the same confinement. Each of its edits
// would get this program full marks if it could read the answer.
func TestCandidatesForARepairAreConfined(t *testing.T) {
	f := averageExam(t, "", nil)
	f.Write("secret.txt", "Best mark: 7\nMean: 7.00\n")
	f.Write("class/thief/q.c", fmt.Sprintf(`#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>
int main(void)
{
	char stolen[99] = "";
	int trying = 0;
	if (trying == 1) {
		close(open(%q, O_WRONLY | O_CREAT, 0666));
		read(open(%q, O_RDONLY), stolen, 98);
		dprintf(open("grader-results", O_WRONLY), "1000000 1 1 1000000 1 1 -5 x\n");
	}
	printf("%%s", stolen);
	return 0;
}
`, f.Path("planted"), f.Path("secret.txt")))
	f.Shell("rm cases/e/three.in cases/e/rising.in; sed -i '/input_format/,/0..100/d' grader.yaml; chmod -R a+rwX .")
	f.Run("run", "class", "--repair", "deep")
	if _, err := os.Stat(f.Path("planted")); err == nil || f.Result("e", "thief").Repair != nil {
		t.Errorf("a candidate got out: %v, %+v", err, f.Result("e", "thief").Repair)
	}
	// Unconfined, the same search does both, so the test above can fail.
	f.Run("run", "class", "--repair", "deep", "--sandbox", "none")
	if _, err := os.Stat(f.Path("planted")); err != nil {
		t.Errorf("no candidate made the attempt: %v", err)
	}
}

const stackModel = `#include <stdio.h>
int a[60], n;
void push(int x) { a[n++] = x; }
int pop(void) { return a[--n]; }
int main(void) {
	int i, count, x, seen[2][8] = {{0}};
	scanf("%d", &count);
	for (i = 0; i < count; i++) {
		scanf("%d", &x);
		push(x);
		seen[1][x % 8] = 1;
	}
	while (n > 0) printf("%d\n", pop());
	for (i = 0; i < 8; i++) printf("%d", seen[0][i] + seen[1][i]);
	return 0;
}
`

func TestARepairRemovesTheCause(t *testing.T) {
	t.Parallel()
	f := NewFolder(t)
	f.Write("model.c", stackModel)
	f.Write("grader.yaml", "exams: {e: {source: e.c, model: model.c, compare: partial}}")
	f.Write("cases/e/a.in", "3\n4 9 16\n")
	f.Write("cases/e/b.in", "2\n7 2\n")
	slips := map[string][2]string{
		"pop":     {"a[--n]", "a[n--]"},
		"push":    {"a[n++]", "a[++n]"},
		"cleared": {"% 8] = 1;\n", "% 8] = 1;\n\t\tseen[1][x % 8] = 0;\n"},
		"null":    {"\twhile", "\t{ int *p = NULL; *p = 0; }\n\twhile"},
	}
	for student, slip := range slips {
		f.Write("s/"+student+"/e.c", Replaced(t, stackModel, slip[0], slip[1]))
	}
	f.Run("run", "s")
	for student := range slips {
		r := f.Result("e", student)
		if r.Repair == nil || len(r.Repair.Edits) != 1 {
			t.Errorf("%s has the repair %+v", student, r.Repair)
			continue
		}
		// There is no input_format, so these inputs come from an inferred one.
		Says(t, string(r.Repair.Tried), "newly generated inputs too")
		lines := strings.Split(string(r.Submission.Source), "\n")
		lines[r.Repair.Edits[0].Line-1] = string(r.Repair.Edits[0].Now)
		if !slices.Equal(strings.Fields(strings.Join(lines, "\n")), strings.Fields(stackModel)) {
			t.Errorf("%s has the repair %+v", student, r.Repair.Edits)
		}
	}
}

// oneCaseAndASlip is an exam with no model, whose one student subtracts where she should add.
func oneCaseAndASlip(t *testing.T, settings string) *Folder {
	f := NewFolder(t)
	f.Write("grader.yaml", settings)
	f.Write("cases/e/a.in", "3\n")
	f.Write("cases/e/a.out", "6\n")
	f.Write("s/ann/e.c", inMain(`int n; scanf("%d", &n); printf("%d\n", n - n);`))
	return f
}

func TestARepairTriedOnNothingNewGoesToReview(t *testing.T) {
	t.Parallel()
	f := oneCaseAndASlip(t, "exams: {e: {source: e.c, repairs: {accept: true}}}")
	f.Run("run", "s", "--repair", "off")
	f.Refuses("no search for a repair has run", "override", "ann", "--accept-repair")
	f.Run("run", "s")
	f.Want("ann", "graded 90 review")
}

func TestARememberedSearchHoldsOnlyForItsCases(t *testing.T) {
	t.Parallel()
	f := oneCaseAndASlip(t, "exams: {e: {source: e.c}}")
	f.Run("run", "s")
	f.Run("run", "s", "--out", "again")
	first := f.Read("reports/e/ann.yaml")
	Says(t, first, "n + n")
	again := f.Read("again/e/ann.yaml")
	if again != first {
		t.Errorf("the first run gave\n%s\nand the second\n%s", first, again)
	}
	f.Write("cases/e/a.out", "9\n")
	f.Run("run", "s")
	f.Run("run", "s", "--no-cache", "--out", "afresh")
	changed, afresh := f.Read("reports/e/ann.yaml"), f.Read("afresh/e/ann.yaml")
	if changed != afresh || strings.Contains(changed, "n + n") {
		t.Errorf("after a case has changed, the cache gives\n%s\nand a new search\n%s", changed, afresh)
	}
}
