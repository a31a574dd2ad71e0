package fuzz

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"grader/grader/sandbox"
	"grader/grader/suite"
	"grader/grader/text"
	"grader/internal/cases/cover"
	"grader/internal/run/batch"
	"grader/internal/run/probe"
	"grader/reference"
)

// Generate is a reference.Paper's Generate.
func (f *Fuzzer) Generate(ctx context.Context, seed uint64, count int, taken []string) ([]reference.Case, error) {
	s, err := f.newSearch(ctx, seed, taken)
	if err == nil {
		err = s.explore(ctx, count)
	}
	if err != nil {
		return nil, err
	}
	typical, err := s.typical(ctx, 2*count/5)
	if err != nil {
		return nil, err
	}
	largest, err := s.largest(ctx, (count+4)/5)
	if err != nil {
		return nil, err
	}
	certain := slices.Concat(largest, typical)
	ranked, err := s.exposersFirst(ctx, slices.Concat(certain, s.ranked(count-len(certain)+spareInputs/2, certain)), count)
	if err != nil {
		return nil, err
	}
	chosen, err := s.flawless(ctx, ranked, count)
	if err = cmp.Or(err, f.reportUnfit(ctx)); err != nil {
		return nil, err
	}
	if len(chosen) == 0 && count > 0 {
		return nil, fmt.Errorf("found no new input that the model can answer (the validator refused %d); widen `%s`, or bring it closer to what the model and the validator take", s.refused, f.Setting)
	}
	if len(s.slow) > 0 {
		leftOut := fmt.Sprintf("left out %s on which the model takes over half its time limit", text.Count(len(s.slow), "input"))
		shortfalls := sizesOf(slices.Concat(s.existing, chosen)).Shortfalls()
		f.Warn(strings.Join(slices.Insert(shortfalls, 0, leftOut), "; "))
	}
	if len(chosen) < count {
		f.Warn(fmt.Sprintf("found only %s; `%s` may allow no more", text.Count(len(chosen), "new input"), f.Setting))
	}
	return named(chosen), nil
}

// Explore returns up to count fit inputs, the most telling first. It is quicker
// than Generate, and does not look for flaws.
func (f *Fuzzer) Explore(ctx context.Context, seed uint64, count int, taken []string) ([]string, error) {
	s, err := f.newSearch(ctx, seed, taken)
	if err == nil {
		err = s.explore(ctx, count/2)
	}
	var inputs []string
	for _, c := range s.ranked(min(count, 2*roundSize), nil) {
		if !c.halfway && c.steps < probe.MostSteps && len(inputs) < count {
			inputs = append(inputs, c.Text)
		}
	}
	f.unfitCount = 0
	return inputs, err
}

// ranked orders the pool. Each of the first few is the input that adds most to the
// chosen and to those before it, where doing a thing again is worth less each time.
func (s *search) ranked(few int, chosen []*candidate) []*candidate {
	const mostRanked = 300
	times, answers := map[uint64]int{}, map[uint64]int{}
	copies := 0
	take := func(c *candidate) {
		copies += cover.Bit(c.copies)
		answers[c.answer]++
		for _, f := range c.features {
			times[f.key]++
		}
	}
	gain := func(c *candidate) (gain float64) {
		for _, f := range c.features {
			gain += float64(f.worth) / float64(int(1)<<min(times[f.key], 20))
		}
		if c.halfway {
			return gain * 1e-9
		}
		if c.copies {
			gain /= float64(1 + copies*copies)
		}
		// Every student is run on every case, so a dear one must earn its place. So must
		// one more with an answer that the others have, which a lazy program gets right.
		return gain / (1 + float64(c.steps)/1e6) / float64(1+answers[c.answer])
	}
	for _, c := range slices.Concat(s.existing, chosen) {
		take(c)
	}
	// Gains only fall, so one that is still the best when brought up to date is the best.
	rest, gains := slices.Clone(s.pool), map[*candidate]float64{}
	byGain := func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(gains[b], gains[a]), cmp.Compare(len(a.Text), len(b.Text)), strings.Compare(a.Text, b.Text))
	}
	for _, c := range rest {
		gains[c] = gain(c)
	}
	slices.SortFunc(rest, byGain)
	var ranked []*candidate
	for len(rest) > 0 && len(ranked) < min(few+few/4+1, mostRanked) {
		c := rest[0]
		gains[c], rest = gain(c), rest[1:]
		if at, _ := slices.BinarySearchFunc(rest, c, byGain); at > 0 {
			rest = slices.Insert(rest, at, c)
			continue
		}
		take(c)
		ranked = append(ranked, c)
	}
	s.options.Shuffle(len(rest), func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
	slices.SortStableFunc(rest, func(a, b *candidate) int { return cover.Bit(a.halfway) - cover.Bit(b.halfway) })
	return append(ranked, rest...)
}

// A mutant that the chosen cases miss is tried on so many other inputs, none dear.
const (
	spareInputs = 120
	mostSteps   = 2_000_000
)

// exposersFirst moves to the front the inputs that alone expose a mutant.
func (s *search) exposersFirst(ctx context.Context, ranked []*candidate, count int) ([]*candidate, error) {
	// The last of the chosen may yet be pushed out, so nothing may rest on them.
	safe := min(count-count/4, len(ranked), 2*roundSize)
	order := slices.Concat(s.existing, ranked[:min(len(ranked), safe+spareInputs)])
	cases := make([]suite.Case, len(order))
	s.Each(len(order), func(i int) (err error) {
		if c := order[i]; c.steps < mostSteps && !c.halfway {
			cases[i].Input = c.Text
			if cases[i].Expected, err = s.Solve(c.Text); err == nil {
				cases[i].Name = "solved"
			}
		}
		return nil // flawless will find the same, and say so
	})
	s.report("building mutants of the model")
	mutants, err := s.Unexposed(slices.DeleteFunc(slices.Clone(cases[:len(s.existing)+safe]), func(c suite.Case) bool { return c.Name == "" }))
	if err != nil {
		return nil, err
	}
	s.report("trying %d mutants of the model", len(mutants))
	exposers := make([]int, len(mutants))
	err = s.Each(len(mutants), func(m int) (err error) {
		exposers[m], err = firstExposing(ctx, mutants[m], cases)
		return err
	})
	var front []*candidate
	for m, i := range exposers {
		if i >= len(s.existing)+safe && order[i].line == 0 && len(front) < count-safe {
			order[i].line, front = mutants[m].Line, append(front, order[i])
		}
	}
	return append(front, slices.DeleteFunc(ranked, func(c *candidate) bool { return c.line > 0 })...), err
}

// mutantLimit is far more than the model needs for an input that is not dear.
const mutantLimit = 100 * time.Millisecond

// firstExposing returns the index of the first case on which a mutant fails, or -1.
func firstExposing(ctx context.Context, m Mutant, cases []suite.Case) (int, error) {
	var jobs []sandbox.Job
	var indices []int
	for i, c := range cases {
		if c.Name == "" {
			continue
		}
		job := m.Job(c)
		job.Limits.CPU, job.Limits.Output = min(job.Limits.CPU, mutantLimit), int64(2*len(c.Expected)+1<<10)
		jobs, indices = append(jobs, job), append(indices, i)
	}
	queue := batch.QueueOf(m.Runners.Fresh, m.Imports, jobs)
	for n, i := range indices {
		outcome, err := m.Do(ctx, queue.Runner(n), jobs[n])
		if err != nil || !m.Terms.Answered(outcome) || outcome.Stdout != cases[i].Expected {
			return i, err
		}
	}
	return -1, nil
}

// flawless returns the first candidates on which the model has no flaw. If it has
// one on nearly all, it gives up.
func (s *search) flawless(ctx context.Context, ranked []*candidate, count int) (chosen []*candidate, err error) {
	const mostAtOnce = 16
	ranked = ranked[:min(len(ranked), 4*count+roundSize)]
	for len(chosen) < count && len(ranked) > 0 && err == nil {
		batch := ranked[:min(len(ranked), max(count-len(chosen), 4), mostAtOnce)]
		s.report("checking the model on the chosen inputs, %d of %d", len(chosen), count)
		flaws := make([]string, len(batch))
		err = s.Each(len(batch), func(i int) (err error) {
			flaws[i], err = s.Flaw(ctx, batch[i].Text)
			return err
		})
		for i, c := range batch {
			if flaws[i] != "" {
				s.noteUnfit(c.Text)
			} else if len(chosen) < count {
				chosen = append(chosen, c)
			}
		}
		ranked = ranked[len(batch):]
	}
	return chosen, err
}

// named calls each case by the traits that fewest of the others have.
func named(chosen []*candidate) []reference.Case {
	having, used := map[string]int{}, map[string]int{}
	for _, c := range chosen {
		for _, trait := range c.traits {
			having[trait]++
		}
	}
	cases := make([]reference.Case, len(chosen))
	for i, c := range chosen {
		name := "typical"
		if c.line > 0 {
			name = fmt.Sprintf("model-line-%d", c.line)
		} else if len(c.traits) > 0 {
			name = slices.MinFunc(c.traits, func(a, b string) int { return having[a] + 3*used[a] - having[b] - 3*used[b] })
		}
		if used[name]++; used[name] > 1 {
			name = fmt.Sprintf("%s-%d", name, used[name])
		}
		cases[i] = reference.Case{Name: name, Input: c.Text}
	}
	return cases
}
