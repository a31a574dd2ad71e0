package mark

import (
	"cmp"
	"context"
	"regexp"
	"slices"

	"grader/grader/cc"
	"grader/grader/result"
	"grader/internal/program"
)

// mostMemoryLines is how many lines are reported for leaks, and how many for memory errors.
const mostMemoryLines = 10

// checkMemory looks for what the program does wrong with memory.
func (e *Evaluation) checkMemory(ctx context.Context) error {
	err := e.CheckMemory(ctx, e.Runs)
	if err != nil {
		return err
	}
	e.MemoryErrors, e.Leaks = e.memoryLines(misusesOf), e.memoryLines(leaksOf)
	e.doubtMemory()
	return nil
}

// memoryLines gathers what the runs show, once for each line and from the shortest case.
// The hidden cases count only if no other shows anything, and then give away one line.
func (e *Evaluation) memoryLines(of func(r program.Run, isHidden bool) []result.Message) []result.Message {
	var visible, hidden []result.Message
	for _, r := range program.ShortestFirst(e.Runs) {
		if e.Terms.IsHidden(r.Name) {
			hidden = append(hidden, of(r, true)...)
		} else {
			visible = append(visible, of(r, false)...)
		}
	}
	if len(visible) == 0 && len(hidden) > 0 {
		return hidden[:1]
	}
	slices.SortStableFunc(visible, func(a, b result.Message) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	visible = slices.CompactFunc(visible, program.SamePlace)
	return visible[:min(len(visible), mostMemoryLines)]
}

func misusesOf(r program.Run, isHidden bool) []result.Message {
	if r.Memory.Misuse == nil {
		return nil
	}
	m := *r.Memory.Misuse
	if isHidden {
		m.Message = "Memory is used out of bounds, after free or through a bad pointer. Only a hidden case shows it, so no values are given."
	}
	return []result.Message{m}
}

func leaksOf(r program.Run, isHidden bool) (lines []result.Message) {
	for _, leak := range r.Memory.Leaks {
		m := program.WithAmount(leak)
		if isHidden {
			m.Message = leak.At.Message + " Only a hidden case shows it."
		}
		lines = append(lines, m)
	}
	return lines
}

// watchersNames are those by which a program could switch the checks off, or answer for them.
var watchersNames = regexp.MustCompile(`no_sanitize|no_address_safety|__asan_|__ubsan_|grader-misuse|grader-leaks`)

// doubtMemory sends a mark to review if a deduction was not taken only for want of a check.
func (e *Evaluation) doubtMemory() {
	runs := weighing(e.Terms, e.Runs)
	some := func(holds func(program.Memory) bool) bool {
		return slices.ContainsFunc(runs, func(r program.Run) bool { return holds(r.Memory) })
	}
	sparedMisuse := e.Terms.Deductions.MemoryError.Points > 0 && !some(func(m program.Memory) bool { return m.Misuse != nil })
	sparedLeak := e.Terms.Deductions.Leak.Points > 0 && !some(func(m program.Memory) bool { return len(m.Leaks) > 0 })
	if sparedMisuse && some(func(m program.Memory) bool { return m.MisuseUnknown }) {
		e.doubt("It could not be checked for memory errors, so nothing was taken off for that.")
	}
	// A memory error may itself be what broke the check for leaks.
	if sparedLeak && some(func(m program.Memory) bool { return m.LeaksUnknown && m.Misuse == nil }) {
		e.doubt("It could not be checked for lost memory, so nothing was taken off for that.")
	}
	name := watchersNames.FindString(cc.Unit{Source: e.Unit.Source, Own: e.Unit.Own}.Text())
	if name != "" && (sparedMisuse || sparedLeak) {
		e.doubtPrivately("It mentions " + name + ", by which it could escape the check of its memory.")
	}
}
