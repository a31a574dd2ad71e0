// Package call makes a question of a C function. From the model's signature it works out what
// each parameter is for, and gives the driver that makes a call, the format that draws calls,
// and the reading of what a call did.
package call

import (
	"cmp"
	"debug/dwarf"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"grader/internal/format"
)

// Returned stands for what a function returns, wherever parameters are named.
const Returned = "return"

// Settings are what the examiner has said of a function, all of which may be left out.
type Settings struct {
	// Call has fields that are named after the parameters.
	Call string
	// Room says how many items an argument has space for, and Lengths how many are judged
	// after the call. Each is a number, or the name of a parameter or Returned.
	Room, Lengths map[string]string
	// Sorted names the arrays and lists that are drawn in rising order.
	Sorted []string
}

// A Function is ready to be called. It is safe for concurrent use.
type Function struct {
	Signature
	// Fields are those of Settings.Call, with one for every value that it leaves out.
	Fields string
	// Format draws, reads and shrinks calls.
	Format *format.Format

	parameters []parameter
	// result has no type if the function returns nothing.
	result parameter
}

type parameter struct {
	name string
	*dataType
	// isRoom is true of a pointer that is given no values, but is there for a result.
	isRoom bool
	// isJudged is true if what it leads to is compared after the call.
	isJudged bool
	isSorted bool
	// room is how many items it has space for, columns how long its rows are, and shown how many are judged.
	room, columns, shown amount
}

// An amount is the value of a parameter, or else a number. The zero amount is none.
type amount struct {
	// slot counts the parameters from 1, and what is returned after them.
	slot   int
	number int64
	// These have room for all the items of the other arguments, and for far more.
	allItems, ample bool
}

func (a amount) isSet() bool { return a != amount{} }

func (a amount) of(arguments []Value) int64 {
	if a.slot == 0 || a.slot > len(arguments) {
		return a.number
	}
	argument := arguments[a.slot-1]
	if argument.form == address {
		argument = argument.items[0]
	}
	n, _ := strconv.ParseInt(argument.word, 10, 64)
	return max(n, 0)
}

// A Refusal is a signature that cannot be called from its types alone.
type Refusal struct{ error }

// New returns a Refusal for a fault of the signature. Any other error is one of the settings.
func New(s Signature, settings Settings) (*Function, error) {
	if s.isVariadic {
		return nil, Refusal{errors.New("it takes any number of arguments")}
	}
	given, err := readFields(settings.Call)
	if err != nil {
		return nil, err
	}
	f := &Function{Signature: s}
	for i, d := range s.parameters {
		p, err := f.readParameter(i, given)
		if err != nil {
			return nil, Refusal{fmt.Errorf("for its parameter %s, %w", d.name, err)}
		}
		f.parameters = append(f.parameters, p)
	}
	if err := f.readResult(settings.Lengths[Returned]); err != nil {
		return nil, Refusal{fmt.Errorf("for what it returns, %w", err)}
	}
	if err := cmp.Or(f.readColumns(given), f.readAmounts(settings), f.readSorted(settings.Sorted)); err != nil {
		return nil, err
	}
	return f, f.makeFormat(given)
}

func (f *Function) readParameter(i int, given *fields) (p parameter, err error) {
	d := f.Signature.parameters[i]
	to, field := pointee(d.Type), given.of(d.name)
	p = parameter{name: d.name, isJudged: to != nil}
	p.dataType, err = typeOf(d.Type)
	mayBeRoom := field == nil && to != nil && !isConstant(to) && d.isStoredFirst
	isArrayOfCharacters := err == nil && p.kind == cString && field != nil && field.counts != nil
	if !errors.Is(err, errUnknownLength) && !isArrayOfCharacters || to == nil {
		p.isRoom = err == nil && mayBeRoom && p.kind == cString
		if p.isRoom && !d.isIndexed && !d.isPassedOn && d.sizes == nil {
			p.dataType = pointerTo(&dataType{kind: character, size: 1}, pointer)
		}
		return p, err
	}
	hasMany := d.isIndexed || d.sizes != nil
	if field != nil {
		hasMany = hasMany || given.isMany(d.name, to)
	} else if _, isStructure := plain(to).(*dwarf.StructType); !isStructure && pointee(to) == nil {
		hasMany = hasMany || d.isPassedOn && f.lengthOf(i) >= 0
	}
	item, err := typeOf(to)
	if errors.Is(err, errUnknownLength) && pointee(to) != nil && !mayBeRoom {
		item, err = typeOf(pointee(to))
		item, hasMany = pointerTo(item, block), true
	}
	if err != nil {
		return p, err
	}
	p.dataType, p.isRoom = pointerTo(item, pointer), mayBeRoom && (item.kind != structure || !d.isRead)
	if item.hasNodes() {
		// Whether such a function adds to a list or makes one, it may be given one.
		p.isRoom = mayBeRoom && slices.ContainsFunc(f.Signature.parameters[:i], func(other declared) bool { return layoutOf(other.Type, nil) == layoutOf(to, nil) })
	} else if hasMany || item.size == 0 {
		p.kind = block
	}
	return p, nil
}

var sizeName = regexp.MustCompile(`(?i)^([nmrcwh]\d?|n[a-z]|n_\w+|rows?|cols?|columns|width|height|dim)$|len|size|count|^num|^tam`)

// lengthOf returns the parameter that most likely counts the items of the one at i, or -1.
func (f *Function) lengthOf(i int) int {
	all := f.Signature.parameters
	if all[i].isFixed() {
		named := slices.IndexFunc(all, func(d declared) bool { return d.name == all[i].sizes[0] })
		if named >= 0 {
			return named
		}
	}
	isWhole := func(at int) bool {
		t, err := typeOf(all[at].Type)
		if to := pointee(all[at].Type); to != nil && !all[at].isIndexed && !all[at].isStoredFirst && all[at].sizes == nil {
			t, err = typeOf(to)
		}
		return at != i && err == nil && t.isInteger()
	}
	var order []int
	for at := i + 1; at < len(all); at++ {
		order = append(order, at)
	}
	// Where the sizes come first, each array's is the last before it.
	sizesLead := isWhole(0) && sizeName.MatchString(all[0].name)
	for at := range i {
		order = append(order, at)
	}
	if sizesLead && isWhole(i-1) && len(all[i].sizes) < 2 && pointee(pointee(all[i].Type)) == nil {
		order = slices.Insert(order, 0, i-1)
	}
	for _, at := range order {
		// An array that has its own size does not take the length of one that needs it.
		isAnothers := all[i].isFixed() && at > 0 && pointee(all[at-1].Type) != nil && !all[at-1].isFixed()
		if isWhole(at) && sizeName.MatchString(all[at].name) && !isAnothers {
			return at
		}
	}
	if !all[i].isFixed() && i+1 < len(all) && isWhole(i+1) && (all[i].isIndexed || all[i].sizes != nil) {
		return i + 1
	}
	return -1
}

func (f *Function) readResult(length string) (err error) {
	f.result.name = Returned
	if _, isVoid := plain(f.returns).(*dwarf.VoidType); isVoid {
		return nil
	}
	f.result.isJudged = true
	f.result.dataType, err = typeOf(f.returns)
	if errors.Is(err, errUnknownLength) && pointee(f.returns) != nil {
		var item *dataType
		item, err = typeOf(pointee(f.returns))
		f.result.dataType = pointerTo(item, pointer)
	}
	if err != nil {
		return err
	}
	if f.result.kind == pointer {
		f.findLengthOfResult(length)
	}
	for i, d := range f.Signature.parameters {
		// What it is handed and returns is judged once, as what it returns.
		isHandedOver := f.parameters[i].hasNodes() && layoutOf(d.Type, nil) == layoutOf(f.returns, nil) && !isConstant(pointee(d.Type))
		isMoved := f.frees && !f.parameters[i].hasNodes() && layoutOf(d.Type, nil) == layoutOf(f.returns, nil) && pointee(d.Type) != nil && !isConstant(pointee(d.Type))
		if isHandedOver || isMoved {
			f.parameters[i].isJudged = false
		}
	}
	return nil
}

// findLengthOfResult takes a returned pointer for a new array if the function allocates.
// Its length is then the one number that it stores, or else that of the one that it is given.
func (f *Function) findLengthOfResult(given string) {
	var stored, lengths, numbers []int
	for i, p := range f.parameters {
		switch {
		case p.isRoom && p.kind == pointer && p.item.isInteger():
			stored = append(stored, i)
		case p.kind == block && f.lengthOf(i) >= 0:
			lengths = append(lengths, f.lengthOf(i))
		case p.isInteger() && sizeName.MatchString(p.name):
			numbers = append(numbers, i)
		}
	}
	if given != "" {
		f.result.kind = block
		return
	}
	for _, candidates := range [][]int{stored, slices.Compact(lengths), numbers} {
		isOneStructure := f.result.item.kind == structure && stored == nil && !slices.ContainsFunc(f.parameters, func(p parameter) bool { return p.kind == block && p.item.kind == structure })
		if f.allocates && len(candidates) > 0 && !isOneStructure {
			f.result.kind = block
			if len(candidates) == 1 {
				f.result.shown = amount{slot: candidates[0] + 1}
			}
			return
		}
	}
}

// amountNamed reads a number, or the name of an integer that the call has.
func (f *Function) amountNamed(name string) (amount, bool) {
	n, err := strconv.ParseInt(name, 10, 32)
	if err == nil {
		return amount{number: n}, n > 0
	}
	at := slices.IndexFunc(f.slots(), func(p parameter) bool {
		return p.name == name && p.dataType != nil && (p.isInteger() || p.kind == pointer && p.item.isInteger())
	})
	return amount{slot: at + 1}, at >= 0
}

// slots returns the parameters, and then what is returned.
func (f *Function) slots() []parameter { return append(slices.Clip(f.parameters), f.result) }

func (f *Function) slotNamed(name string) *parameter {
	at := slices.IndexFunc(f.parameters, func(p parameter) bool { return p.name == name })
	switch {
	case at >= 0:
		return &f.parameters[at]
	case name == Returned && f.result.dataType != nil:
		return &f.result
	}
	return nil
}

func (f *Function) readAmounts(settings Settings) error {
	for i := range f.parameters {
		f.guessAmounts(i)
	}
	for _, name := range slices.Sorted(maps.Keys(settings.Room)) {
		p := f.slotNamed(name)
		room, ok := f.amountNamed(settings.Room[name])
		isKnownBefore := ok && room.slot <= len(f.parameters) && (room.slot == 0 || !f.parameters[room.slot-1].isRoom)
		if p == nil || p == &f.result || p.kind != block && p.kind != cString || !isKnownBefore {
			return fmt.Errorf("`room:` needs an array or a string of %s, with a number or an integer parameter, as in `room: {out: n}`", f.Header)
		}
		p.room = room
	}
	for _, name := range slices.Sorted(maps.Keys(settings.Lengths)) {
		p := f.slotNamed(name)
		shown, ok := f.amountNamed(settings.Lengths[name])
		if p == nil || p.kind != block || !ok {
			return fmt.Errorf("`lengths:` needs an array of %s, with a number, an integer parameter or return, as in `lengths: {a: return}`", f.Header)
		}
		p.shown = shown
	}
	if f.result.dataType != nil && f.result.kind == block && !f.result.shown.isSet() {
		return errors.New("nothing says how long the array is that it returns; add that, as in `lengths: {return: n}`")
	}
	return nil
}

// guessAmounts gives an argument the room that its declaration or its neighbours suggest.
func (f *Function) guessAmounts(i int) {
	p, d := &f.parameters[i], f.Signature.parameters[i]
	if p.kind != block && p.kind != cString {
		return
	}
	length := f.lengthOf(i)
	if p.kind == block && length >= 0 && f.parameters[length].kind == pointer && !p.isRoom {
		p.shown = amount{slot: length + 1}
	}
	declaredSize, isDeclared := amount{}, false
	if d.sizes != nil {
		declaredSize, isDeclared = f.amountNamed(d.sizes[0])
	}
	hasOtherItems := slices.ContainsFunc(f.parameters, func(other parameter) bool { return !other.isRoom && (other.isSequence() || other.kind == cString) })
	switch {
	case isDeclared:
		p.room = declaredSize
	case p.kind == cString && !p.isRoom && i == 0 && f.mayLengthen(d):
		p.room = amount{ample: true}
	case !p.isRoom:
	case length >= 0 && !f.parameters[length].isRoom && (length == i+1 || p.kind == block && (!hasOtherItems || p.columns.isSet())):
		p.room = amount{slot: length + 1}
	case p.kind == block && hasOtherItems:
		p.room = amount{allItems: true}
	default:
		p.room = amount{ample: true}
	}
}

// mayLengthen reports whether a string could have another added to it, as by strcat.
func (f *Function) mayLengthen(d declared) bool {
	return !isConstant(pointee(d.Type)) && slices.ContainsFunc(f.parameters[1:], func(other parameter) bool { return other.kind == cString && !other.isRoom })
}

func (f *Function) readSorted(names []string) error {
	for _, name := range names {
		p := f.slotNamed(name)
		if p == nil || p == &f.result || p.isRoom || !p.has(func(t *dataType) bool { return t.kind == block || t.kind == list }) {
			return fmt.Errorf("`sorted:` needs arrays or lists that %s is given, and %s is none", f.Header, name)
		}
		p.isSorted = true
	}
	return nil
}

// readColumns finds how long the rows are of each array that has two dimensions.
func (f *Function) readColumns(given *fields) error {
	for i := range f.parameters {
		p, d := &f.parameters[i], f.Signature.parameters[i]
		if p.kind != block || p.item.kind != array && p.item.kind != block && p.item.kind != text {
			continue
		}
		candidates := given.columnsOf(p.name)
		if p.item.size == 0 && len(d.sizes) > 1 {
			candidates = d.sizes[1:]
		} else if p.item.kind == text {
			continue
		} else if rows := f.lengthOf(i); candidates == nil && rows >= 0 && given.of(p.name) == nil {
			candidates = f.likelyColumns(rows, p.item.kind == block)
		}
		for _, name := range candidates {
			columns, ok := f.amountNamed(name)
			if ok && !p.columns.isSet() {
				p.columns = columns
			}
		}
		if !p.columns.isSet() && p.item.length == 0 {
			return fmt.Errorf("nothing says how long the rows of %s are; give it a field such as {%[1]s[rows][cols]: 0..9}", p.name)
		}
	}
	return nil
}

// likelyColumns returns the size that follows the rows, or for a square the rows themselves.
func (f *Function) likelyColumns(rows int, mayBeSquare bool) (names []string) {
	if rows+1 < len(f.parameters) && sizeName.MatchString(f.parameters[rows+1].name) {
		names = append(names, f.parameters[rows+1].name)
	}
	if mayBeSquare {
		names = append(names, f.parameters[rows].name)
	}
	return names
}

// Frees reports whether the model gives memory back, so that a block which is dropped is a leak.
func (f *Function) Frees() bool { return f.frees }
