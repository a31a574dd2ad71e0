package program

import (
	"cmp"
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
	"grader/internal/judge/stream"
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

// CaseJob is Job with a valid case as its input, under the exam's limits. Its
// outcome is to be given to Collect.
func (t Terms) CaseJob(binary string, c suite.Case) sandbox.Job {
	job := Job(binary, t.Limits, t.Args...)
	job.Files, job.Wanted = slices.Clone(t.Data), slices.Clone(t.OutputFiles)
	job.Limits.Output += 2 * int64(len(c.Expected))
	contents, _ := suite.Unbundle(t.Input, c.Input)
	for i, content := range contents {
		switch part := t.Input[i]; part {
		case config.Stdin:
			job.Stdin = content
		case config.Args, config.Argv:
			job.Args = append(job.Args, Arguments(part, content)...)
		default:
			job.Files = append(job.Files, sandbox.File{Name: part, Content: content})
		}
	}
	return job
}

// Arguments returns those in a part of a case, which is none unless that is args or argv.
func Arguments(part, content string) []string {
	switch {
	case part == config.Args:
		return strings.Fields(content)
	case part == config.Argv && content != "":
		return strings.Split(strings.TrimSuffix(content, "\n"), "\n")
	}
	return nil
}

// Answered reports whether a run ended as the model's may: by itself, and with status 0
// unless the status is an answer.
func (t Terms) Answered(outcome sandbox.Outcome) bool {
	if t.ExitStatus != "" {
		outcome.ExitStatus = 0
	}
	return outcome.Succeeded()
}

// Collect makes the outcome's Stdout all that is judged of a CaseJob.
func (t Terms) Collect(job sandbox.Job, outcome sandbox.Outcome) sandbox.Outcome {
	outcome = t.withFiles(job, outcome)
	if t.ExitStatus == "" {
		return outcome
	}
	status := 0
	if t.Answered(outcome) { // a crash is never a refusal
		status = outcome.ExitStatus
	}
	outcome.Stdout = stream.WithStatus(outcome.Stdout, status)
	return outcome
}

func (t Terms) withFiles(job sandbox.Job, outcome sandbox.Outcome) sandbox.Outcome {
	if len(t.OutputFiles) == 0 || len(outcome.Files) < len(t.OutputFiles) {
		return outcome
	}
	names, contents := []string{stream.Stdout}, []string{outcome.Stdout}
	room := job.Limits.Output - int64(len(outcome.Stdout))
	for i, entry := range t.OutputFiles {
		files := []sandbox.File{{Name: entry, Content: outcome.Files[i]}}
		if entry == config.Stderr {
			files[0].Content, outcome.Stderr = outcome.Stderr, ""
		} else if config.IsPattern(entry) {
			files = sandbox.Matched(outcome.Files[i])
		}
		for _, file := range files {
			if int64(len(file.Content)) > room {
				file.Content, outcome.Ending = file.Content[:max(room, 0)], cmp.Or(outcome.Ending, sandbox.TooMuchDisk)
			}
			names, contents = append(names, stream.Name(file.Name)), append(contents, file.Content)
			room -= int64(len(file.Content))
		}
	}
	outcome.Stdout, outcome.Files = stream.Join(names, contents), outcome.Files[len(t.OutputFiles):]
	return outcome
}

// Do runs a CaseJob, and collects its outputs.
func (p *Program) Do(ctx context.Context, run sandbox.Runner, job sandbox.Job) (sandbox.Outcome, error) {
	outcome, err := run(ctx, job)
	return p.Terms.Collect(job, outcome), err
}

// TrySettings builds and runs a faultless program under the exam's flags and limits.
func TrySettings(ctx context.Context, settings *config.Exam, runners machine.Runners) error {
	const remedy = "check `flags:` and `limits:`, and that every user can read gcc's folders"
	build, err := runners.Compiler.Compile(ctx, cc.Unit{Name: settings.FileName(), Source: "int main(void)\n{\n\treturn 0;\n}\n", Flags: settings.Flags})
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
