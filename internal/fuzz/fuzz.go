// Package fuzz makes an exam's cases from its input_format, guided by its model:
// by the branches and comparisons that an input takes it through, by the mutants
// that the input exposes, and by the format's bounds, ties and sizes.
package fuzz

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"unicode"

	"grader/grader/cc"
	"grader/grader/suite"
	"grader/grader/text"
	"grader/internal/format"
	"grader/internal/program"
	"grader/internal/run/probe"
)

// A Fuzzer searches for inputs. The same seed always gives the same ones, since
// its budgets are in runs and steps and never in time.
type Fuzzer struct {
	Format *format.Format
	// Setting names the one that the format came from, for messages.
	Setting string
	Model   *program.Program
	// Validate narrows the format, and Solve gives the expected output.
	Validate func(input string) error
	Solve    func(input string) (string, error)
	// Unexposed returns the model's mutants, each with the line that it changes. It may
	// leave out those that the chosen cases expose.
	Unexposed func(chosen []suite.Case) ([]Mutant, error)
	// Mutants is Unexposed with no cases. Other programs reach it through Exam.Fuzzer.
	//
	// Deprecated: use Unexposed.
	Mutants func() ([]Mutant, error)
	// Each calls do for 0 to n-1, several at once.
	Each func(n int, do func(i int) error) error
	// Warn is told of inputs that the format allows and the model cannot answer.
	Warn func(string)
	// Progress, unless it is nil, is told often what is being done, one call at a time.
	Progress func(doing string)
	// Brief searches take fewer rounds, and go to no length to reach a boundary.
	Brief bool

	mu           sync.Mutex
	probe        *probe.Probe
	sanitized    *cc.Sanitized
	noSanitizers bool
	// unfit holds the smallest input that the model failed on, and unfitCount their number.
	unfit      string
	unfitCount int
}

// A Mutant is the model with one line changed.
type Mutant struct {
	*program.Program
	Line int
}

// A candidate is an input that the model answers, with what it tests.
type candidate struct {
	format.Input
	traits   []string
	features []feature
	// blocks says how often the model entered each of its own.
	blocks []probe.Event
	// halfway is true if right programs might round its answer differently.
	halfway bool
	steps   uint64
	// answer is a hash of the model's output. All its refusals have the same.
	answer uint64
	// copies is true if a program that only printed its input would be nearly right.
	copies bool
	gaps   map[probe.Site]int64
	sizes  format.Sizes
	// line is where the model has a mutant that this was chosen to expose.
	line int
}

// A feature is something that an input does, and how much that is worth.
type feature struct {
	key   uint64
	worth int
}

// A search is the state of one Generate.
type search struct {
	*Fuzzer
	options format.Options
	seen    map[string]bool
	// pool holds every candidate; corpus those that did something new.
	pool, corpus []*candidate
	// existing are the cases that the exam has already.
	existing []*candidate
	known    map[uint64]bool
	// work counts the model's steps and the bytes that it has read and written.
	work           uint64
	tried, refused int
	// slow holds the inputs that took the model too long.
	slow []string
}

const (
	roundSize = 100
	// A search takes so many rounds, unless the model is slow or more cases are wanted.
	usualRounds  = 20
	briefRounds  = 8
	mostWork     = 400_000_000
	mostTimeOuts = 3
	// No case is made whose expected output is longer.
	mostOutput = 2 << 20
)

func (f *Fuzzer) newSearch(ctx context.Context, seed uint64, taken []string) (*search, error) {
	s := &search{Fuzzer: f, seen: map[string]bool{}, known: map[uint64]bool{}}
	s.options = format.Options{Rand: rand.New(rand.NewPCG(seed, 0)), Constants: constantsOf(f.Model.Unit.Text())}
	var given []format.Input
	for _, text := range taken {
		if in, err := f.Format.Read(text); err == nil && len(given) < 2*roundSize {
			given = append(given, in)
		}
	}
	// The cases that there are seed the corpus, but are not on offer.
	err := s.try(ctx, given)
	for _, text := range taken {
		s.seen[text] = true
	}
	s.existing, s.pool = s.pool, nil
	return s, err
}

// ErrTooSlow means that the model cannot keep up with the format.
var ErrTooSlow = errors.New("the model does not finish on inputs")

func (s *search) report(doing string, counts ...any) {
	if s.Progress != nil {
		s.Progress(fmt.Sprintf(doing, counts...))
	}
}

// explore fills the pool with at least count candidates, if there are so many.
func (s *search) explore(ctx context.Context, count int) error {
	const mostIdle = 30
	rounds := usualRounds
	if s.Brief {
		rounds = briefRounds
	}
	for round, idle := 0, 0; idle < mostIdle && (len(s.pool) < 2*count || round < rounds && s.work < mostWork); round++ {
		// Small rounds first, in case the model is slow.
		inputs := make([]format.Input, 0, roundSize)
		for range min(4<<min(round, 5), roundSize) {
			in, ok := s.Format.Draw(s.options)
			if len(s.corpus) > 0 && s.options.IntN(2) == 0 {
				in, ok = s.Format.Mutate(s.corpus[s.options.IntN(len(s.corpus))].Input, s.options)
			}
			if ok {
				inputs = append(inputs, in)
			}
		}
		before := len(s.pool)
		if err := s.try(ctx, inputs); err != nil {
			return err
		}
		if len(s.slow) >= mostTimeOuts {
			return fmt.Errorf("%w that `%s` allows, or takes over half its time limit; narrow it, raise `cpu:` under `limits:`, or mend the model. One is:\n%s", ErrTooSlow, s.Setting, Indented(s.slow[0]))
		}
		if len(s.pool) == before {
			idle++
		}
	}
	if !s.Brief {
		if err := s.approachBoundaries(ctx); err != nil {
			return err
		}
	}
	return s.try(ctx, s.Format.Extremes(s.options))
}

// try runs the model on the inputs that are new.
func (s *search) try(ctx context.Context, inputs []format.Input) error {
	inputs = slices.DeleteFunc(inputs, func(in format.Input) bool {
		seen := s.seen[in.Text]
		s.seen[in.Text] = true
		return seen
	})
	traces, err := s.traceAll(ctx, inputs)
	if err != nil {
		return err
	}
	s.tried += len(inputs)
	s.report("the model has run on %d inputs", s.tried)
	for i, t := range traces {
		switch {
		case t == nil:
			s.refused++
		case t.Outcome.TimedOut():
			s.slow = append(s.slow, t.Input)
		case !s.Model.Terms.Answered(t.Outcome):
			s.work += uint64(stepsPerByte * len(t.Outcome.Stdout))
			s.noteUnfit(t.Input)
		default:
			s.add(inputs[i], t)
		}
	}
	return nil
}

// stepsPerByte is what reading or writing a byte costs, in the model's steps.
const stepsPerByte = 10

func (s *search) add(in format.Input, t *probe.Trace) {
	c := &candidate{Input: in, traits: in.Traits(), halfway: s.halfway(t), gaps: t.Gaps, sizes: in.Sizes()}
	c.steps = t.Steps() + uint64(stepsPerByte*(len(in.Text)+len(t.Outcome.Stdout)))
	s.work += c.steps
	if t.Outcome.Succeeded() {
		c.answer, c.copies = hashOf(t.Outcome.Stdout), copiesInput(in.Text, t.Outcome.Stdout)
	}
	for _, e := range t.Events {
		if e.IsBlock() {
			c.blocks = append(c.blocks, e)
		}
		worth := 4
		if e.IsPath() {
			worth = 1
		} else if e.IsBoundary() {
			worth = 12
		}
		// That it happens at all, and whether once, twice, a few times or often.
		c.features = append(c.features, feature{e.Key, worth}, feature{e.Key*31 + uint64(bits.Len64(e.Count)), 1})
	}
	for _, trait := range c.traits {
		c.features = append(c.features, feature{hashOf(trait), 16})
	}
	isNew := false
	for _, f := range c.features {
		isNew, s.known[f.key] = isNew || !s.known[f.key], true
	}
	if s.pool = append(s.pool, c); isNew {
		s.corpus = append(s.corpus, c)
	}
}

// copiesInput reports whether an output has most of the input's text in it unchanged, as when a
// cipher's key does nothing or a list is sorted already. Counts and keys beside that are left out.
func copiesInput(input, output string) bool {
	const mostLines = 20
	copied, all := 0, 0
	for _, line := range strings.SplitN(input, "\n", mostLines) {
		if strings.ContainsFunc(line, unicode.IsLetter) || len(strings.Fields(line)) == 1 {
			line = strings.Trim(line, "-.0123456789 ")
		}
		all += len(line)
		if strings.Contains(output, line) {
			copied += len(line)
		}
	}
	return 2*copied > all
}

func hashOf(text string) uint64 {
	hash := fnv.New64()
	hash.Write([]byte(text))
	return hash.Sum64()
}

// Indented shows the start of an input in a message.
func Indented(input string) string {
	if input == "" {
		return "    (nothing)"
	}
	return "    " + strings.ReplaceAll(strings.TrimSuffix(text.Safe(text.Clip(input, 12, 400)), "\n"), "\n", "\n    ")
}
