package trial

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"grader/internal/c/syntax"
	"grader/internal/program"
)

// A Board gathers the edits of one file.
type Board struct {
	tree *syntax.File
	// hosts are in order of size, and variants in that of their lines.
	hosts    []*host
	variants []*variant
	// switches has the variants that each turns on. Its number is its index plus 1.
	switches [][]*variant
	numbers  map[string]int
	// counted are the statements whose runs are counted.
	counted []*syntax.Stmt
	// Size is how much code the edits have added, in bytes.
	Size int
}

// NewBoard returns one with no edits.
func NewBoard(tree *syntax.File) *Board {
	return &Board{tree: tree, hosts: hostsOf(tree), numbers: map[string]int{}}
}

// bytesPerVariant is what it costs to choose one, counted as bytes of code.
const bytesPerVariant = 20

// Add returns the switch for an edit, which is the same for the same changes. It
// returns 0 for one that lies outside every function, or would take more than room.
// With no room, it may be asked after Build too.
func (b *Board) Add(changes []syntax.Change, room int) int {
	key := fmt.Sprint(changes)
	number, isKnown := b.numbers[key]
	if isKnown {
		return number
	}
	needed := b.variantsFor(changes)
	size := 0
	for _, v := range needed {
		if v.number == 0 {
			size += len(v.text) + bytesPerVariant
		}
	}
	if needed == nil || size > room {
		return 0
	}
	for _, v := range needed {
		if v.number == 0 {
			v.number, v.line = len(v.host.variants)+1, firstVariantLine+len(b.variants)
			v.host.variants, b.variants = append(v.host.variants, v), append(b.variants, v)
		}
	}
	b.switches, b.Size = append(b.switches, needed), b.Size+size
	b.numbers[key] = len(b.switches)
	return len(b.switches)
}

// variantsFor returns those that make the changes, or nil if one has no host. A variant
// that is not yet on the board has no number.
func (b *Board) variantsFor(changes []syntax.Change) (needed []*variant) {
	var hosts []*host
	for _, c := range changes {
		i := slices.IndexFunc(b.hosts, func(h *host) bool { return h.Holds(c.Span) })
		if i < 0 {
			return nil
		}
		hosts = append(hosts, b.hosts[i])
	}
	// Each change goes into the largest of these that holds it.
	slices.SortStableFunc(hosts, func(a, b *host) int { return b.End - b.Start - a.End + a.Start })
	left := slices.Clone(changes)
	for _, h := range hosts {
		isInside := func(c syntax.Change) bool { return h.Holds(c.Span) }
		if !slices.ContainsFunc(left, isInside) {
			continue
		}
		text := onOneLine(syntax.Apply(b.tree.Source, h.Span, left))
		if h.kind == unset {
			text = strings.TrimLeft(text, " =")
		}
		needed = append(needed, cmp.Or(h.find(text), &variant{host: h, text: text}))
		left = slices.DeleteFunc(left, isInside)
	}
	return needed
}

// Build compiles the edits. Those that do not compile are left out, and their
// switches do nothing. It returns nil if even that fails.
func (b *Board) Build(ctx context.Context, p *program.Program, file int) (*Bench, error) {
	const attempts = 4
	for attempt := range attempts {
		if attempt == attempts-1 && b.counted != nil {
			// The counts are of use even so.
			leaveOut(b.variants)
		}
		built, err := compile(ctx, p, file, b.source())
		if err != nil {
			return nil, err
		}
		if built.Failure == "" {
			return &Bench{program: p, binary: built.Binary, board: b}, nil
		}
		for _, d := range built.Diagnostics {
			leaveOut(b.variantsAt(d.Line))
		}
	}
	return nil, nil
}

func leaveOut(variants []*variant) {
	for _, v := range variants {
		v.isBroken = true
	}
}

// variantsAt returns those that are to blame for an error on a line of the source.
func (b *Board) variantsAt(line int) []*variant {
	place, index := (line-firstHostLine)/linesForHost, line-firstVariantLine
	switch {
	case line >= firstHostLine && place < len(b.hosts):
		return b.hosts[place].variants
	case index >= 0 && index < len(b.variants):
		return b.variants[index : index+1]
	}
	return nil
}

func (b *Board) source() string {
	type piece struct {
		syntax.Change
		// order sorts those at one offset: closings, inner first; then gaps; then openings.
		order int
	}
	var pieces []piece
	for i, h := range b.hosts {
		before, after := h.around()
		if before == "" {
			continue
		}
		if h.Start == h.End {
			pieces = append(pieces, piece{syntax.Change{Span: h.Span, Text: before + after}, len(b.hosts)})
		} else {
			pieces = append(pieces, piece{syntax.Change{Span: syntax.At(h.End), Text: after}, i}, piece{syntax.Change{Span: syntax.At(h.Start), Text: before}, 3*len(b.hosts) - i})
		}
	}
	for place, s := range b.counted {
		before, after := counter(place, s)
		pieces = append(pieces, piece{before, len(b.hosts)}, piece{after, len(b.hosts) - 1})
	}
	for _, f := range b.tree.Functions {
		pieces = append(pieces, piece{syntax.Change{Span: syntax.At(f.Body.Start), Text: "{grader_step();"}, len(b.hosts) + 1},
			piece{syntax.Change{Span: syntax.At(f.Body.End), Text: "}"}, len(b.hosts)})
	}
	slices.SortStableFunc(pieces, func(a, b piece) int { return a.order - b.order })
	changes := make([]syntax.Change, len(pieces))
	for i, p := range pieces {
		changes[i] = p.Change
	}
	return b.tree.Changed(changes...)
}
