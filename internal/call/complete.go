package call

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"grader/internal/format"
)

// This file gives a field to every value that the examiner has left out.

// A leaf is one number, character or string of a type.
type leaf struct {
	name string
	*dataType
	// times is how many there are in the arrays around it.
	times int64
}

func (t *dataType) leaves(name string) (all []leaf) {
	switch {
	case t.kind == structure:
		for _, m := range t.members {
			all = append(all, m.leaves(name+dot+m.name)...)
		}
	case t.item != nil:
		all = t.item.leaves(name)
		for i := range all {
			all[i].times *= max(t.length, 1)
		}
	default:
		all = []leaf{{name, t, 1}}
	}
	return all
}

// The values that a parameter gets by its type are small, so that they meet and can be read.
const (
	usualLength = "0..12"
	usualSide   = "1..4"
	usualItems  = "-20..20"
	usualNumber = "0..20"
	longestText = 16
)

// usualRule is for a value that is one of many, or that may be looked for among them.
func (t *dataType) usualRule(isItem bool) string {
	switch {
	case t.kind == boolean:
		return "0..1"
	case t.kind == real:
		return "-10.00..10.00"
	case t.kind == character:
		return "/[a-eA-E0-9 ]/"
	case t.kind == text && t.length > 0:
		return fmt.Sprintf("/[a-e]{%d,%d}/", min(t.length-1, 1), min(t.length-1, longestText))
	case t.isText() && isItem:
		return "/[a-e]{1,6}/"
	case t.isText():
		return fmt.Sprintf("/[a-eA-E0-9 ]{0,%d}/", longestText)
	case t.lowest < t.highest:
		return fmt.Sprintf("%d..%d", t.lowest, t.highest)
	case t.kind == signed && isItem:
		return usualItems
	}
	return usualNumber
}

func (f *Function) makeFormat(given *fields) error {
	var leaves []leaf
	for _, p := range f.parameters {
		if p.isRoom {
			continue
		}
		own := p.leaves(p.name)
		leaves = append(leaves, own...)
		// A field with a parameter's own name is for its first member.
		for _, field := range given.pieces {
			if field.name == p.name {
				field.name = own[0].name
			}
		}
	}
	if err := f.checkNames(given, leaves); err != nil {
		return err
	}
	for i, p := range f.parameters {
		if p.kind == block {
			f.completeSizes(i, given)
		}
	}
	hasItems := slices.ContainsFunc(f.parameters, func(p parameter) bool { return !p.isRoom && p.has((*dataType).isSequence) })
	for _, p := range f.parameters {
		if !p.isRoom {
			given.complete(p.dataType, p.name, hasItems && !sizeName.MatchString(p.name))
		}
	}
	f.Fields = given.text(false)
	parsed, err := format.Parse(cmp.Or(given.text(true), "{}"))
	if mistake, ok := errors.AsType[*format.Error](err); ok {
		return errors.New(strings.ReplaceAll(mistake.Reason, dot, "."))
	}
	s := spelling{f, map[string]bool{}}
	for _, field := range given.pieces {
		s.isPattern[field.name] = field.isPattern()
	}
	f.Format = parsed.Spelt(format.Spelling{Write: s.write, Read: s.read})
	return f.checkDraws()
}

// checkNames refuses a field that nothing would use, which is most likely a slip.
func (f *Function) checkNames(given *fields, leaves []leaf) error {
	all := given.text(true)
	for _, field := range given.pieces {
		at := slices.IndexFunc(leaves, func(l leaf) bool { return l.name == field.name })
		name := strings.ReplaceAll(field.name, dot, ".")
		switch {
		case field.name == "":
		case at < 0 && timesNamed(all, field.name) < 2:
			return fmt.Errorf("the field %s is no parameter of %s, and no other field uses it; name it after a parameter", name, f.Header)
		case at >= 0 && leaves[at].isText() && !field.isPattern():
			return fmt.Errorf("%s is a string, so it needs a pattern, as in {%[1]s: /[a-z]{0,9}/}", name)
		}
	}
	return nil
}

func timesNamed(text, name string) (times int) {
	for _, word := range codeOf(strings.NewReplacer("..", " ", "/", " ", "'", " ", `"`, " ").Replace(text)) {
		if word == name {
			times++
		}
	}
	return times
}

// completeSizes ties an array to the parameters that say how large it is.
func (f *Function) completeSizes(i int, given *fields) {
	p, length := f.parameters[i], f.lengthOf(i)
	isGrid := p.item.kind == array || p.item.kind == block || p.item.size == 0
	field := given.of(p.name)
	var counts []string
	addSize := func(name, rule string) {
		counts = append(counts, name)
		if given.named(name) != nil {
			return
		}
		if field != nil {
			given.addBeside(field, &piece{name: name, rule: rule}, false)
		} else {
			given.add(&piece{name: name, rule: rule})
		}
	}
	switch {
	case length >= 0 && field != nil && len(field.counts) == 1 && !isGrid && !field.isRepeated && timesNamed(field.counts[0], f.parameters[length].name) == 0:
		// The field has its own count, which the parameter then takes, unless it has one too.
		if given.named(f.parameters[length].name) == nil {
			addSize(f.parameters[length].name, field.counts[0])
			field.counts = counts
		}
		return
	case length >= 0 && isGrid:
		addSize(f.parameters[length].name, sideWithin(p.room.number))
	case length >= 0:
		addSize(f.parameters[length].name, lengthWithin(p.room.number))
	case p.room.number > 0:
		counts = []string{strconv.FormatInt(p.room.number, 10)}
	default:
		counts = []string{usualLength}
	}
	if p.columns.slot > 0 {
		addSize(f.parameters[p.columns.slot-1].name, sideWithin(p.item.length))
	} else if p.item.kind == array {
		counts = append(counts, strconv.FormatInt(p.item.length, 10))
	}
	if field != nil || p.isRoom {
		return
	}
	first := p.leaves(p.name)[0]
	field = given.add(&piece{name: first.name, rule: first.usualRule(true), counts: counts})
	if p.item.kind == text && p.item.length == 0 {
		field.rule, field.counts = fmt.Sprintf("/[a-e]{%s}/", counts[len(counts)-1]), counts[:1]
	} else if first.times > 1 && !isGrid {
		field.counts = append(counts, strconv.FormatInt(first.times, 10))
	}
}

func lengthWithin(room int64) string {
	if room > 0 {
		return fmt.Sprintf("0..%d", min(room, 12))
	}
	return usualLength
}

func sideWithin(room int64) string {
	if room > 0 {
		return fmt.Sprintf("1..%d", min(room, 4))
	}
	return usualSide
}

// complete adds a field for each value of a type that has none.
func (f *fields) complete(t *dataType, name string, isItem bool) {
	switch {
	case t.isSequence():
		f.completeItems(t, name)
	case t.kind == pointer:
		f.complete(t.item, name, isItem)
	case t.kind == structure:
		for _, m := range t.members {
			f.complete(m.dataType, name+dot+m.name, true)
		}
	case f.named(name) == nil:
		f.add(&piece{name: name, rule: t.usualRule(isItem && !t.isText())})
	}
}

// completeItems gives every member of a sequence's items as many values as the first that has a field.
func (f *fields) completeItems(t *dataType, name string) {
	leaves, anchor := t.item.leaves(name), f.of(name)
	if anchor == nil {
		count := usualLength
		if t.kind == array {
			count = strconv.FormatInt(t.length, 10)
		}
		anchor = f.add(&piece{name: leaves[0].name, rule: leaves[0].usualRule(true), counts: leaves[0].within([]string{count})})
	}
	counts := anchor.counts
	at := slices.IndexFunc(leaves, func(l leaf) bool { return l.name == anchor.name })
	if leaves[at].times > 1 && len(counts) > 1 {
		counts = counts[:len(counts)-1]
	}
	needsOneCount := len(leaves) > 1 || len(anchor.counts) > 1
	if needsOneCount && counts != nil && strings.Contains(counts[0], "..") {
		f.addBeside(anchor, &piece{name: name + "_count", rule: counts[0]}, false)
		counts[0] = name + "_count"
	}
	for _, l := range slices.Backward(leaves) {
		if f.named(l.name) == nil {
			f.addBeside(anchor, &piece{name: l.name, rule: l.usualRule(true), counts: l.within(counts)}, true)
		}
	}
}

func (l leaf) within(counts []string) []string {
	if l.times == 1 {
		return slices.Clone(counts)
	}
	return append(slices.Clone(counts), strconv.FormatInt(l.times, 10))
}

// checkDraws looks for fields that give what a parameter cannot take.
func (f *Function) checkDraws() error {
	options := format.Options{Rand: rand.New(rand.NewPCG(0, 0))}
	const draws = 50
	for range draws {
		in, ok := f.Format.Draw(options)
		_, err := f.Clean(in.Text)
		if ok && err != nil {
			return fmt.Errorf("`call:` allows %s, but %w; narrow it", clipped(in.Text, 200), err)
		}
	}
	return nil
}
