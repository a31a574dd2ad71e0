package call

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A Value is an argument or a result, as it is written. That is C as far as C goes:
//
//	-3   2.5   'a'   "ab"   {1, 2}   &5   1 -> 2 -> NULL   5(3, 8(NULL, 9))
//
// The last two are a list and a tree. A result may hold ? for what was never set, and
// a fault in angle brackets.
type Value struct {
	form form
	// word is an atom's text.
	word string
	// items are those in braces; a list's, and then its end; or a node's, and then its two subtrees.
	items []Value
}

type form int

const (
	atom form = iota
	braces
	address
	chain
	branch
)

const (
	null  = "NULL"
	unset = "?"
	// restUnset ends the items of an array whose others were never set.
	restUnset = "..."
)

func word(text string) Value { return Value{word: text} }

func (v Value) String() string {
	var out strings.Builder
	v.write(&out)
	return out.String()
}

func (v Value) write(out *strings.Builder) {
	join := func(before string, items []Value, between, after string) {
		out.WriteString(before)
		for i, item := range items {
			if i > 0 {
				out.WriteString(between)
			}
			item.write(out)
		}
		out.WriteString(after)
	}
	switch v.form {
	case atom:
		out.WriteString(v.word)
	case braces:
		join("{", v.items, ", ", "}")
	case address:
		join("&", v.items, "", "")
	case chain:
		join("", v.items, " -> ", "")
	case branch:
		v.items[0].write(out)
		join("(", v.items[1:], ", ", ")")
	}
}

var atomText = regexp.MustCompile(`^(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|<[a-z ]+>|\.\.\.|\?|[-+]?(?:[\w.]+[eE][-+])?[\w.]+(?:\[-?\d+\])?)`)

// mostDepth is how far values may nest, as they do in a tree.
const mostDepth = 20000

// A reader takes values from the start of a text.
type reader struct {
	rest  string
	depth int
}

func (r *reader) take(mark string) (found bool) {
	r.rest, found = strings.CutPrefix(strings.TrimLeft(r.rest, " \t\r\n"), mark)
	return found
}

func (r *reader) expected(what string) error {
	if strings.TrimSpace(r.rest) == "" {
		return fmt.Errorf("it ends where %s should be", what)
	}
	return fmt.Errorf("it has %q where %s should be", clipped(r.rest, 20), what)
}

func (r *reader) value() (Value, error) {
	r.depth++
	defer func() { r.depth-- }()
	if r.depth > mostDepth {
		return Value{}, errors.New("it is nested too deeply")
	}
	if r.take("&") {
		item, err := r.value()
		return Value{form: address, items: []Value{item}}, err
	}
	first, err := r.item()
	items := []Value{first}
	if err == nil && r.take("(") {
		subtrees, err := r.values(")")
		if err == nil && len(subtrees) != 2 {
			err = errors.New("a node needs both subtrees; write NULL for one that is empty")
		}
		return Value{form: branch, items: append(items, subtrees...)}, err
	}
	for err == nil && r.take("->") {
		var next Value
		next, err = r.item()
		items = append(items, next)
	}
	if len(items) > 1 {
		return Value{form: chain, items: items}, err
	}
	return first, err
}

func (r *reader) item() (Value, error) {
	if r.take("{") {
		items, err := r.values("}")
		return Value{form: braces, items: items}, err
	}
	text := atomText.FindString(r.rest)
	if text == "" {
		return Value{}, r.expected("a value")
	}
	r.rest = r.rest[len(text):]
	return word(text), nil
}

func (r *reader) values(closing string) (items []Value, err error) {
	for !r.take(closing) {
		if len(items) > 0 && !r.take(",") {
			return nil, r.expected("a comma or " + closing)
		}
		item, err := r.value()
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, nil
}

// readValue takes a text that is no value for a word, since a result may hold anything.
func readValue(text string) Value {
	r := &reader{rest: text}
	v, err := r.value()
	if err != nil || r.rest != "" {
		return word(text)
	}
	return v
}

// quote writes characters as the driver does, between marks.
func quote(characters string, mark byte) Value {
	var out strings.Builder
	for _, c := range []byte(characters) {
		switch {
		case c == '\n':
			out.WriteString(`\n`)
		case c == '\t':
			out.WriteString(`\t`)
		case c == 0 && mark == '\'':
			out.WriteString(`\0`)
		case c < ' ' || c > '~':
			fmt.Fprintf(&out, `\%03o`, c)
		case c == mark || c == '\\':
			out.Write([]byte{'\\', c})
		default:
			out.WriteByte(c)
		}
	}
	return word(string(mark) + out.String() + string(mark))
}

// unquote returns the characters of a string or a character, as mark says.
func (v Value) unquote(mark byte) (characters string, ok bool) {
	if v.form != atom || len(v.word) < 2 || v.word[0] != mark {
		return "", false
	}
	if v.word == `'\0'` {
		return "\x00", true
	}
	var out []byte
	for rest := v.word[1 : len(v.word)-1]; rest != ""; {
		if rest[0] != '\\' {
			out, rest = append(out, rest[0]), rest[1:]
			continue
		}
		c, _, tail, err := strconv.UnquoteChar(rest, mark)
		if err != nil || c > 0xff {
			return "", false
		}
		out, rest = append(out, byte(c)), tail
	}
	return string(out), true
}

// clipped keeps the start of a line.
func clipped(text string, most int) string {
	line, _, _ := strings.Cut(text, "\n")
	if len(line) <= most {
		return line
	}
	return strings.ToValidUTF8(line[:most], "") + "…"
}
