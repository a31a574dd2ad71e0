package scrabble

import (
	"slices"
	"strings"

	"grader/internal/cases/shrink"
)

type shrinker struct{ *shrink.Search[attempt] }

func shrinkInput(input string, budget int, fails func(string) bool) string {
	attempts, err := readInput(input)
	if err != nil {
		return input
	}
	s := shrinker{shrink.New(attempts, writeInput, budget, fails)}
	if s.Try(plainLines(1)) {
		return s.Result()
	}
	s.Prefix()
	// A program with room for so many lines fails on any input that long.
	if s.Try(plainLines(len(s.Best))) {
		s.Prefix()
		return s.Result()
	}
	s.isolateLastLine()
	for _, lines := range textbookInputs() {
		if s.Try(lines) {
			break
		}
	}
	for before := ""; before != s.Result() && s.Left() > 0; {
		before = s.Result()
		s.deleteLines()
		s.trimWords()
		s.closeUp()
		s.simplifyLetters()
	}
	return s.Result()
}

func plainLines(n int) []attempt { return slices.Repeat([]attempt{{dir: across, word: "a"}}, n) }

// textbookInputs are the smallest inputs that put each rule to the test, in
// both directions and shortest first.
func textbookInputs() [][]attempt {
	var inputs [][]attempt
	for _, text := range []string{
		"0 0 1 a\n", "0 0 1 aa\n",
		"0 0 1 a\n0 0 1 a\n", "0 0 1 a\n0 1 1 a\n", "0 0 1 a\n0 2 1 a\n", "0 0 1 a\n0 0 1 b\n",
		"0 0 1 a\n0 0 1 aa\n", "0 1 1 a\n0 0 1 aa\n", "0 0 1 a\n0 0 1 ba\n", "0 1 1 a\n0 0 1 ab\n",
		"0 0 1 aa\n0 0 1 aaa\n", "0 0 1 aa\n0 0 1 aba\n", "0 0 1 aa\n0 0 1 baa\n", "0 1 1 aa\n0 0 1 aab\n", "0 1 1 aa\n0 0 1 aba\n",
		"0 0 1 a\n0 2 1 a\n0 0 1 aa\n", "0 0 1 a\n0 0 1 a\n0 2 1 a\n", "0 0 1 a\n0 0 1 b\n0 0 1 aa\n",
		"0 0 1 a\n0 0 1 aa\n0 0 1 a\n", "0 1 1 a\n0 0 1 bb\n0 1 1 aa\n",
	} {
		lines, _ := readInput(text)
		turned := slices.Clone(lines)
		for i, a := range turned {
			turned[i] = attempt{a.col, a.row, down, a.word}
		}
		inputs = append(inputs, lines, turned)
	}
	return inputs
}

// isolateLastLine rebuilds what the last line meets from as few words as it
// can, since deleting a word cuts off all that were joined to it.
func (s shrinker) isolateLastLine() {
	lines := s.Best
	last, h := lines[len(lines)-1], newHistory()
	var placed []attempt
	for _, a := range lines[:len(lines)-1] {
		if e := h.foresee(a); e.class.accepted() {
			h.play(&e)
			placed = append(placed, a)
		}
	}
	if s.Try([]attempt{last}) {
		return
	}
	under := []byte(strings.ToLower(last.word))
	from, to := len(under), 0
	for i := range under {
		if tile := h.board[last.square(i)]; tile != empty {
			under[i], from, to = tile|0x20, min(from, i), i+1
		}
	}
	if from < to && s.Try([]attempt{attempt{last.row, last.col, last.dir, string(under)}.part(from, to), last}) {
		return
	}
	if !s.Try([]attempt{lines[0], last}) {
		s.Try(append(placed, last))
	}
}

func (s shrinker) deleteLines() {
	for n := max(1, len(s.Best)/2); n > 0; n /= 2 {
		for i := 0; i+n <= len(s.Best) && s.Left() > 0; {
			if !s.Try(slices.Concat(s.Best[:i], s.Best[i+n:])) {
				i += n
			}
		}
	}
}

func (s shrinker) trimWords() {
	for i := len(s.Best) - 1; i >= 0; i-- {
		for cut := 8; cut > 0 && s.Left() > 0; {
			a, n := s.Best[i], len(s.Best[i].word)
			if cut >= n || !s.replace(i, a.part(0, n-cut)) && !s.replace(i, a.part(cut, n)) {
				cut /= 2
			}
		}
	}
}

func (s shrinker) replace(i int, a attempt) bool {
	lines := slices.Clone(s.Best)
	lines[i] = a
	return s.Try(lines)
}

// closeUp takes rows and columns out of the board, which shortens words and
// moves them to the top left without changing how they meet.
func (s shrinker) closeUp() {
	for _, dir := range []direction{across, down} {
		for n := 8; n > 0; n /= 2 {
			for at := 0; at+n <= size && s.Left() > 0; {
				if !s.Try(withoutStrip(s.Best, dir, at, n)) {
					at += n
				}
			}
		}
	}
	for i := 0; i < len(s.Best) && s.Left() > 0; i++ {
		if a := s.Best[i]; !s.replace(i, attempt{0, 0, a.dir, a.word}) {
			s.replace(i, attempt{0, a.col, a.dir, a.word})
			s.replace(i, attempt{s.Best[i].row, 0, a.dir, a.word})
		}
	}
}

// withoutStrip removes n columns from at on if dir is across, and otherwise
// n rows. It returns nil if a whole word would go with them.
func withoutStrip(lines []attempt, dir direction, at, n int) []attempt {
	lines = slices.Clone(lines)
	for i := range lines {
		a := &lines[i]
		start, length := &a.col, 1
		if dir == down {
			start = &a.row
		}
		if a.dir == dir {
			length = len(a.word)
		}
		from, to := min(max(at-*start, 0), length), min(max(at+n-*start, 0), length)
		if to-from == length {
			return nil
		}
		a.word = a.word[:from] + a.word[to:]
		*start -= min(max(*start-at, 0), n)
	}
	return lines
}

// simplifyLetters renames a letter everywhere at once, to keep its matches.
func (s shrinker) simplifyLetters() {
	rename := func(change func(string) string) bool {
		lines := slices.Clone(s.Best)
		for i := range lines {
			lines[i].word = change(lines[i].word)
		}
		return s.Try(lines)
	}
	rename(strings.ToLower)
	if rename(func(word string) string { return strings.Repeat("a", len(word)) }) {
		return
	}
	for letter := 'b'; letter <= 'z' && s.Left() > 0; letter++ {
		for _, plain := range "ab" {
			rename(func(word string) string {
				return strings.Map(func(c rune) rune {
					if c|0x20 == letter {
						return c - letter + plain
					}
					return c
				}, word)
			})
		}
	}
}
