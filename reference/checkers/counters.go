package checkers

import (
	"slices"
	"strings"

	"grader/reference/internal/printed"
)

// A label is what the words so far say about the next number.
type label struct{ coloured, red, ranked, king bool }

func (l label) complete() bool { return l.coloured && l.ranked }

// read takes in token i, and reports whether it is part of a label.
func (l *label) read(tokens []printed.Token, i int) bool {
	t := tokens[i]
	if len(t.Text) > 1 && t.Text[0] == 'n' && t.Text[1] <= 'Z' {
		t.Text = t.Text[1:] // what is left of a \n without its backslash
	}
	red := t.Is("red", "reds", "read") || t.Begins("redp", "redk")
	switch {
	case t.Is("rp", "rk", "bp", "bk"):
		*l = label{true, t.Begins("r"), true, t.Is("rk", "bk")}
	case i == 0 && t.Is("r", "b") && !slices.ContainsFunc(tokens[1:], isRank):
		*l = label{true, t.Is("r"), true, t.Capitals()}
	case i == 0 && t.Is("r", "b"):
		l.coloured, l.red = true, t.Is("r")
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

func isRank(t printed.Token) bool { return t.Begins("king", "peas", "pawn") }

// A counterReader finds the four counters among the lines of an output.
type counterReader struct {
	labelled [4]string
	// unranked holds counts such as "Red pieces", which stand for peasants
	// if nothing else does.
	unranked [4]string
	// bare holds the numbers since the last board, for an output without labels.
	bare []string
	// recent marks the totals given since the last board.
	recent   [4]bool
	repeated bool
	// heading is the label of an earlier line that had no number.
	heading label
	// columns are the two labels of such a line, if it can head a table.
	columns []label
}

// afterBoard lets the totals that follow a board overrule, at no cost,
// whatever a banner or a commentary said before it.
func (r *counterReader) afterBoard() {
	r.bare, r.heading, r.recent, r.repeated = r.bare[:0], label{}, [4]bool{}, false
}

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
	if numbers == 2 && r.tableRow(tokens) {
		return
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
		r.heading, r.columns = label{}, nil
		for i := range tokens {
			r.heading.read(tokens, i)
			if column := (label{}); column.read(tokens, i) {
				r.columns = append(r.columns, column)
			}
		}
	case numberComesFirst(tokens):
		r.numbersFirst(l, tokens)
	default:
		r.labelsFirst(l, tokens)
	}
}

// tableRow reads a line such as "Red 2 1" under "Peasants Kings".
func (r *counterReader) tableRow(tokens []printed.Token) bool {
	first := len(tokens) - 2
	if len(r.columns) != 2 || r.columns[0] == r.columns[1] || !tokens[first].Number || !tokens[first+1].Number {
		return false
	}
	cells := slices.Clone(r.columns)
	for column := range cells {
		for i := range first {
			cells[column].read(tokens, i)
		}
	}
	if !cells[0].complete() || !cells[1].complete() {
		return false
	}
	for column, cell := range cells {
		r.record(cell, tokens[first+column].Text)
	}
	return true
}

func isAside(t printed.Token) bool {
	return t.Begins("remain", "promot", "crown", "move", "start", "win", "turn") || t.Is("left", "alive", "each", "board")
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
	if whole, fraction, ok := strings.Cut(number, "."); ok && strings.Trim(fraction, "0") == "" {
		number = whole
	}
	kind := pieceOf(l.red, l.king).kind()
	if l.complete() {
		r.repeated = r.repeated || r.recent[kind]
		r.labelled[kind], r.recent[kind] = number, true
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
