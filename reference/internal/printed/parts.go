package printed

import (
	"iter"
	"slices"
	"strings"
)

// A Shape describes a paper's square board.
type Shape struct {
	Size int
	// Pieces lists what can stand on a square.
	Pieces string
}

// Unprinted stands for a square that the output left out.
const Unprinted = ' '

// A Board is a board as it was printed.
type Board struct {
	// Squares holds Size rows of Size bytes, with '.' for an empty square.
	Squares string
	// Misshapen is set when too many or too few squares were printed.
	Misshapen bool
}

// Rows cuts the squares of a board into rows.
func (s Shape) Rows(squares string) []string {
	rows := make([]string, s.Size)
	for i := range rows {
		rows[i] = squares[i*s.Size:][:s.Size]
	}
	return rows
}

// A Part is a board or, if Board.Squares is empty, a line of prose.
type Part struct {
	Board Board
	Prose string
}

// Parts yields the boards and the prose of an output in order. Blank lines,
// borders, row numbers and the spacing of squares leave no trace.
func (s Shape) Parts(output string) iter.Seq[Part] {
	return func(yield func(Part) bool) {
		output := strings.ReplaceAll(output, "/n", "\n") // a common slip for \n
		p := splitter{rowReader: newRowReader(s, output), yield: yield}
		p.emptyText = string(rune(p.empty))
		for rest := output; rest != "" && !p.stopped; {
			var line string
			line, rest, _ = strings.Cut(rest, "\n")
			p.line(strings.TrimSuffix(line, "\r"))
		}
		p.flush()
	}
}

type splitter struct {
	*rowReader
	yield     func(Part) bool
	stopped   bool
	emptyText string
	run       []row // consecutive rows not yet yielded
	squares   int   // how many the run holds
}

func (p *splitter) emit(part Part) {
	p.stopped = p.stopped || !p.yield(part)
}

func (p *splitter) line(line string) {
	if p.isRuling(line) {
		return
	}
	if found, ok := p.whole(line, len(p.run) > 0); ok {
		p.add(found)
		return
	}
	for !p.stopped && len(line) > p.size && strings.Count(line[:min(len(line), 1024)], p.emptyText) > 2 {
		before, found, after, ok := p.embedded(line)
		if !ok {
			break
		}
		p.prose(before)
		p.add(found)
		line = after
	}
	if heading, rest, ok := strings.Cut(line, ":"); ok && len(rest) >= 2*p.size-1 {
		// A full row has no empty square for embedded to go by.
		if found, ok := p.whole(rest, false); ok && len(found.squares) == p.size && !found.packed {
			p.prose(heading)
			p.add(found)
			return
		}
	}
	p.prose(line)
}

// longestRun is the number of boards after which an endless run is yielded.
const longestRun = 16

func (p *splitter) add(r row) {
	if r.isOnePiece() && len(p.run) == p.size && p.squares == p.size*p.size {
		p.flush() // a whole board, and then something else
	}
	p.run = append(p.run, r)
	p.squares += len(r.squares)
	if p.squares >= longestRun*p.size*p.size {
		p.flush()
	}
}

func (p *splitter) prose(text string) {
	if !p.isRuling(text) {
		p.flush()
		p.emit(Part{Prose: text})
	}
}

// flush yields the run: as boards, or as prose if it is too small for one.
func (p *splitter) flush() {
	run, squares := p.run, p.squares
	p.run, p.squares = p.run[:0], 0
	if len(run) == p.size+1 && squares == len(run)*p.size && strings.EqualFold(run[0].squares, columnLetters[:p.size]) {
		run, squares = run[1:], squares-p.size
	}
	if squares < 2*p.size || squares < p.size*p.size && p.onlyDots(run) || p.onlyPieces(run) {
		for _, r := range run {
			p.emit(Part{Prose: r.text})
		}
		return
	}
	if squares%(p.size*p.size) == 0 || !p.emitWithoutOddRows(run) {
		p.emitBoards(run)
	}
}

const columnLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

// onlyPieces is true of a commentary that names one piece a line.
func (p *splitter) onlyPieces(run []row) bool {
	return !slices.ContainsFunc(run, func(r row) bool { return !r.isOnePiece() })
}

// onlyDots is true of a dotted line or two, which separate rather than show.
func (p *splitter) onlyDots(run []row) bool {
	return len(run) <= 2 && !slices.ContainsFunc(run, func(r row) bool { return strings.Trim(r.squares, p.emptyText) != "" })
}

// emitWithoutOddRows handles a title or dotted line that touches a board. It
// does so only if the other rows make whole boards, with nothing inside them.
func (p *splitter) emitWithoutOddRows(run []row) bool {
	packedRows := 0
	for _, r := range run {
		if r.packed {
			packedRows++
		}
	}
	packed := 2*packedRows > len(run)
	var regular []row
	var odd []string
	for _, r := range run {
		if len(r.squares) == p.size && r.packed == packed {
			regular = append(regular, r)
		} else if len(regular)%p.size != 0 || strings.IndexByte(r.squares, 0) >= 0 {
			return false
		} else {
			odd = append(odd, r.text)
		}
	}
	if len(regular) == 0 || len(regular)%p.size != 0 {
		return false
	}
	p.emitBoards(regular)
	for _, text := range odd {
		p.emit(Part{Prose: text})
	}
	return true
}

func (p *splitter) emitBoards(run []row) {
	area := p.size * p.size
	var joined strings.Builder
	joined.Grow(area)
	for _, r := range run {
		joined.WriteString(r.squares)
	}
	squares := joined.String()
	if len(squares) != area && 2*len(squares) < 3*area && len(run) > 1 {
		p.emitBoard(p.rowByRow(run), true)
		return
	}
	for ; len(squares) >= area && !p.stopped; squares = squares[area:] {
		p.emitBoard(squares[:area], false)
	}
	if squares != "" && !p.stopped {
		p.emitBoard(padded(squares, area), true)
	}
}

// rowByRow keeps the squares of a misshapen board in their columns.
func (p *splitter) rowByRow(run []row) string {
	var squares strings.Builder
	for _, r := range run[:min(len(run), p.size)] {
		squares.WriteString(padded(r.squares, p.size))
	}
	return padded(squares.String(), p.size*p.size)
}

func (p *splitter) emitBoard(squares string, misshapen bool) {
	if p.empty != '.' {
		squares = strings.ReplaceAll(squares, p.emptyText, ".")
	}
	p.emit(Part{Board: Board{squares, misshapen}})
}

func padded(squares string, length int) string {
	if len(squares) >= length {
		return squares[:length]
	}
	return squares + strings.Repeat(string(Unprinted), length-len(squares))
}
