package call

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Clean returns a call as the driver reads it, or says why it is no call of the function.
func (f *Function) Clean(call string) (string, error) {
	arguments, err := f.arguments(call)
	return f.write(arguments), err
}

func (f *Function) write(arguments []Value) string {
	list := Value{form: braces, items: arguments}.String()
	return f.Name + "(" + list[1:len(list)-1] + ")\n"
}

func (f *Function) arguments(call string) ([]Value, error) {
	r := &reader{rest: strings.TrimSuffix(strings.TrimSpace(call), ";")}
	if !r.take(f.Name) || !r.take("(") {
		return nil, r.expected(f.Name + "(")
	}
	arguments, err := r.values(")")
	switch {
	case err != nil:
		return nil, err
	case strings.TrimSpace(r.rest) != "":
		return nil, errors.New("more follows the call; give each call a case of its own")
	case len(arguments) != len(f.parameters):
		return nil, fmt.Errorf("it has %d arguments, but the function is %s", len(arguments), f.Header)
	}
	for i, p := range f.parameters {
		if p.isRoom && !variable.MatchString(arguments[i].String()) {
			return nil, fmt.Errorf("%s is room for a result; write %s there, or give it a field in `call:`", p.name, p.roomsName())
		}
		if p.isRoom {
			arguments[i] = p.roomsName()
			continue
		}
		arguments[i], err = p.fit(arguments[i])
		if err != nil {
			return nil, fmt.Errorf("for %s, %w", p.name, err)
		}
	}
	return arguments, f.checkSizes(arguments)
}

var variable = regexp.MustCompile(`^&?[a-zA-Z_]\w*$`)

func (p parameter) roomsName() Value {
	if p.kind == pointer {
		return Value{form: address, items: []Value{word(p.name)}}
	}
	return word(p.name)
}

// mostRoom is how many items an argument may ask room for.
const mostRoom = 1 << 20

// checkSizes keeps the driver inside the blocks that it makes.
func (f *Function) checkSizes(arguments []Value) error {
	for i, p := range f.parameters {
		room, columns := p.room.of(arguments), p.columns.of(arguments)
		if room > mostRoom || columns > mostRoom || room*columns > mostRoom {
			return fmt.Errorf("%s would need room for over %d items", p.name, mostRoom)
		}
		isRow := p.kind == block && (p.item.kind == array || p.item.kind == text)
		if p.columns.isSet() && isRow && slices.ContainsFunc(arguments[i].items, func(row Value) bool { return int64(row.count()) > columns }) {
			return fmt.Errorf("a row of %s has more than %d items", p.name, columns)
		}
	}
	return nil
}

// count returns how many items or characters a value has.
func (v Value) count() int {
	characters, _ := v.unquote('"')
	return len(v.items) + len(characters)
}

// fit returns a value in its one spelling, or says why it is not of the type.
func (t *dataType) fit(v Value) (Value, error) {
	misfit := fmt.Errorf("%s is not %s", clipped(v.String(), 40), t.describe())
	isPointer := t.kind == cString || t.kind >= pointer
	switch {
	case isPointer && v.word == null:
		return v, nil
	case t.kind == pointer && v.form == address:
		item, err := t.item.fit(v.items[0])
		return Value{form: address, items: []Value{item}}, err
	case t.kind == structure && v.form == braces && len(v.items) == len(t.members):
		return fitEach(v, func(i int) *dataType { return t.members[i].dataType })
	case (t.kind == block || t.kind == array) && v.form == braces && (t.length == 0 || int64(len(v.items)) <= t.length):
		return fitEach(v, func(int) *dataType { return t.item })
	case t.kind == list && v.form == chain && v.items[len(v.items)-1].word == null:
		fitted, err := fitEach(Value{items: v.items[:len(v.items)-1]}, func(int) *dataType { return t.item })
		return chainOf(fitted.items), cmp.Or(err, fitted.holdsNull())
	case t.kind == tree:
		return t.fitTree(v)
	case v.form != atom || t.kind > text:
		return v, misfit
	}
	fitted, ok := t.fitAtom(v)
	if !ok {
		return v, misfit
	}
	return fitted, nil
}

// fitTree spells a leaf as its item alone, but for the root, which would then not look like a tree.
func (t *dataType) fitTree(v Value) (Value, error) {
	if v.form != branch {
		v = Value{form: branch, items: []Value{v, word(null), word(null)}}
	}
	fitted, err := fitEach(v, func(i int) *dataType { return []*dataType{t.item, t, t}[i] })
	if err != nil {
		return v, err
	}
	for i := 1; i < len(fitted.items); i++ {
		if fitted.items[i].isLeaf() {
			fitted.items[i] = fitted.items[i].items[0]
		}
	}
	return fitted, Value{items: v.items[:1]}.holdsNull()
}

func (v Value) isLeaf() bool {
	return v.form == branch && v.items[1].word == null && v.items[2].word == null
}

func (v Value) holdsNull() error {
	if slices.ContainsFunc(v.items, func(item Value) bool { return item.word == null }) {
		return errors.New("a node cannot hold NULL")
	}
	return nil
}

func fitEach(v Value, typeAt func(int) *dataType) (Value, error) {
	fitted := Value{form: v.form}
	for i, item := range v.items {
		item, err := typeAt(i).fit(item)
		if err != nil {
			return v, err
		}
		fitted.items = append(fitted.items, item)
	}
	return fitted, nil
}

func chainOf(items []Value) Value {
	if len(items) == 0 {
		return word(null)
	}
	return Value{form: chain, items: append(slices.Clip(items), word(null))}
}

func (t *dataType) fitAtom(v Value) (fitted Value, ok bool) {
	bits := int(8 * t.size)
	switch t.kind {
	case signed:
		n, err := strconv.ParseInt(v.word, 0, bits)
		return word(strconv.FormatInt(n, 10)), err == nil
	case unsigned:
		n, err := strconv.ParseUint(v.word, 0, bits)
		return word(strconv.FormatUint(n, 10)), err == nil
	case boolean:
		truth, err := strconv.ParseBool(v.word)
		return word(strconv.FormatBool(truth)), err == nil
	case real:
		x, err := strconv.ParseFloat(v.word, bits)
		if !strings.ContainsAny(v.word, "eExX_") {
			x, _ = strconv.ParseFloat(v.word, 64)
			return word(strconv.FormatFloat(x, 'f', -1, 64)), err == nil && !math.IsNaN(x) && !math.IsInf(x, 0)
		}
		return word(strconv.FormatFloat(x, 'g', -1, bits)), err == nil
	case character:
		c, isQuoted := v.unquote('\'')
		return quote(c, '\''), isQuoted && len(c) == 1
	}
	characters, isQuoted := v.unquote('"')
	return quote(characters, '"'), isQuoted && (t.length == 0 || int64(len(characters)) <= t.length)
}

func (t *dataType) describe() string {
	switch t.kind {
	case signed, unsigned:
		return fmt.Sprintf("%s integer of %d bits", map[kind]string{signed: "an", unsigned: "an unsigned"}[t.kind], 8*t.size)
	case text:
		return fmt.Sprintf("a string of up to %d characters", t.length)
	case structure:
		return fmt.Sprintf("a structure, with its %d members in braces", len(t.members))
	case array:
		return fmt.Sprintf("up to %d items in braces", t.length)
	}
	return map[kind]string{
		boolean: "true or false", character: "a character such as 'a'", real: "a number", cString: `a string such as "ab"`,
		pointer: "a value after &, such as &5", block: "an array such as {1, 2}", list: "a list such as 1 -> 2 -> NULL",
	}[t.kind]
}
