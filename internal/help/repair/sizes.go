package repair

import (
	"cmp"
	"slices"
	"strconv"

	"grader/internal/c/syntax"
)

const (
	// ampleSize is so large that a size from there up is not the fault.
	ampleSize = 100_000
	// growth is how many times larger a size is made.
	growth = 10
)

// sizes offers larger arrays.
func (ed *editor) sizes(seen symptoms) {
	// These order the four kinds of edit, from the smallest change up.
	const oneMore, allLarger, writtenOut, defined = -1, 0, 1, 2
	rarity := rare
	if seen.crashes || seen.onlyLong {
		rarity = common
	}
	ed.largerArrays(rarity + allLarger)
	ed.oneMoreElement(rarity + oneMore)
	ed.largerWrittenSizes(rarity + writtenOut)
	ed.largerDefinitions(rarity + defined)
}

// largerArrays offers `a[500]` for `a[50]`, in all arrays of one dimension at once. A
// repair is later trimmed to those that matter.
func (ed *editor) largerArrays(rarity int) {
	// Ten times a size such as 3 would still be small.
	const leastSize = 100
	var changes []syntax.Change
	for _, v := range ed.Variables {
		if len(v.Sizes) != 1 || v.Sizes[0] == nil {
			continue
		}
		literal := ed.literalOf(v.Sizes[0])
		if n, ok := ed.integerIn(literal); ok && n < ampleSize {
			changes = append(changes, replace(literal, strconv.Itoa(max(growth*n, leastSize))))
		}
	}
	ed.add(rarity, changes...)
}

// literalOf returns the value in the #define that a size names, or else the size itself.
func (ed *editor) literalOf(size *syntax.Expr) syntax.Span {
	if i := slices.IndexFunc(ed.Defines, func(d syntax.Define) bool { return d.Name == ed.code(size) }); i >= 0 {
		return ed.Defines[i].Value.Span
	}
	return size.Span
}

// oneMoreElement offers `s[21]` for `s[20]` and `s[N + 1]` for `s[N]`, in all arrays at
// once. It leaves N as it is, since the bounds of loops share it.
func (ed *editor) oneMoreElement(rarity int) {
	var changes []syntax.Change
	for _, v := range ed.Variables {
		for _, size := range v.Sizes {
			if size == nil {
				continue
			}
			if n, ok := ed.integerIn(size.Span); ok && n < ampleSize {
				changes = append(changes, replace(size.Span, strconv.Itoa(n+1)))
			} else {
				changes = append(changes, insert(size.End, " + 1"))
			}
		}
	}
	ed.add(rarity, changes...)
}

// largerWrittenSizes offers `a[5000]` and `i < 5000` together for `a[50]` and `i < 50`.
func (ed *editor) largerWrittenSizes(rarity int) {
	// A number that is smaller, or is used more often, has other meanings too.
	const leastSize, mostUses = 10, 4
	for _, v := range ed.Variables {
		firstSize := cmp.Or(v.Sizes...)
		if firstSize == nil {
			continue
		}
		n, ok := ed.integerIn(firstSize.Span)
		if !ok || n < leastSize || n >= ampleSize {
			continue
		}
		var changes []syntax.Change
		for _, t := range ed.Tokens {
			if t.Text == strconv.Itoa(n) {
				changes = append(changes, replace(t.Span, t.Text+"00"))
			}
		}
		if len(changes) > 1 && len(changes) <= mostUses {
			ed.add(rarity, changes...)
		}
	}
}

// largerDefinitions offers `#define MAX 640` for `#define MAX 64`.
func (ed *editor) largerDefinitions(rarity int) {
	// A smaller number is more likely a code, as in `#define KING 3`.
	const leastSize = 8
	for _, define := range ed.Defines {
		if n, ok := ed.integerIn(define.Value.Span); ok && leastSize <= n && n < ampleSize {
			ed.add(rarity, replace(define.Value.Span, strconv.Itoa(growth*n)))
		}
	}
}
