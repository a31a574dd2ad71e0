package machine

import (
	"context"
	"slices"
	"strings"

	"grader/grader/cache"
	"grader/grader/sandbox"
)

// notingInputs has gcc and the linker list the headers and libraries that they
// read, so that the log is dropped when one of them is edited.
func notingInputs(gcc sandbox.Runner, log *cache.JobLog) sandbox.Runner {
	const headers = "grader-headers.d"
	return func(ctx context.Context, job sandbox.Job) (sandbox.Outcome, error) {
		job.Args = append(slices.Clip(job.Args), "-Wl,--trace")
		job.Env = append(slices.Clip(job.Env), "SUNPRO_DEPENDENCIES="+headers)
		job.Wanted = append(slices.Clip(job.Wanted), headers)
		outcome, err := gcc(ctx, job)
		if err != nil {
			return outcome, err
		}
		last := len(outcome.Files) - 1
		// A member of an archive is listed as /lib/libc.a(puts.o).
		for word := range strings.FieldsFuncSeq(outcome.Files[last]+"\n"+outcome.Stdout, func(r rune) bool { return r <= ' ' || r == '(' || r == ')' }) {
			if strings.HasPrefix(word, "/") {
				log.DependOn(word)
			}
		}
		outcome.Files, outcome.Stdout = outcome.Files[:last], ""
		return outcome, nil
	}
}
