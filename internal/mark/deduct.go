package mark

import (
	"grader/grader/config"
	"grader/grader/result"
	"grader/internal/program"
	"slices"
)

// deduct takes each deduction once, however many cases show it.
func (m *Mark) deduct(exam program.Terms, parts []config.Part, runs []program.Run) {
	deduct := func(code result.StepCode, what string, amount config.Amount, applies func(program.Run) bool) {
		if points := min(amount.Of(exam.MaxScore), m.Total); points > 0 && slices.ContainsFunc(runs, applies) {
			m.add(what+", taken once", -points)
			m.Steps[len(m.Steps)-1].Code = code
		}
	}
	// A limit can cut the output anywhere, so only a crash leaves its format to judge.
	printed := func(verdict result.Verdict) func(program.Run) bool {
		return func(r program.Run) bool {
			return r.Verdict == verdict || r.Verdict == result.Crash && r.Judged.Verdict == verdict
		}
	}
	deduct(result.WhitespaceDeduction, "Blanks differ", exam.Deductions.Whitespace, printed(result.Whitespace))
	deduct(result.FormatDeduction, "Wording or layout differs", exam.Deductions.Format, printed(result.Misformat))
	deduct(result.CrashDeduction, "Crashed or met a limit", exam.Deductions.Crash, func(r program.Run) bool { return r.Verdict.Stopped() })
	deduct(result.LeakDeduction, "Memory is lost", exam.Deductions.Leak, func(r program.Run) bool { return r.Leaks })
	deduct(result.WrongDeduction, "A wrong answer", exam.Deductions.Wrong, func(r program.Run) bool { return isWrong(parts, r) })
}
