package program

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"grader/grader/cc"
	"grader/grader/config"
	"grader/grader/machine"
	"grader/grader/sandbox"
	"grader/grader/suite"
	"grader/grader/text"
)

// Job returns the run of a binary. Its name, its folder and its environment are
// always the same, so that its memory is too.
func Job(binary string, limits sandbox.Limits, args ...string) sandbox.Job {
	return sandbox.Job{
		Args:    slices.Concat([]string{"./program"}, args),
		Env:     []string{"LC_ALL=C", "TZ=UTC", "TMPDIR=."},
		Program: binary,
		Limits:  limits,
	}
}

// CaseJob is Job with a valid case as its input, under the exam's limits.
func CaseJob(settings *config.Exam, binary string, c suite.Case) sandbox.Job {
	job := Job(binary, settings.Limits, settings.Args...)
	job.Limits.Output += 2 * int64(len(c.Expected))
	contents, _ := suite.Unbundle(settings.Input, c.Input)
	for i, content := range contents {
		switch part := settings.Input[i]; part {
		case config.Stdin:
			job.Stdin = content
		case config.Args:
			job.Args = append(job.Args, strings.Fields(content)...)
		default:
			job.Files = append(job.Files, sandbox.File{Name: part, Content: content})
		}
	}
	return job
}

// TrySettings builds and runs a faultless program under the exam's flags and limits.
func TrySettings(ctx context.Context, settings *config.Exam, runners machine.Runners) error {
	const remedy = "check `flags:` and `limits:`, and that every user can read gcc's folders"
	build, err := runners.Compiler.Compile(ctx, cc.Unit{Name: settings.Source, Source: "int main(void)\n{\n\treturn 0;\n}\n", Flags: settings.Flags})
	if err != nil {
		return err
	}
	if build.Failure != "" {
		return fmt.Errorf("gcc cannot build even an empty program; %s:\n%s", remedy, build.Output)
	}
	if _, err := runners.Compiler.Inspect(ctx, build, settings.Bans); err != nil {
		return err
	}
	outcome, err := runners.Run(ctx, Job(build.Binary, settings.Limits))
	if err == nil && !outcome.Succeeded() {
		err = fmt.Errorf("even an empty program does not run; %s (for the sanitizers, use --sanitize):\n%s", remedy, text.Clip(outcome.Stderr, 3, 400))
	}
	return err
}
