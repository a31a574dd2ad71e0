package checkers

import (
	"strings"

	"grader/reference/internal/printed"
)

func shape() printed.Shape { return printed.Shape{Size: size, Pieces: "rbRB"} }

// A transcript is the data of an output. What was not printed is empty.
type transcript struct {
	initial, final printed.Board
	counters       [4]string
	// extraBoard and extraCounter are set when there are too many.
	extraBoard, extraCounter bool
}

func parse(output string) string {
	t := readOutput(output)
	var out strings.Builder
	for _, b := range [...]printed.Board{t.initial, t.final} {
		out.WriteString(b.Squares)
		if b.Misshapen {
			out.WriteString(" misshapen")
		}
		out.WriteByte('\n')
	}
	out.WriteString(strings.Join(t.counters[:], ","))
	if t.extraBoard {
		out.WriteString(" board")
	}
	if t.extraCounter {
		out.WriteString(" counter")
	}
	return out.String()
}

func readOutput(output string) transcript {
	var t transcript
	var counters counterReader
	var tokens []printed.Token
	for part := range shape().Parts(output) {
		if part.Board.Squares != "" {
			t.addBoard(part.Board)
			counters.afterBoard()
			continue
		}
		tokens = printed.AppendTokens(tokens[:0], part.Prose)
		counters.line(tokens)
	}
	t.counters, t.extraCounter = counters.result(), counters.repeated
	if t.final.Squares == "" && len(t.initial.Squares) > 0 && t.initial.Squares != startSquares && t.counters != [4]string{} {
		// The one board of a program that ran to its end is the final one.
		t.initial, t.final = t.final, t.initial
	}
	return t
}

// addBoard takes the last whole board for the final one.
func (t *transcript) addBoard(b printed.Board) {
	switch {
	case t.initial.Squares == "":
		t.initial = b
	case t.final.Squares == "":
		t.final = b
	default:
		t.extraBoard = true
		if !b.Misshapen {
			t.final = b
		}
	}
}
