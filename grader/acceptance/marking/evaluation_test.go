//go:build linux

package marking_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	. "grader/internal/rig"
)

// Every program is evaluated in one way, however it comes to be marked.

// largeFrames is right, but zeroing its array on each call takes more than its time.
const largeFrames = `#include <stdio.h>
int same(int n) { char room[1000000]; room[n] = n; return room[n]; }
int main(void)
{
	int n, i, last = 0;
	scanf("%d", &n);
	for (i = 0; i < 200000; i++) last = same(n);
	printf("Twice: %d\n%s\n", 2 * last, n % 2 ? "odd" : "even");
	return 0;
}
`

// withSlip takes away one semicolon that ends a line.
func withSlip(random *rand.Rand, source string) string {
	ends := regexp.MustCompile(";\n").FindAllStringIndex(source, -1)
	at := ends[random.IntN(len(ends))][0]
	return source[:at] + source[at+1:]
}

func TestARepairEarnsWhatItsSourceEarnsWhenHandedIn(t *testing.T) {
	f := figuresExam(t, "compare: partial, banned: [globals], deductions: {leak: 15, whitespace: 5}, limits: {cpu: 200ms, wall: 300ms}, repairs: {accept: true, cost: 0}")
	programs := []string{
		largeFrames, Program(twoFigures), Program(wrongOnce), Program(constant), "int calls;\n" + Program(twoFigures),
		Program("malloc(n);\n" + twoFigures), Program(twoFigures + `puts("");`), Program(twoFigures + "if (n == 3) abort();"),
		Program(`printf("%d\n%s\n", 2 * n, n % 2 ? "is an even one" : "is an odd one");`), Program("if (time(NULL) < 0) return 1;\n" + wrongOnce),
	}
	random := rand.New(rand.NewPCG(21, 0))
	for i, source := range programs {
		f.Write(fmt.Sprintf("s/slip%d/e.c", i), withSlip(random, source))
	}
	f.Run("run", "s")
	for i := range programs {
		r := f.Result("e", fmt.Sprint("slip", i))
		if r.Repair == nil {
			t.Fatalf("program %d has no repair", i)
		}
		lines := strings.Split(string(r.Submission.Source), "\n")
		for _, e := range r.Repair.Edits {
			lines[e.Line-1] = string(e.Now)
		}
		f.Write(fmt.Sprintf("s/mended%d/e.c", i), strings.Join(lines, "\n"))
	}
	f.Run("run", "s")
	doubted := 0
	for i := range programs {
		repair, handedIn := f.Result("e", fmt.Sprint("slip", i)).Repair, f.Result("e", fmt.Sprint("mended", i))
		isSame := max(repair.Score, repair.WouldBeScore) == *handedIn.Findings.Earned && slices.Equal(repair.Violations, handedIn.Violations)
		doubts := len(handedIn.Findings.Doubts)
		if handedIn.Findings.OwnWording != "" {
			doubts++
		}
		if !isSame || len(repair.Doubts) != doubts {
			t.Errorf("program %d: the repair is %+v, but handed in it has %+v and %v", i, repair, handedIn.Findings, handedIn.Violations)
		}
		if repair.Doubts != nil && f.Result("e", fmt.Sprint("slip", i)).Review {
			doubted++
		}
	}
	if doubted < 2 {
		t.Errorf("only %d repairs went to review with their doubts", doubted)
	}
	f.Want("slip0", "graded 100")
	Says(t, f.Run("show", "mended0", "3"), "3: pass")
}

func TestARepairNamesTheBanThatItBreaks(t *testing.T) {
	f := EchoExam(t, "banned: [globals]")
	f.Write("s/a/e.c", "int calls;\n"+Replaced(t, Program(Echo), "&n);", "&n)"))
	f.Run("run", "s")
	Says(t, f.Read("reports/e/a.html"), "earns 100 if the ban is waived. It breaks a ban on line 1: &#39;calls&#39; is a global variable")
	f.Run("override", "a", "--accept-repair")
	Says(t, f.Read("reports/e/a.html"), "The repaired program breaks a ban, so the mark stays")
	f.Run("override", "a", "--waive", "banned", "--reason", "Allowed")
	f.Want("a", "graded 90")
	if page := f.Read("reports/e/a.html"); strings.Contains(page, "breaks a ban") {
		t.Error("the page still says that it breaks a ban")
	}
}
