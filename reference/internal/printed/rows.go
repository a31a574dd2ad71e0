package printed

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A row is a line, or part of one, that may belong to a board.
type row struct {
	text    string
	squares string
	packed  bool // no gaps between the squares
}

func (r row) isOnePiece() bool { return len(r.squares) == 1 && isLetter(r.squares[0]) }

// A rowReader tells rows of squares from prose.
type rowReader struct {
	size  int
	empty byte      // what this output prints for an empty square
	known [256]bool // what a square is expected to hold
	gaps  [256]bool // isGap, which a flood asks a million times
}

func newRowReader(shape Shape, output string) *rowReader {
	r := &rowReader{size: shape.Size, empty: emptySymbol(output)}
	for c := range byte(' ') {
		r.known[c] = isControl(c)
	}
	for _, c := range []byte(shape.Pieces) {
		r.known[c] = true
	}
	r.known[r.empty] = true
	for c := range byte(utf8.RuneSelf) {
		r.gaps[c] = isGap(c)
	}
	return r
}

// emptySymbol allows another punctuation mark for the full stop, as long as
// the output uses it throughout.
func emptySymbol(output string) byte {
	output = output[:min(len(output), 1<<14)]
	for _, run := range []string{". . . .", "........", ".  .  .", ".\t.\t.", ".|.|.", ". | . |", "- - - -", "_ _ _ _", "* * * *"} {
		if strings.Contains(output, run) {
			return run[0]
		}
	}
	return '.'
}

func isGap(c byte) bool { return isBlank(c) || c == '|' || c == ',' || c == '[' || c == ']' }

// isRuling is true of a line with nothing to say: blank, or a ruled border.
func (r *rowReader) isRuling(line string) bool {
	for i := range len(line) {
		if c := line[i]; c == r.empty || !isGap(c) && strings.IndexByte("-=+_*#~", c) < 0 {
			return false
		}
	}
	return true
}

// whole reads a line that is nothing but squares. Within a board, a line of
// the right shape is a row whatever its squares hold.
func (r *rowReader) whole(line string, withinBoard bool) (row, bool) {
	if squares, ok := r.evenlySpaced(line); ok && (withinBoard || r.mostlyKnown(squares)) {
		return row{text: line, squares: squares}, true
	}
	var buffer [32]byte
	squares, groups, shortest, length := slices.Grow(buffer[:0], len(line)), 0, len(line), 0
	unlabelled := withoutRowNumber(line)
	for i := 0; i <= len(unlabelled); i++ {
		if i < len(unlabelled) && !r.gaps[unlabelled[i]] {
			squares = append(squares, unlabelled[i])
			length++
		} else if length > 0 {
			if length > 2 && length < r.size-1 {
				return row{}, false
			}
			groups, shortest, length = groups+1, min(shortest, length), 0
		}
	}
	spaced, packed := 4*groups >= 3*len(squares), shortest >= r.size-1
	if groups == 0 || !spaced && !packed {
		return row{}, false
	}
	found := row{text: line, squares: string(squares), packed: packed}
	return found, r.mostlyKnown(found.squares)
}

// evenlySpaced reads the papers' own layout, in which even a square printed
// as a blank keeps its place.
func (r *rowReader) evenlySpaced(line string) (string, bool) {
	if (len(line)+1)/2 != r.size {
		return "", false
	}
	var buffer [32]byte
	squares, digits := buffer[:0], 0
	for i := 0; i < len(line); i += 2 {
		if i+1 < len(line) && line[i+1] != ' ' {
			return "", false
		}
		if isDigit(line[i]) {
			digits++
		}
		squares = append(squares, line[i])
	}
	columnNumbers := digits == r.size && line[0] != line[2]
	return string(squares), !columnNumbers
}

func (r *rowReader) mostlyKnown(squares string) bool {
	known := 0
	for i := range len(squares) {
		if r.known[squares[i]] {
			known++
		}
	}
	return 2*known >= len(squares)
}

func withoutRowNumber(line string) string {
	rest := strings.TrimLeft(line, " \t")
	digits := 0
	for digits < len(rest) && isDigit(rest[digits]) {
		digits++
	}
	if digits == 0 || digits > 2 {
		return line
	}
	return strings.TrimLeft(rest[digits:], ":)")
}

// embedded finds squares that share a line with prose, for want of a newline.
func (r *rowReader) embedded(line string) (before string, found row, after string, ok bool) {
	for start := 0; start < len(line); start++ {
		end, squares, empties := start, 0, 0
		for ; end < len(line) && (r.known[line[end]] || line[end] == ' '); end++ {
			if line[end] != ' ' {
				squares++
			}
			if line[end] == r.empty {
				empties++
			}
		}
		if squares >= r.size && empties >= 2 {
			from, to := start, end
			if to < len(line) && isLetter(line[to]) && isLetter(line[to-1]) {
				to, squares = to-1, squares-1 // the capital of the next word
			}
			if from > 0 && line[from] == '.' && squares%r.size == 1 {
				from++ // the full stop of the last sentence
			}
			if found, ok := r.whole(line[from:to], false); ok {
				return line[:from], found, line[to:], true
			}
		}
		start = end
	}
	return "", row{}, "", false
}
