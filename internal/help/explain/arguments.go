package explain

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/judge/stream"
	"grader/internal/program"
)

var argumentCount = regexp.MustCompile(`\bmain\s*\(\s*int\s+(\w+)\s*,`)

// missingArgument gives a program that crashes some more arguments. If it then runs, and
// either never looks at their number or should have refused it, it used one that was not there.
func missingArgument(ctx context.Context, p *pass) ([]Finding, error) {
	count := argumentCount.FindStringSubmatch(p.program.Unit.Source)
	at := slices.IndexFunc(p.visible, func(r program.Run) bool { return r.Verdict == result.Crash })
	if count == nil || at < 0 || p.first(Diagnosis) != nil {
		return nil, nil
	}
	crashed := p.visible[at]
	comparison := regexp.MustCompile(fmt.Sprintf(`\b%s\s*[<>=!]|[<>=]\s*%[1]s\b|switch\s*\(\s*%[1]s\b`, count[1]))
	_, status := stream.CutStatus(crashed.Expected)
	if status == 0 && comparison.MatchString(p.program.Unit.Source) {
		return nil, nil
	}
	job := p.program.PacedJob(crashed.Case)
	given := len(job.Args)
	for _, r := range p.visible {
		more := p.program.Job(r.Case).Args
		if !r.Verdict.Stopped() && len(more) > len(job.Args) {
			job.Args = append(job.Args, more[len(job.Args):]...)
		}
	}
	if len(job.Args) == given {
		return nil, nil
	}
	after, err := p.program.Execute(ctx, crashed.Case, job)
	if err != nil || after.Stop != "" {
		return nil, err
	}
	return []Finding{diagnosis("missing-argument", fmt.Sprintf(
		"The program crashes when it is given %s, since it uses one that is not there. Check %s before you use an argument.", text.Count(given-1, "argument"), count[1]))}, nil
}
