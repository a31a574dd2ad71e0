// Package lines reads an input that has a fixed number of fields a line, in
// the one spelling that the papers show.
package lines

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"grader/reference"
)

// Each passes the four fields of each line to visit, and returns the first
// complaint, its own or visit's, as an *reference.InputError. The example is
// a valid line, for messages.
func Each(input, example string, visit func(fields [4]string) error) error {
	if input == "" {
		return &reference.InputError{Reason: fmt.Sprintf("the input is empty; write at least one line, such as %q", example)}
	}
	for number := 1; input != ""; number++ {
		line, rest, ended := strings.Cut(input, "\n")
		fields, err := split(line, example)
		if err == nil {
			err = visit(fields)
		}
		if err == nil && !ended {
			err = errors.New("the last line does not end in a newline; add one")
		}
		if err != nil {
			return &reference.InputError{Line: number, Reason: err.Error()}
		}
		input = rest
	}
	return nil
}

func split(line, example string) (fields [4]string, err error) {
	if line == "" {
		return fields, errors.New("the line is blank; delete it")
	}
	if strings.HasSuffix(line, "\r") {
		return fields, errors.New("the line ends in a carriage return; save the file with LF line ends")
	}
	rest, more := line, true
	for i := range fields {
		fields[i], rest, more = strings.Cut(rest, " ")
		if fields[i] == "" || more != (i < len(fields)-1) {
			return fields, fmt.Errorf("%.40q is not four fields with one space between them; write it like %q", line, example)
		}
	}
	return fields, nil
}

// Number reads a field as a whole number from low to high. Signs and leading
// zeros are refused, since "%i" and digit-by-digit readers would misread them.
func Number(field, name string, low, high int) (int, error) {
	n, err := strconv.Atoi(field)
	if err != nil || n < low || n > high || strconv.Itoa(n) != field {
		return 0, fmt.Errorf("the %s is %.20q; write a number from %d to %d, with no sign or leading zero", name, field, low, high)
	}
	return n, nil
}
