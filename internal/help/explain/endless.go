package explain

import (
	"context"
	"fmt"
	"slices"

	"grader/grader/result"
	"grader/internal/program"
	"grader/internal/run/trial"
)

// endlessLoop finds the loop that a program is still in, long after a right one has ended.
func endlessLoop(ctx context.Context, p *pass) ([]Finding, error) {
	runs := p.visible
	if example := p.first(Example); example != nil {
		runs = append([]program.Run{*example.Run}, runs...)
	}
	at := slices.IndexFunc(runs, func(r program.Run) bool { return r.Verdict == result.Timeout || r.Verdict == result.OutputLimit })
	for i := 0; at >= 0 && i < len(p.program.Unit.Files()); i++ {
		watched, err := trial.NewBoard(trial.Parse(p.program.Unit, i)).Watch(ctx, p.program, i)
		if err != nil {
			return nil, err
		} else if watched == nil {
			continue
		}
		results, err := watched.Count(ctx, []trial.Case{{Case: runs[at].Case, Steps: 2_000_000}})
		if err != nil || len(results) == 0 || !results[0].Endless {
			return nil, err
		}
		if loop := watched.Endless(results[0]); loop != nil {
			place := p.program.Unit.Place(i, loop.Line, "")
			place.Message = result.Text(fmt.Sprintf("The loop on %s was still going round when the program was stopped.", result.Place(place.File, place.Line)))
			return []Finding{findingAt(Endless, place)}, nil
		}
	}
	return nil, nil
}
