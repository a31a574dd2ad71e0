//go:build linux

package marking_test

import (
	. "grader/internal/rig"

	"testing"

	"grader/grader/result"
)

const (
	recursiveSum = "return n == 0 ? 0 : n % 10 + sum(n / 10);"
	loopingSum   = "int s = 0;\n\tfor (; n > 0; n /= 10)\n\t\ts += n % 10;\n\treturn s;"
)

// digitSum is a program whose main has a loop, and whose sum has a body that starts on line 4.
func digitSum(body string) string {
	return "#include <stdio.h>\nint sum(int n)\n{\n\t" + body + "\n}\n" +
		"int main(void)\n{\n\tint n;\n\twhile (scanf(\"%d\", &n) == 1)\n\t\tprintf(\"%d\\n\", sum(n));\n\treturn 0;\n}\n"
}

// digitExam wants sum to recurse, and has a body of sum for each student.
func digitExam(t *testing.T, settings string, bodies map[string]string) *Folder {
	f := NewFolder(t)
	f.Write("model.c", digitSum(recursiveSum))
	f.Write("grader.yaml", "exams:\n  e: {source: e.c, model: model.c, within: [sum], banned: [loops, arrays], required: [recursion], allowed_functions: [], "+settings+"}\n")
	for name, input := range map[string]string{"a": "7\n", "b": "12 0\n", "c": "905\n", "d": "4321\n"} {
		f.Write("cases/e/"+name+".in", input)
	}
	for student, body := range bodies {
		f.Write("class/"+student+"/e.c", digitSum(body))
	}
	return f
}

func TestABrokenRuleMeansNoCredit(t *testing.T) {
	f := digitExam(t, "", map[string]string{
		"keeps":   recursiveSum,
		"loops":   loopingSum,
		"flat":    "return n % 10 + n / 10 % 10 + n / 100 % 10 + n / 1000;",
		"library": "fflush(stdout); " + recursiveSum,
	})
	f.Write("class/nameless/e.c", Replaced(t, Replaced(t, digitSum("return n ? n % 10 + add(n / 10) : 0;"), "sum(", "add("), "sum(", "add("))
	for range 2 { // the second run is from the cache
		f.Run("run", "class")
		f.Want("keeps", "graded 100", "loops", "banned 0 review", "flat", "banned 0 review", "library", "banned 0 review", "nameless", "graded 100 review")
	}
	flat := f.Result("e", "flat")
	if *flat.WouldBeScore != flat.MaxScore || flat.Violations[0].Rule != result.Required {
		t.Errorf("it would have %s, and breaks %v", flat.WouldBeScore, flat.Violations)
	}
	Says(t, f.Run("show", "loops"), "Banned (loops) on line 5", "Required on line 2")
	Says(t, f.Read("reports/e/flat.html"), "It lacks something that the paper requires", "No credit when a requirement is not met")
	f.Run("override", "flat", "--waive", "banned", "--reason", "agreed")
	f.Want("flat", "graded 100")
}

func TestABrokenRuleCanCostADeduction(t *testing.T) {
	f := digitExam(t, "deductions: {banned: 42%}, round_to: 5, repairs: {cost: 10}", map[string]string{
		"loops":     loopingSum,
		"slip":      Replaced(t, loopingSum, "s +=", "s ="),
		"semicolon": Replaced(t, loopingSum, "return s;", "return s"),
	})
	f.Run("run", "class")
	f.Want("loops", "graded 60", "slip", "graded 0 review", "semicolon", "compile_error 0 review")
	Says(t, f.Run("show", "loops"), "-40  A rule about the code is broken", "Banned (loops) on line 5")
	Says(t, f.Read("reports/e/loops.html"), "Fix this first", "It lacks something that the paper requires")

	for _, student := range []string{"slip", "semicolon"} {
		Says(t, f.Run("show", student), "earns 60, or 100 if the ban is waived")
		f.Run("override", student, "--accept-repair", "--reason", "a slip")
		f.Want(student, "graded 50")
		f.Run("override", student, "--waive", "banned", "--reason", "agreed")
	}
	f.Run("override", "loops", "--waive", "banned", "--reason", "agreed")
	f.Run("run", "class")
	f.Want("loops", "graded 100", "slip", "graded 90", "semicolon", "graded 90")
}

func TestTheModelKeepsTheRules(t *testing.T) {
	f := digitExam(t, "deductions: {banned: 50%}", map[string]string{"keeps": recursiveSum})
	f.Write("model.c", digitSum("while (0);"+recursiveSum))
	f.Refuses("model.c:4: the model breaks the exam's own ban (loops)", "run", "class")
	f.Write("model.c", digitSum("return n;"))
	f.Refuses("model.c:2: the model misses the exam's own requirement", "run", "class")
	f.Write("model.c", Program(Echo))
	f.Refuses("`within:` names sum, but the model has no such function", "run", "class")
}
