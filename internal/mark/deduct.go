package mark

import (
	"slices"

	"grader/grader/config"
	"grader/grader/result"
	"grader/internal/program"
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
	crashes, misuses := accidents(exam, runs)
	deduct(result.CrashDeduction, "Crashed or met a limit", exam.Deductions.Crash, crashes)
	deduct(result.MemoryDeduction, "A memory error", exam.Deductions.MemoryError, misuses)
	leak := "Memory is lost"
	if exam.UnfreedLeaks {
		leak = "Memory is not freed, or a file is not closed"
	}
	deduct(result.LeakDeduction, leak, exam.Deductions.Leak, func(r program.Run) bool { return len(r.Memory.Leaks) > 0 })
	deduct(result.WrongDeduction, "A wrong answer", exam.Deductions.Wrong, func(r program.Run) bool { return isWrong(parts, r) })
}

// accidents says which runs pay for being stopped, and which for a memory error. A run
// that has both had one accident, which pays the larger deduction and not the other.
func accidents(exam program.Terms, runs []program.Run) (crashes, misuses func(program.Run) bool) {
	stopped := func(r program.Run) bool { return r.Verdict.Stopped() }
	misused := func(r program.Run) bool { return r.Memory.Misuse != nil }
	if exam.Deductions.MemoryError.Of(exam.MaxScore) >= exam.Deductions.Crash.Of(exam.MaxScore) {
		return func(r program.Run) bool { return stopped(r) && !misused(r) }, misused
	}
	// The line that crashes on one case is the same accident where it passes unseen on another.
	return stopped, func(r program.Run) bool {
		return misused(r) && !slices.ContainsFunc(runs, func(other program.Run) bool {
			return stopped(other) && misused(other) && program.SamePlace(*r.Memory.Misuse, *other.Memory.Misuse)
		})
	}
}
