package exam

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"grader/grader/result"
	"grader/internal/program"
)

// checkModelMemory refuses a model that would itself pay for a memory error or a leak.
func (e *Exam) checkModelMemory(ctx context.Context) error {
	leaksCost := e.Deductions.Leak.Points > 0
	if !leaksCost && e.Deductions.MemoryError.Points == 0 {
		return nil
	}
	e.checkLeaksAreSeen()
	runs := passingRuns(e.Cases)
	err := e.model.CheckMemory(ctx, runs)
	if err != nil {
		return err
	}
	const unwatched = "%s: the model's memory cannot be followed on %s, as when a program forks, starts threads or is linked statically; remove `%s`"
	for _, r := range program.ShortestFirst(runs) {
		switch m := r.Memory; {
		case m.Misuse != nil:
			return fmt.Errorf("%s: the model has a memory error on %s, which students would pay for; mend it, or remove `memory_error`. %s",
				e.modelPlace(*m.Misuse), r.Path, m.Misuse.Message)
		case leaksCost && len(m.Leaks) > 0:
			return fmt.Errorf("%s: the model leaks on %s, which students would pay for; mend it, or remove the deduction for a leak. %s",
				e.modelPlace(m.Leaks[0].At), r.Path, m.Leaks[0].At.Message)
		case m.MisuseUnknown:
			return fmt.Errorf(unwatched, e.model.path(""), r.Path, "memory_error")
		case m.LeaksUnknown && leaksCost && e.UnfreedLeaks:
			return fmt.Errorf(unwatched, e.model.path(""), r.Path, "leaks: unfreed")
		}
	}
	return nil
}

// checkLeaksAreSeen warns if students will get memory in a way that `leaks: lost` does not charge for.
func (e *Exam) checkLeaksAreSeen() {
	if e.Deductions.Leak.Points == 0 || e.UnfreedLeaks {
		return
	}
	for _, name := range strings.Fields("getline getdelim asprintf vasprintf aligned_alloc posix_memalign realpath open_memstream wcsdup") {
		if slices.Contains(e.model.Imports, name) {
			e.Warnings = append(e.Warnings, fmt.Sprintf("%s calls %s, and a student who never frees what that allocates loses nothing; set `leaks: unfreed` if it should cost the deduction for a leak", e.model.name, name))
			return
		}
	}
}

func (e *Exam) modelPlace(at result.Message) string {
	if at.Line == 0 {
		return e.model.path("") + ", with the provided files"
	}
	return fmt.Sprintf("%s:%d", e.model.path(at.File), at.Line)
}
