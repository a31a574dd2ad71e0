package repair

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"grader/grader/cc"
	"grader/grader/result"
	"grader/internal/program"
)

const (
	// mostFollowed is how many of a round's candidates may get a round of their own.
	mostFollowed = 3
	// mostConfirmed is how many of a round's candidates may be marked.
	mostConfirmed = 3
	// clearGain is the gain that suggests a real mistake mended, and not a lucky edit.
	clearGain = 0.25
)

// A candidate is a changed program that has done well in trials.
type candidate struct {
	unit cc.Unit
	// depth counts its edits, and rarity is their sum.
	depth, rarity int
	// needsTrim is true if it may do as well with fewer of its changes.
	needsTrim bool
	// makesRoom is true if one of its edits makes an array larger.
	makesRoom bool
	// earlier holds the program as it was before each edit.
	earlier []cc.Unit
	fitness
	// passed is that of its last edit.
	passed []test
	// gain is the share of the way to right that its last edit has gone.
	gain float64
}

func bestCandidateFirst(a, b candidate) int {
	return cmp.Or(fitterFirst(a.fitness, b.fitness), a.rarity-b.rarity)
}

// mendAnswers tries every edit, and then every edit of the programs that came closest.
func (s *search) mendAnswers(ctx context.Context) error {
	tests, spare, err := s.chooseTests()
	if err != nil {
		return err
	}
	s.tests, s.spare = tests, spare
	s.wording = s.Wording()

	queue := []candidate{{unit: s.Unit}}
	for len(queue) > 0 && s.budget.rounds > 0 && !s.done() {
		s.budget.rounds--
		from := queue[0]
		queue = queue[1:]
		better, err := s.improve(ctx, from)
		if err != nil {
			return err
		}
		if err := s.confirm(ctx, better); err != nil {
			return err
		}
		if from.depth+1 < s.budget.depth {
			queue = append(queue, s.worthFollowing(better)...)
		}
		slices.SortStableFunc(queue, bestCandidateFirst)
	}
	if s.best == nil {
		return nil
	}
	if s.bestCandidate.makesRoom {
		mended, err := s.mendOverrun(ctx)
		if err != nil || mended != nil {
			s.best = cmp.Or(mended, s.best)
			return err
		}
	}
	if err := s.trim(ctx); err != nil {
		return err
	}
	if s.best.changesTooMuch(s.Unit) {
		s.best = nil
	}
	return nil
}

// mendOverrun follows a repair that makes an array larger. That may only hide an index which
// goes too far, so it returns any likely edit that does as well within the bounds, or nil.
func (s *search) mendOverrun(ctx context.Context) (*Found, error) {
	further := &search{Task: s.Task, toBeat: s.best.Score() - 1, budget: s.budget, seen: map[visit]bool{}, checksBounds: true}
	further.budget.rounds, further.budget.depth, further.budget.markings = 1, 1, mostConfirmed
	err := further.mendAnswers(ctx)
	if err != nil || further.bestCandidate.rarity >= rare {
		return nil, err
	}
	return further.best, nil
}

// improve returns the programs, one edit away, that are closer to right, the best first.
func (s *search) improve(ctx context.Context, from candidate) ([]candidate, error) {
	var better []candidate
	for i, file := range from.unit.Files() {
		isSource := i == 0 || strings.HasSuffix(file.Name, ".c")
		if !isSource {
			continue
		}
		more, err := s.improveFile(ctx, from, i)
		if err != nil {
			return nil, err
		}
		better = append(better, more...)
	}
	slices.SortStableFunc(better, bestCandidateFirst)
	return better, nil
}

// worthFollowing returns the few of the sorted candidates that get further edits.
func (s *search) worthFollowing(candidates []candidate) (some []candidate) {
	// Programs that behave alike would lead to the same places.
	distinct := slices.CompactFunc(candidates, func(a, b candidate) bool { return a.fitness == b.fitness })
	for _, c := range distinct[:min(len(distinct), mostFollowed)] {
		if !s.budget.needsClearGain || c.gain > clearGain {
			some = append(some, c)
		}
	}
	return some
}

// confirm marks the sorted candidates that trials found no fault with. It marks the first
// even so if the program has its own wording, which trials count as wrong and the judge may not.
func (s *search) confirm(ctx context.Context, candidates []candidate) error {
	for i, c := range candidates[:min(len(candidates), mostConfirmed)] {
		mayBeRight := c.wrong == 0 || i == 0 && s.hasOwnWording()
		if s.done() || !mayBeRight {
			break
		}
		if c.endless || !s.firstVisit(toMark, c.unit) {
			continue
		}
		s.budget.markings--
		found, err := s.evaluate(ctx, c.unit, c.passed)
		if err != nil {
			return err
		}
		isBest := s.best == nil || found.Score() > s.best.Score()
		if found.isRight() && found.Score() > s.toBeat && isBest {
			s.best, s.bestCandidate = found, c
		}
	}
	return nil
}

// hasOwnWording is false of a program that has shown it can print what is expected.
func (s *search) hasOwnWording() bool {
	passes := slices.ContainsFunc(s.Runs, func(r program.Run) bool { return r.Verdict.Passed() })
	misformats := slices.ContainsFunc(s.Runs, func(r program.Run) bool { return r.Verdict == result.Misformat })
	return !passes || misformats
}
