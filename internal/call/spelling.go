package call

import (
	"cmp"
	"slices"
	"strconv"

	"grader/internal/format"
)

// A spelling turns the values of a format's fields into a call, and back.
type spelling struct {
	*Function
	isPattern map[string]bool
}

func (s spelling) write(values format.Values) string {
	arguments := make([]Value, len(s.parameters))
	// Rows are made last, since their length may be another argument.
	for _, hasRows := range []bool{false, true} {
		for i, p := range s.parameters {
			switch {
			case p.columns.isSet() != hasRows:
			case p.isRoom:
				arguments[i] = p.roomsName()
			default:
				arguments[i] = filler{s, values, p.columns.of(arguments), p.isSorted}.fill(p.dataType, p.name, false)
			}
		}
	}
	written := s.Function.write(arguments)
	cleaned, err := s.Clean(written)
	if err != nil {
		return written // which the exam's validator will refuse
	}
	return cleaned
}

// A filler takes values from the front of each field's.
type filler struct {
	spelling
	values   format.Values
	columns  int64
	isSorted bool
}

// fill makes a value. A sequence takes all the values that are left, unless it is inside another.
func (f filler) fill(t *dataType, name string, isInside bool) Value {
	switch {
	case t.kind == pointer:
		return Value{form: address, items: []Value{f.fill(t.item, name, isInside)}}
	case t.kind == structure:
		v := Value{form: braces}
		for _, m := range t.members {
			v.items = append(v.items, f.fill(m.dataType, name+dot+m.name, isInside))
		}
		return v
	case !t.isSequence():
		return f.take(t, name)
	}
	var items []Value
	first, most := t.leaves(name)[0].name, cmp.Or(f.columns, t.length, 1)
	for len(f.values[first]) > 0 && (!isInside || int64(len(items)) < most) {
		items = append(items, f.fill(t.item, name, true))
	}
	if f.isSorted && !isInside {
		slices.SortStableFunc(items, compareKeys)
	}
	switch t.kind {
	case list:
		return chainOf(items)
	case tree:
		return treeOf(items)
	}
	return Value{form: braces, items: items}
}

func (f filler) take(t *dataType, name string) Value {
	if len(f.values[name]) == 0 {
		return word(unset)
	}
	value := f.values[name][0]
	f.values[name] = f.values[name][1:]
	switch {
	case t.isText():
		return quote(value, '"')
	case t.kind == character && f.isPattern[name]:
		return quote(value, '\'')
	case t.kind == character:
		code, _ := strconv.Atoi(value)
		return quote(string([]byte{byte(code)}), '\'')
	}
	return word(value)
}

// treeOf inserts the items in order, with the smaller on the left. One that is there already is left out.
func treeOf(items []Value) Value {
	if len(items) == 0 {
		return word(null)
	}
	var smaller, larger []Value
	for _, item := range items[1:] {
		order := compareKeys(item, items[0])
		if order < 0 {
			smaller = append(smaller, item)
		} else if order > 0 {
			larger = append(larger, item)
		}
	}
	if smaller == nil && larger == nil {
		return items[0]
	}
	return Value{form: branch, items: []Value{items[0], treeOf(smaller), treeOf(larger)}}
}

// compareKeys goes by the first member of a structure.
func compareKeys(a, b Value) int {
	if a.form == braces && len(a.items) > 0 && len(b.items) > 0 {
		return compareKeys(a.items[0], b.items[0])
	}
	for _, mark := range []byte{'"', '\''} {
		x, isText := a.unquote(mark)
		y, _ := b.unquote(mark)
		if isText {
			return cmp.Compare(x, y)
		}
	}
	x, _ := strconv.ParseFloat(a.word, 64)
	y, _ := strconv.ParseFloat(b.word, 64)
	return cmp.Compare(x, y)
}

func (s spelling) read(call string) (format.Values, error) {
	arguments, err := s.arguments(call)
	if err != nil {
		return nil, err
	}
	values := format.Values{}
	for i, p := range s.parameters {
		if p.isRoom {
			continue
		}
		for _, l := range p.leaves(p.name) {
			values[l.name] = nil
		}
		s.collect(values, p.dataType, p.name, arguments[i])
	}
	return values, nil
}

// collect undoes fill. A tree's root comes first, which gives the same tree again.
func (s spelling) collect(values format.Values, t *dataType, name string, v Value) {
	switch {
	case v.word == null:
	case t.kind == structure:
		for i, m := range t.members {
			s.collect(values, m.dataType, name+dot+m.name, v.items[i])
		}
	case t.kind == tree && v.form == branch:
		s.collect(values, t.item, name, v.items[0])
		s.collect(values, t, name, v.items[1])
		s.collect(values, t, name, v.items[2])
	case t.kind == tree:
		s.collect(values, t.item, name, v)
	case t.item != nil:
		for _, item := range v.items {
			s.collect(values, t.item, name, item)
		}
	default:
		values[name] = append(values[name], s.asField(t, name, v))
	}
}

func (s spelling) asField(t *dataType, name string, v Value) string {
	characters, _ := v.unquote(v.word[0])
	switch {
	case t.kind == character && !s.isPattern[name]:
		return strconv.Itoa(int(characters[0]))
	case t.kind == character, t.isText():
		return characters
	case t.kind == boolean:
		return map[string]string{"false": "0", "true": "1"}[v.word]
	}
	return v.word
}
