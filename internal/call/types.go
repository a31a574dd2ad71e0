package call

import (
	"debug/dwarf"
	"errors"
	"fmt"
	"regexp"
	"slices"
)

// A kind says what a C type is used for, which is more than C says. runtime/driver.c has
// them in the same order.
type kind int

const (
	signed kind = iota
	unsigned
	boolean
	character
	real
	cString   // a pointer to characters that end in a zero
	text      // such characters in an array, which they may fill
	structure // its members
	array     // up to length items, in place
	pointer   // a pointer to one item
	block     // a pointer to any number of items
	list      // a pointer to nodes that each hold an item
	tree
)

type dataType struct {
	kind kind
	// size is in bytes. It and length are 0 for a row whose length is an argument.
	size, length int64
	item         *dataType
	members      []member
	// A node has its item at itemAt. Its links are next and previous, or left and right; -1 is for none.
	nodeSize, itemAt int64
	links            [2]int64
	// lowest and highest are an enumeration's values.
	lowest, highest int64
}

type member struct {
	name   string
	offset int64
	*dataType
}

const pointerSize = 8

func (t *dataType) isInteger() bool  { return t.kind == signed || t.kind == unsigned }
func (t *dataType) isText() bool     { return t.kind == cString || t.kind == text }
func (t *dataType) hasNodes() bool   { return t.kind == list || t.kind == tree }
func (t *dataType) isSequence() bool { return t.kind == array || t.kind == block || t.hasNodes() }

// has reports whether something holds of the type or of any part of it.
func (t *dataType) has(holds func(*dataType) bool) bool {
	return holds(t) || t.item != nil && t.item.has(holds) || slices.ContainsFunc(t.members, func(m member) bool { return m.has(holds) })
}

func pointerTo(item *dataType, k kind) *dataType {
	return &dataType{kind: k, size: pointerSize, item: item}
}

// typeOf reads a type whose meaning is plain from C. A pointer must be to a string or to nodes.
func typeOf(t dwarf.Type) (*dataType, error) {
	made := &dataType{size: t.Size()}
	switch c := plain(t).(type) {
	case *dwarf.IntType:
	case *dwarf.UintType, *dwarf.UcharType:
		made.kind = unsigned
	case *dwarf.CharType:
		if c.Name == "char" {
			made.kind = character
		}
	case *dwarf.BoolType:
		made.kind = boolean
	case *dwarf.FloatType:
		made.kind = real
	case *dwarf.EnumType:
		made.lowest, made.highest = c.Val[0].Val, c.Val[len(c.Val)-1].Val
	case *dwarf.ArrayType:
		return arrayOf(c)
	case *dwarf.StructType:
		return structureOf(c, nil)
	case *dwarf.PtrType:
		return pointerOf(c)
	default:
		return nil, fmt.Errorf("the grader has no values of the type %s", t)
	}
	if made.size > pointerSize {
		return nil, fmt.Errorf("the type %s is wider than 64 bits", t)
	}
	return made, nil
}

func arrayOf(t *dwarf.ArrayType) (*dataType, error) {
	item, err := typeOf(t.Type)
	if err != nil {
		return nil, err
	}
	if item.size == 0 {
		return nil, errors.New("it has more than two dimensions that vary")
	}
	length := max(t.Count, 0)
	if item.kind == character {
		return &dataType{kind: text, size: length, length: length}, nil
	}
	return &dataType{kind: array, size: length * item.size, length: length, item: item}, nil
}

// structureOf leaves out the fields that are a node's links.
func structureOf(t *dwarf.StructType, links []*dwarf.StructField) (*dataType, error) {
	switch {
	case t.Kind != "struct":
		return nil, errors.New("a union does not say which of its members counts")
	case t.Incomplete, t.StructName == "_IO_FILE":
		return nil, fmt.Errorf("the members of struct %s are hidden", t.StructName)
	case links == nil && linksOf(t) != nil:
		return nil, errors.New("a node is passed by value or in an array")
	}
	made := &dataType{kind: structure, size: t.Size()}
	for _, field := range t.Field {
		if slices.Contains(links, field) {
			continue
		}
		if field.BitSize > 0 {
			return nil, fmt.Errorf("its member %s is a bit-field", field.Name)
		}
		if isForeignNode(field.Type, t) {
			return nil, fmt.Errorf("its member %s leads to another kind of node", field.Name)
		}
		part, err := typeOf(field.Type)
		if err != nil {
			return nil, fmt.Errorf("in its member %s, %w", field.Name, err)
		}
		if part.size == 0 {
			return nil, fmt.Errorf("its member %s has no fixed size", field.Name)
		}
		if part.hasNodes() && made.has((*dataType).hasNodes) {
			return nil, fmt.Errorf("its member %s may point into the same nodes as another", field.Name)
		}
		made.members = append(made.members, member{field.Name, field.ByteOffset, part})
	}
	if made.members == nil {
		return nil, errors.New("the structure holds no data")
	}
	made.length = int64(len(made.members))
	return made, nil
}

// isForeignNode reports whether a node's field points to a structure, which could lead back to it.
func isForeignNode(field dwarf.Type, of *dwarf.StructType) bool {
	_, toStructure := plain(pointee(field)).(*dwarf.StructType)
	return toStructure && linksOf(of) != nil
}

// linksOf returns a structure's pointers to its own kind.
func linksOf(t *dwarf.StructType) (links []*dwarf.StructField) {
	for _, field := range t.Field {
		if plain(pointee(field.Type)) == dwarf.Type(t) {
			links = append(links, field)
		}
	}
	return links
}

func pointerOf(t *dwarf.PtrType) (*dataType, error) {
	switch to := plain(t.Type).(type) {
	case *dwarf.CharType:
		return &dataType{kind: cString, size: pointerSize}, nil
	case *dwarf.StructType:
		if linksOf(to) != nil {
			return nodesOf(to)
		}
	case *dwarf.FuncType:
		return nil, errors.New("the grader has no functions to pass")
	case *dwarf.VoidType:
		return nil, errors.New("a void pointer does not say what it leads to")
	}
	return nil, errUnknownLength
}

var errUnknownLength = errors.New("nothing says how many items a pointer leads to")

var (
	backwards = regexp.MustCompile(`(?i)prev|back|before|^pred`)
	upwards   = regexp.MustCompile(`(?i)parent|^up$`)
	rightSide = regexp.MustCompile(`(?i)right|^r$`)
)

func nodesOf(t *dwarf.StructType) (*dataType, error) {
	links := linksOf(t)
	if len(links) > 2 || upwards.MatchString(links[0].Name) || upwards.MatchString(links[len(links)-1].Name) {
		return nil, errors.New("its nodes have links that are not those of a list or a binary tree")
	}
	item, err := structureOf(t, links)
	if err != nil {
		return nil, err
	}
	made := &dataType{kind: list, size: pointerSize, nodeSize: t.Size(), item: item, links: [2]int64{links[0].ByteOffset, -1}}
	if len(item.members) == 1 {
		made.item, made.itemAt = item.members[0].dataType, item.members[0].offset
	}
	if len(links) == 1 {
		return made, nil
	}
	if backwards.MatchString(links[0].Name) || rightSide.MatchString(links[0].Name) {
		slices.Reverse(links)
	}
	made.links = [2]int64{links[0].ByteOffset, links[1].ByteOffset}
	if !backwards.MatchString(links[1].Name) {
		made.kind = tree
	}
	return made, nil
}
