package scrabble

import (
	"slices"
	"strings"

	"grader/reference"
	"grader/reference/internal/fault"
)

func faults() []reference.Fault {
	return slices.Concat(readingFaults(), letterFaults(), ruleFaults(), scanFaults(), firstWordFaults(), boardFaults())
}

// variant is the paper's rules after one change.
func variant(name, advice string, change func(r *rules)) reference.Fault {
	return reference.Fault{Name: name, Advice: advice, Solve: func(input string) (string, error) {
		r := paperRules()
		change(&r)
		return r.solve(input)
	}}
}

func readingFaults() []reference.Fault {
	var list []reference.Fault
	for _, m := range fault.Misreadings[attempt]("word", strings.Count(sample, "\n")) {
		list = append(list, variant(m.Name, m.Advice, func(r *rules) { r.read = m.Read }))
	}
	cut := func(letters int) func(*rules) {
		return func(r *rules) {
			r.capitalise = func(word string) string { return strings.ToUpper(word[:min(letters, len(word))]) }
		}
	}
	return append(list,
		variant("stops-at-first-rejection", "Your program ends at the first unsuccessful word. Report it and go on to the next line.",
			func(r *rules) {
				r.read = func(lines []attempt) []attempt {
					if i := slices.IndexFunc(playSteps(lines), func(s step) bool { return !s.accepted }); i >= 0 {
						return lines[:i+1]
					}
					return lines
				}
			}),
		variant("word-cut-to-14-letters", "A word of 15 letters loses its last one. Leave room for 15 letters and the closing '\\0'.", cut(14)),
		variant("word-cut-to-10-letters", "Only the first 10 letters of a word are kept, but a word can have 15.", cut(10)),
		variant("coordinates-announced-swapped", "The message gives the column before the row. Print the two numbers in the order you read them.",
			func(r *rules) {
				r.announce = func(a attempt, _ string) attempt { a.row, a.col = a.col, a.row; return a }
			}),
		variant("direction-announced-swapped", "The message names the wrong direction: 1 is horizontal and 2 is vertical.",
			func(r *rules) { r.announce = func(a attempt, _ string) attempt { a.dir = a.dir.turned(); return a } }),
		variant("always-announced-horizontally", "The message says \"horizontally\" for every word. Print \"vertically\" when the direction is 2.",
			func(r *rules) { r.announce = func(a attempt, _ string) attempt { a.dir = across; return a } }),
	)
}

func letterFaults() []reference.Fault {
	// shifts subtracts 32 from the letters that converts picks.
	shifts := func(converts func(c byte, i, length int) bool) func(*rules) {
		return func(r *rules) {
			r.capitalise = func(word string) string {
				letters := []byte(word)
				for i, c := range letters {
					if converts(c, i, len(word)) {
						letters[i] -= 'a' - 'A'
					}
				}
				return string(letters)
			}
		}
	}
	return []reference.Fault{
		variant("no-upper-case", "Words keep the case they have in the file. Convert every letter with toupper before you use the word.",
			shifts(func(byte, int, int) bool { return false })),
		variant("upper-case-misses-a", "The letter a stays in lower case. Your range must include 'a' itself; toupper gets this right.",
			shifts(func(c byte, _, _ int) bool { return c > 'a' })),
		variant("upper-case-misses-z", "The letter z stays in lower case. Your range must include 'z' itself; toupper gets this right.",
			shifts(func(c byte, _, _ int) bool { return c >= 'a' && c < 'z' })),
		variant("upper-case-misses-a-and-z", "The letters a and z stay in lower case. Compare with >= and <=, or use toupper.",
			shifts(func(c byte, _, _ int) bool { return c > 'a' && c < 'z' })),
		variant("upper-case-first-letter-only", "Only the first letter of a word becomes a capital. Convert all of them.",
			shifts(func(c byte, i, _ int) bool { return c >= 'a' && i == 0 })),
		variant("upper-case-skips-first-letter", "The first letter of a word is not made a capital. Start the conversion at index 0.",
			shifts(func(c byte, i, _ int) bool { return c >= 'a' && i > 0 })),
		variant("upper-case-skips-last-letter", "The last letter of a word is not made a capital. The conversion stops one letter early.",
			shifts(func(c byte, i, length int) bool { return c >= 'a' && i < length-1 })),
		variant("upper-case-skips-15th-letter", "The 15th letter of a word is not made a capital. Convert up to the end of the word.",
			shifts(func(c byte, i, _ int) bool { return c >= 'a' && i < size-1 })),
		variant("capitals-shifted-too", "Letters that are already capitals turn into other characters. Subtract 32 only from 'a' to 'z', or use toupper.",
			shifts(func(byte, int, int) bool { return true })),
		variant("announced-before-upper-case", "The message shows the word as it is in the file. Convert it to capitals before you print it.",
			func(r *rules) { r.announce = func(a attempt, typed string) attempt { a.word = typed; return a } }),
	}
}

func firstWordFaults() []reference.Fault {
	// blindTo looks for tiles everywhere but on the squares that missed picks.
	blindTo := func(missed func(square int) bool) func(*rules) {
		return func(r *rules) {
			r.allows = func(g *game, _ attempt, c contact) bool {
				looksEmpty := true
				for square, tile := range g.board {
					if looksEmpty = tile == empty || missed(square); !looksEmpty {
						break
					}
				}
				return (looksEmpty || c.matches > 0) && c.fresh > 0 && c.clashes == 0
			}
		}
	}
	return []reference.Fault{
		variant("first-word-not-exempt", "No word is ever placed. The first word has no tile to match, so it must be accepted without one.",
			func(r *rules) { r.isFirst = func(*game) bool { return false } }),
		variant("second-word-exempt-too", "The second word is placed without any check. Only the first word is free of the rules.",
			func(r *rules) { r.isFirst = func(g *game) bool { return g.placed <= 1 } }),
		variant("every-word-accepted", "Every word is placed, whatever is on the board. From the second word on, check all three rules first.",
			func(r *rules) { r.isFirst = func(*game) bool { return true } }),
		variant("empty-test-skips-last-row", "While all the tiles are in row 14, your program takes the board for empty and accepts a word that matches nothing. Look at all 15 rows.",
			blindTo(func(square int) bool { return square/size == size-1 })),
		variant("empty-test-skips-last-column", "While all the tiles are in column 14, your program takes the board for empty and accepts a word that matches nothing. Look at all 15 columns.",
			blindTo(func(square int) bool { return square%size == size-1 })),
	}
}

func boardFaults() []reference.Fault {
	return []reference.Fault{
		variant("edge-counts-as-outside", "A word that ends in the last row or column is rejected, though it fits. Square 14 is on the board.",
			func(r *rules) { r.inside = func(a attempt) bool { return !a.endsAtEdge() } }),
		variant("right-edge-counts-as-outside", "A horizontal word that ends in column 14 is rejected, though it fits.",
			func(r *rules) { r.inside = func(a attempt) bool { return a.dir == down || !a.endsAtEdge() } }),
		variant("bottom-edge-counts-as-outside", "A vertical word that ends in row 14 is rejected, though it fits.",
			func(r *rules) { r.inside = func(a attempt) bool { return a.dir == across || !a.endsAtEdge() } }),
		variant("zero-counts-as-outside", "A word that starts in row 0 or column 0 is rejected. Coordinates begin at 0.",
			func(r *rules) { r.inside = func(a attempt) bool { return a.row > 0 && a.col > 0 } }),
		variant("clash-leaves-tiles", "A word that clashes leaves behind the letters that come before the clash. Check the whole word before you change the board.",
			func(r *rules) {
				r.reject = func(b *board, a attempt) {
					if i := b.firstClash(a); i >= 0 {
						b.place(a.part(0, i))
					}
				}
			}),
		variant("rejected-word-leaves-tiles", "A rejected word leaves letters on the board, up to its first clash if it has one. Decide first, and place the word only if it is accepted.",
			func(r *rules) {
				r.reject = func(b *board, a attempt) {
					if i := b.firstClash(a); i >= 0 {
						a = a.part(0, i)
					}
					b.place(a)
				}
			}),
		variant("rejected-word-placed", "A word is written on the board even when you report it as unsuccessful. Place it only if it is accepted.",
			func(r *rules) { r.reject = (*board).place }),
		variant("last-letter-not-placed", "The last letter of each word is left off the board. The placing loop stops one letter early.",
			func(r *rules) { r.place = func(b *board, a attempt) { b.place(a.part(0, len(a.word)-1)) } }),
		variant("board-after-rejection", "The board is printed after unsuccessful words too. Print it only when a word is placed.",
			func(r *rules) { r.showsBoard = func(bool) bool { return true } }),
		variant("board-never-printed", "No board is printed. Print it after each successful word.",
			func(r *rules) { r.showsBoard = func(bool) bool { return false } }),
		variant("board-printed-before-placing", "The board you print lacks the word just accepted. Place the word first, then print.",
			func(r *rules) { r.picture = func(before, _ board) board { return before } }),
		variant("board-transposed", "Rows and columns have changed places on the printed board. The first coordinate is the row, and a horizontal word stays in its row.",
			func(r *rules) {
				r.picture = func(_, after board) (b board) {
					for square, tile := range after {
						b[square%size*size+square/size] = tile
					}
					return b
				}
			}),
		variant("empty-squares-not-set", "Empty squares are printed as the invisible character '\\0'. Show each as a full stop.",
			func(r *rules) {
				r.picture = func(_, after board) (b board) {
					copy(b[:], strings.ReplaceAll(string(after[:]), string(empty), "\x00"))
					return b
				}
			}),
	}
}
