package repair

import (
	"context"
	"regexp"

	"grader/internal/c/isolate"
)

// mendSignature gives a question's function the first line that the paper asks for. It
// tries that on a function of another name too, if the asked one is missing.
func (s *search) mendSignature(ctx context.Context) error {
	for _, source := range s.withAskedSignature() {
		unit := s.Unit.With(0, source)
		if s.done() || source == s.Unit.Source || !s.firstVisit(toMark, unit) {
			continue
		}
		found, err := s.evaluate(ctx, unit, nil)
		if err != nil {
			return err
		}
		isBetter := found.Score() > s.toBeat && (s.Failure != "" || found.isRight())
		if isBetter && (s.best == nil || found.beats(s.best)) {
			s.best = found
		}
	}
	return nil
}

func (s *search) withAskedSignature() (sources []string) {
	asked, source := s.Terms.Call, s.Unit.Source
	if _, isThere := isolate.Read(source).Find(asked.Name); isThere {
		return asked.Rewrites(source)
	}
	const mostStrays = 3
	strays := asked.Strays(source, s.Terms.Function.All)
	for _, stray := range strays[:min(len(strays), mostStrays)] {
		renamed := regexp.MustCompile(`\b`+regexp.QuoteMeta(stray.Name)+`\b`).ReplaceAllLiteralString(source, asked.Name)
		sources = append(append(sources, renamed), asked.Rewrites(renamed)...)
	}
	return sources
}
