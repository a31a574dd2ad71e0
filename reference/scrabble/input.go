package scrabble

import (
	"fmt"
	"strconv"
	"strings"

	"grader/reference/internal/lines"
)

func validate(input string) error {
	_, err := readInput(input)
	return err
}

func readInput(input string) ([]attempt, error) {
	attempts := make([]attempt, 0, strings.Count(input, "\n"))
	err := lines.Each(input, "3 5 1 hello", func(fields [4]string) error {
		a, err := readAttempt(fields)
		attempts = append(attempts, a)
		return err
	})
	if err != nil {
		return nil, err
	}
	return attempts, nil
}

func readAttempt(fields [4]string) (a attempt, err error) {
	if a.row, err = lines.Number(fields[0], "row", 0, size-1); err != nil {
		return a, err
	}
	if a.col, err = lines.Number(fields[1], "column", 0, size-1); err != nil {
		return a, err
	}
	switch fields[2] {
	case "1":
		a.dir = across
	case "2":
		a.dir = down
	default:
		return a, fmt.Errorf("the direction is %.20q; write 1 for horizontal or 2 for vertical", fields[2])
	}
	a.word = fields[3]
	for _, c := range []byte(a.word) {
		if (c|0x20)-'a' >= 26 {
			return a, fmt.Errorf("the word %.20q holds something other than letters; use only A to Z and a to z", a.word)
		}
	}
	if len(a.word) > size {
		return a, fmt.Errorf("the word has %d letters; shorten it to %d or fewer", len(a.word), size)
	}
	if !a.fits() {
		return a, fmt.Errorf("%q runs off the board, which has room for %d letters from (%d, %d) %v; shorten or move it",
			a.word, size-a.start(), a.row, a.col, a.dir)
	}
	return a, nil
}

func writeInput(attempts []attempt) string {
	var out []byte
	for _, a := range attempts {
		for _, n := range [...]int{a.row, a.col, int(a.dir)} {
			out = append(strconv.AppendInt(out, int64(n), 10), ' ')
		}
		out = append(append(out, a.word...), '\n')
	}
	return string(out)
}
