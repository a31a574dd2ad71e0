package repair

import (
	"cmp"
	"context"
	"regexp"
	"slices"

	"grader/grader/cc"
	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/internal/c/syntax"
	"grader/internal/cases/cover"
	"grader/internal/run/trial"
)

// A draft is a changed program that does not compile yet.
type draft struct {
	cc.Build
	errors  []result.Message
	oddness int
}

func newDraft(build cc.Build, oddness int) draft {
	errors := slices.DeleteFunc(slices.Clone(build.Diagnostics), func(m result.Message) bool { return m.Severity != "error" })
	return draft{build, errors, oddness}
}

// A rewrite is a file with one mistake mended.
type rewrite struct {
	source  string
	oddness int
}

// mendBuild mends the first error in each likely way, and goes on from whatever
// leaves fewest. Of the programs that compile, the one that earns most wins.
func (s *search) mendBuild(ctx context.Context) error {
	for open := []draft{newDraft(s.Build, 0)}; len(open) > 0 && s.left.compilations > 0 && !s.done(); {
		from := open[0]
		if open = open[1:]; len(from.errors) == 0 {
			continue
		}
		file := max(slices.IndexFunc(from.Unit.Files(), func(f sandbox.File) bool { return f.Name == from.errors[0].File }), 0)
		for i, r := range rewritesOf(from, file) {
			unit := from.Unit.With(file, r.source)
			if s.left.compilations <= 0 || s.done() || s.best != nil && from.oddness+r.oddness > s.bestOddness+unusual {
				break
			} else if !s.isNew("compile", unit) {
				continue
			}
			s.left.compilations--
			build, err := s.Runners.Compiler.Attempt(ctx, unit)
			if err != nil {
				return err
			}
			next := newDraft(build, from.oddness+r.oddness+1)
			if build.Failure == "" {
				err = s.consider(ctx, next)
			} else if next.isPast(from) {
				// Other ways past this error must leave enough for those to come.
				if open = append(open, next); s.left.compilations < 4*len(next.errors)+i {
					break
				}
			}
			if err != nil {
				return err
			}
		}
		slices.SortStableFunc(open, func(a, b draft) int { return cmp.Or(len(a.errors)-len(b.errors), a.oddness-b.oddness) })
	}
	return nil
}

// isPast reports whether the first error of before has gone.
func (d draft) isPast(before draft) bool {
	count := func(errors []result.Message) (n int) {
		for _, m := range errors {
			n += cover.Bit(m.Message == before.errors[0].Message)
		}
		return n
	}
	return len(d.errors) > 0 && count(d.errors) < count(before.errors)
}

func (s *search) consider(ctx context.Context, d draft) error {
	f, err := s.try(ctx, d.Unit)
	if err != nil || f.Failure != "" {
		return err
	}
	if s.best == nil || f.Score() > s.best.Score() || f.Score() == s.best.Score() && (s.best.FailsFresh && !f.FailsFresh || f.Earned > s.best.Earned) {
		s.best, s.bestOddness = f, d.oddness
	}
	return nil
}

// rewritesOf returns ways past a draft's first error, the likeliest first.
func rewritesOf(d draft, file int) []rewrite {
	tree, first := trial.Parse(d.Unit, file), d.errors[0]
	for _, clean := range []func(*syntax.File) string{withoutPastedCharacters, withoutForeignHabits, withPlainDirectives} {
		if cleaned := clean(tree); cleaned != tree.Source {
			return append([]rewrite{{cleaned, classic}}, rewritesFor(tree, d, first, file)...)
		}
	}
	return rewritesFor(tree, d, first, file)
}

var ofGrammar = regexp.MustCompile(`^expected|^stray|^missing terminating|^unterminated|^invalid suffix|^unknown type|without a previous|conflict marker|^empty character`)

func rewritesFor(tree *syntax.File, d draft, first result.Message, file int) []rewrite {
	m := &mender{editor: &editor{File: tree}, build: d.Build, Line: first.Line, said: string(first.Message)}
	m.byMessage()
	var all []rewrite
	for _, e := range m.edits {
		all = append(all, rewrite{tree.Changed(e.changes...), e.oddness})
	}
	// The parser is stricter than gcc in places, so it leads only where gcc stops too.
	if at := slices.IndexFunc(d.errors, func(m result.Message) bool { return ofGrammar.MatchString(string(m.Message)) }); at >= 0 && tree.Stuck >= 0 {
		parse := func(source string) *syntax.File { return trial.Parse(d.Unit.With(file, source), file) }
		all = append(all, mendGrammar(tree, parse)...)
	}
	slices.SortStableFunc(all, func(a, b rewrite) int { return a.oddness - b.oddness })
	return all[:min(len(all), 10)]
}
