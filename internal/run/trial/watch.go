package trial

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"grader/grader/cc"
	"grader/internal/c/syntax"
	"grader/internal/program"
)

// mostPlaces is the runtime's MOST_PLACES.
const mostPlaces = 1 << 13

// Watched is a program that counts how often each statement of one file runs.
type Watched struct {
	*Bench
	// Statements are in the order of a Result's Counts.
	Statements []*syntax.Stmt
}

// Parse returns one of a unit's files, read after its headers.
func Parse(unit cc.Unit, file int) *syntax.File {
	var headers []string
	for _, f := range slices.Concat(unit.Given, unit.Own) {
		if strings.HasSuffix(f.Name, ".h") && f.Name != unit.Files()[file].Name {
			headers = append(headers, f.Content)
		}
	}
	return syntax.Parse(unit.Files()[file].Content, headers...)
}

// Watch is Build, for a program that also counts. It returns nil if the program cannot be built so.
func (b *Board) Watch(ctx context.Context, p *program.Program, file int) (*Watched, error) {
	var statements []*syntax.Stmt
	b.tree.Walk(func(s *syntax.Stmt) { statements = append(statements, s) })
	if b.tree.Stuck >= 0 || len(statements) == 0 || len(statements) > mostPlaces || p.Forks() {
		return nil, nil
	}
	b.counted = statements
	bench, err := b.Build(ctx, p, file)
	if bench == nil {
		return nil, err
	}
	return &Watched{Bench: bench, Statements: statements}, nil
}

// counter returns the code that counts a statement, and where it goes.
func counter(place int, s *syntax.Stmt) (before, after syntax.Change) {
	count := fmt.Sprintf("grader_counts[%d]++;", place)
	before, after = syntax.Change{Span: syntax.At(s.Start), Text: count}, syntax.Change{Span: syntax.At(s.End)}
	switch {
	case s.Kind == syntax.Block:
		before.Span = syntax.At(s.Start + 1)
	case s.Kind == syntax.Label:
		before.Span = after.Span
	case s.Parent.Kind != syntax.Block:
		before.Text, after.Text = "{"+count, "}"
	}
	return before, after
}

// Count runs the program with no switch on. It returns a result for each case, or
// fewer if the program upsets the trial.
func (w *Watched) Count(ctx context.Context, cases []Case) ([]Result, error) {
	counting := *w.Bench
	counting.places = len(w.Statements)
	results, err := counting.Run(ctx, []Pick{{}}, cases)
	if err != nil {
		return nil, err
	}
	return results[0], nil
}

// Endless returns the loop that an Endless result was still in, or nil: the
// innermost that kept turning without being entered again.
func (w *Watched) Endless(r Result) (loop *syntax.Stmt) {
	for i, s := range w.Statements {
		if s.IsLoop() && r.Counts[i] == 0 && r.Counts[i+1] > 0 {
			loop = s
		}
	}
	return loop
}
