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

// Watch returns nil if the program cannot be built so.
func Watch(ctx context.Context, p *program.Program, file int, tree *syntax.File) (*Watched, error) {
	w := &Watched{}
	var changes []syntax.Change
	var count func(s *syntax.Stmt)
	count = func(s *syntax.Stmt) {
		if s == nil {
			return
		}
		call := fmt.Sprintf("grader_at(%d);", len(w.Statements))
		w.Statements = append(w.Statements, s)
		before, after := syntax.Change{Span: syntax.At(s.Start), Text: call}, syntax.Change{Span: syntax.At(s.End)}
		switch {
		case s.Kind == syntax.Block:
			if before.Span = syntax.At(s.Start + 1); s.Parent == nil {
				before.Text += "grader_step();"
			}
		case s.Kind == syntax.Label:
			before.Span = after.Span
		case s.Parent.Kind != syntax.Block:
			before.Text, after.Text = "{"+call, "}"
		}
		changes = append(changes, before)
		for _, inner := range append([]*syntax.Stmt{s.Body, s.Else}, s.Kids...) {
			count(inner)
		}
		changes = append(changes, after)
	}
	for _, f := range tree.Functions {
		count(f.Body)
	}
	if tree.Stuck >= 0 || len(w.Statements) == 0 || len(w.Statements) > mostPlaces || p.Forks() {
		return nil, nil
	}
	built, err := compile(ctx, p, file, tree.Changed(changes...))
	if err != nil || built.Failure != "" {
		return nil, err
	}
	w.Bench = &Bench{program: p, binary: built.Binary, places: len(w.Statements)}
	return w, nil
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
