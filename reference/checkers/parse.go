package checkers

import (
	"slices"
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

// A label is what the words so far say about the next number.
type label struct{ coloured, red, ranked, king bool }

func (l label) complete() bool { return l.coloured && l.ranked }

// read takes in token i, and reports whether it is part of a label.
func (l *label) read(tokens []printed.Token, i int) bool {
	t := tokens[i]
	red := t.Is("red", "reds", "read") || t.Begins("redp", "redk")
	switch {
	case red || t.Begins("black") || t.Resembles("black", 1) && !t.Is("back", "block", "blank") || t.Is("balck"):
		// What Red captured is what Black lost.
		l.coloured, l.red = true, red != (i > 0 && tokens[i-1].Is("by"))
		if glued := strings.ToLower(t.Text); len(glued) > len("blacks") {
			l.ranked, l.king = true, strings.Contains(glued, "king")
		}
	case t.Begins("king", "queen") || t.Resembles("kings", 1) || t.Is("knigs"):
		l.ranked, l.king = true, true
	case t.Begins("pawn", "peas") || t.Resembles("peasants", 3) && !t.Is("please", "presents") || t.Is("men"):
		l.ranked, l.king = true, false
	default:
		return false
	}
	return true
}

// A counterReader finds the four counters among the lines of an output.
type counterReader struct {
	labelled [4]string
	// unranked holds counts such as "Red pieces", which stand for peasants
	// if nothing else does.
	unranked [4]string
	// bare holds the numbers since the last board, for an output without labels.
	bare     []string
	repeated bool
	// heading is the label of an earlier line that had no number.
	heading label
}

func (r *counterReader) afterBoard() { r.bare, r.heading = r.bare[:0], label{} }

func (r *counterReader) line(tokens []printed.Token) {
	numbers, adjacent := 0, false
	for i, t := range tokens {
		if t.Number {
			numbers++
			adjacent = adjacent || i > 0 && tokens[i-1].Number
			if len(r.bare) <= len(r.labelled) {
				r.bare = append(r.bare, t.Text)
			}
		}
	}
	if adjacent || slices.ContainsFunc(tokens, isAside) {
		return // a move or a remark, not a counter
	}
	if numbers == 1 && len(tokens) == 1 && r.heading.complete() {
		r.record(r.heading, tokens[0].Text)
		r.heading = label{}
		return
	}
	var l label
	if !r.heading.complete() {
		l = r.heading
	}
	switch {
	case numbers == 0:
		r.heading = label{}
		for i := range tokens {
			r.heading.read(tokens, i)
		}
	case numberComesFirst(tokens):
		r.numbersFirst(l, tokens)
	default:
		r.labelsFirst(l, tokens)
	}
}

func isAside(t printed.Token) bool {
	return t.Begins("remain", "promot", "crown", "move", "start", "win", "turn") || t.Is("left", "alive", "each")
}

// numberComesFirst tells "2 red kings" from "red kings: 2" by what ends the line.
func numberComesFirst(tokens []printed.Token) bool {
	var l label
	if len(tokens) > 1 && tokens[len(tokens)-2].Number && !tokens[0].Number {
		// In "Red kings captured: 2 kings" the last word is only a unit.
		for i := 0; !tokens[i].Number; i++ {
			l.read(tokens, i)
		}
		if l.complete() {
			return false
		}
	}
	for i := len(tokens) - 1; !tokens[i].Number; i-- {
		if l.read(tokens, i) {
			return true
		}
	}
	return false
}

func (r *counterReader) labelsFirst(l label, tokens []printed.Token) {
	named := false
	for i, t := range tokens {
		if !t.Number {
			named = l.read(tokens, i) || named
		} else if named {
			r.record(l, t.Text)
			named = false
		}
	}
}

func (r *counterReader) numbersFirst(l label, tokens []printed.Token) {
	number, named := "", false
	for i, t := range tokens {
		if t.Number {
			number, named = t.Text, false
		} else if l.read(tokens, i) {
			named = true
		}
		if last := i+1 == len(tokens) || tokens[i+1].Number; last && named && number != "" {
			r.record(l, number)
		}
	}
}

func (r *counterReader) record(l label, number string) {
	kind := pieceOf(l.red, l.king).kind()
	if l.complete() {
		r.repeated = r.repeated || r.labelled[kind] != ""
		r.labelled[kind] = number
	} else if l.coloured {
		r.unranked[kind] = number
	}
}

func (r *counterReader) result() [4]string {
	if r.labelled == [4]string{} && len(r.bare) == len(r.labelled) {
		return [4]string(r.bare)
	}
	counters := r.labelled
	for kind, number := range counters {
		if number == "" {
			counters[kind] = r.unranked[kind]
		}
	}
	return counters
}
