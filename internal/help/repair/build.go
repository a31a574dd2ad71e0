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
	"grader/internal/run/trial"
)

const (
	// mostRewrites is how many ways past one error are tried.
	mostRewrites = 10
	// rarityPerRewrite makes one rewrite likelier than two that add up to the same.
	rarityPerRewrite = 1
	// rarityMargin is how much rarer than the best repair another may be, and still be tried.
	rarityMargin = unusual
	// compilationsPerError is how many are held back for each error that is still to mend.
	compilationsPerError = 4
)

// An attempt is a changed program, and what gcc made of it.
type attempt struct {
	cc.Build
	errors []result.Message
	// rarity is that of all its rewrites.
	rarity int
}

func newAttempt(build cc.Build, rarity int) attempt {
	errors := slices.DeleteFunc(slices.Clone(build.Diagnostics), func(m result.Message) bool { return m.Severity != "error" })
	return attempt{Build: build, errors: errors, rarity: rarity}
}

// isPast reports whether the first error of before has gone, and others are left to mend.
func (a attempt) isPast(before attempt) bool {
	first := before.errors[0]
	return len(a.errors) > 0 && a.countErrorsLike(first) < before.countErrorsLike(first)
}

func (a attempt) countErrorsLike(other result.Message) (count int) {
	for _, m := range a.errors {
		if m.Message == other.Message {
			count++
		}
	}
	return count
}

// fileOfFirstError returns an index into the unit's files. It is the main file's if
// the error names none of them.
func (a attempt) fileOfFirstError() int {
	return max(slices.IndexFunc(a.Unit.Files(), func(f sandbox.File) bool { return f.Name == a.errors[0].File }), 0)
}

// A rewrite is a whole file with a mistake mended.
type rewrite struct {
	source string
	rarity int
}

// mendBuild mends the first error in each likely way, and goes on from whatever
// leaves fewest. Of the programs that compile, the one that earns most wins.
func (s *search) mendBuild(ctx context.Context) error {
	queue := []attempt{newAttempt(s.Build, 0)}
	for len(queue) > 0 && s.mayCompile() {
		further, err := s.mendFirstError(ctx, queue[0])
		if err != nil {
			return err
		}
		queue = append(queue[1:], further...)
		slices.SortStableFunc(queue, func(a, b attempt) int { return cmp.Or(len(a.errors)-len(b.errors), a.rarity-b.rarity) })
	}
	return s.trimBuild(ctx)
}

func (s *search) mayCompile() bool { return s.budget.compilations > 0 && !s.done() }

// mendFirstError compiles the rewrites of an attempt. It marks those that compile, and
// returns those that get as far as another error.
func (s *search) mendFirstError(ctx context.Context, from attempt) ([]attempt, error) {
	if len(from.errors) == 0 {
		return nil, nil
	}
	var further []attempt
	file := from.fileOfFirstError()
	for tried, r := range rewritesOf(from, file) {
		rarity := from.rarity + r.rarity
		isTooRare := s.best != nil && rarity > s.bestRarity+rarityMargin
		if isTooRare || !s.mayCompile() {
			break
		}
		unit := from.Unit.With(file, r.source)
		if !s.firstVisit(toCompile, unit) {
			continue
		}
		s.budget.compilations--
		build, err := s.Runners.Compiler.Attempt(ctx, unit)
		if err != nil {
			return nil, err
		}
		next := newAttempt(build, rarity+rarityPerRewrite)
		if build.Failure == "" {
			if err := s.keepIfBest(ctx, next); err != nil {
				return nil, err
			}
			continue
		}
		if next.isPast(from) {
			further = append(further, next)
			// Other ways past this error must leave enough for the errors to come.
			if s.budget.compilations < compilationsPerError*len(next.errors)+tried {
				break
			}
		}
	}
	return further, nil
}

// keepIfBest marks an attempt that compiles.
func (s *search) keepIfBest(ctx context.Context, a attempt) error {
	s.budget.markings--
	found, err := s.evaluate(ctx, a.Unit, nil)
	if err != nil || found.Failure != "" {
		return err
	}
	if s.best == nil || found.beats(s.best) {
		s.best, s.bestRarity = found, a.rarity
	}
	return nil
}

// beats goes by the mark. A tie is won by being right on generated cases, or by
// earning more if a ban were waived.
func (f *Found) beats(other *Found) bool {
	if f.Score() != other.Score() {
		return f.Score() > other.Score()
	}
	isSounder := other.FailsFresh && !f.FailsFresh
	return isSounder || f.Earned > other.Earned
}

// grammarError matches the messages of gcc's that mean it could not parse the file.
var grammarError = regexp.MustCompile(`^expected|^stray|^missing terminating|^unterminated|^invalid suffix|^unknown type|without a previous|conflict marker|^empty character`)

// rewritesOf returns ways past an attempt's first error, the likeliest first.
func rewritesOf(a attempt, file int) []rewrite {
	tree := trial.Parse(a.Unit, file)
	var all []rewrite
	for _, e := range newErrorEditor(tree, a.Build, a.errors[0]).byMessage() {
		all = append(all, rewrite{tree.Changed(e.changes...), e.rarity})
	}
	// The parser is stricter than gcc in places, so it leads only where gcc stops too.
	gccIsStuck := slices.ContainsFunc(a.errors, func(m result.Message) bool { return grammarError.MatchString(string(m.Message)) })
	if gccIsStuck && tree.Stuck >= 0 {
		parse := func(source string) *syntax.File { return trial.Parse(a.Unit.With(file, source), file) }
		all = append(all, mendGrammar(tree, parse)...)
	}
	slices.SortStableFunc(all, func(x, y rewrite) int { return x.rarity - y.rarity })
	return append(cleanUp(tree), all[:min(len(all), mostRewrites)]...)
}

// cleanUp returns the rewrite of the first habit that the file shows, if it shows any.
// Such a rewrite is worth trying whatever the error says.
func cleanUp(tree *syntax.File) []rewrite {
	for _, clean := range []func(*syntax.File) string{withoutPastedCharacters, withoutForeignHabits, withPlainDirectives} {
		if cleaned := clean(tree); cleaned != tree.Source {
			return []rewrite{{cleaned, classic}}
		}
	}
	return nil
}
