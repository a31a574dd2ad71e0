package facts

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A canvas is what an exam's drawings are made of. It is nil if there are none.
type canvas struct {
	alphabet map[rune]bool
	widths   map[int]bool
	// sparse is true if blanks are squares too, so that spacing is data.
	sparse bool
	// rules are lines that only look like drawings, being the same everywhere.
	rules map[string]bool
}

func isAlphanumeric(r rune) bool { return isLetter(r) || unicode.IsDigit(r) }

func onlySymbols(s string) bool { return !strings.ContainsFunc(s, isAlphanumeric) }

// spelledOut reports whether s is single characters with blanks between them.
func spelledOut(s string) bool {
	count := 0
	for field := range strings.FieldsSeq(s) {
		if count++; utf8.RuneCountInString(field) > 1 {
			return false
		}
	}
	return count > 1
}

func squares(s string) []rune {
	return slices.DeleteFunc([]rune(s), unicode.IsSpace)
}

// evenlySpaced reports whether all the gaps between a row's squares are alike.
func evenlySpaced(s string) bool {
	s = strings.TrimSpace(s)
	return !strings.ContainsFunc(s, unicode.IsSpace) ||
		spelledOut(s) && utf8.RuneCountInString(strings.Join(strings.Fields(s), gap(s))) == utf8.RuneCountInString(s)
}

func gap(s string) string {
	s = s[strings.IndexFunc(s, unicode.IsSpace):]
	return s[:len(s)-len(strings.TrimLeftFunc(s, unicode.IsSpace))]
}

func indentOf(s string) int { return len(s) - len(strings.TrimLeft(s, " \t")) }

// blocks returns the runs of neighbouring lines that are surely drawn: symbols
// alone, or three or more of one width that are neither words nor numbers.
func blocks(p *page) (found [][]*line) {
	const leastRows = 3
	couldBe := func(l *line) bool {
		return (spelledOut(l.text) || !strings.ContainsFunc(strings.TrimSpace(l.text), unicode.IsSpace)) && !strings.Contains(l.text, "=")
	}
	for start, plainUntil := 0, 0; start < len(p.lines); {
		first, end := p.lines[start], start+1
		joins := func(holds func(*line) bool) bool {
			return holds(first) && end < len(p.lines) && p.lines[end].number == p.lines[end-1].number+1 && holds(p.lines[end])
		}
		for start >= plainUntil && joins(func(l *line) bool { return couldBe(l) && len(l.text) == len(first.text) }) {
			end++
		}
		if end-start < leastRows || !looksDrawn(p.lines[start:end]) {
			plainUntil = max(plainUntil, end)
			for end = start + 1; joins(func(l *line) bool { return onlySymbols(l.text) }); end++ {
			}
			if !onlySymbols(first.text) {
				start++
				continue
			}
		}
		found, start = append(found, p.lines[start:end]), end
	}
	return found
}

// looksDrawn tells a grid from words, numbers, times or dates of one length, whose
// symbols, if they have any, keep to their columns.
func looksDrawn(rows []*line) bool {
	first := []rune(rows[0].text)
	return spelledOut(rows[0].text) && strings.ContainsFunc(rows[0].text, isLetter) && !strings.ContainsFunc(rows[0].text, unicode.IsDigit) ||
		slices.ContainsFunc(rows, func(row *line) bool {
			for i, r := range []rune(row.text) {
				if i < len(first) && r != first[i] && !(isAlphanumeric(r) && isAlphanumeric(first[i])) && !isSigned(row.text) && !isSigned(rows[0].text) {
					return true
				}
			}
			return onlySymbols(row.text)
		})
}

var signedNumber = regexp.MustCompile(`^\s*-?\d+(\.\d+)?$`)

func isSigned(s string) bool { return signedNumber.MatchString(s) }

func learnCanvas(pages []*page) *canvas {
	var all [][]*line
	lone := map[string]map[*page]bool{}
	for _, p := range pages {
		for _, block := range blocks(p) {
			if all = append(all, block); len(block) == 1 {
				if lone[block[0].text] == nil {
					lone[block[0].text] = map[*page]bool{}
				}
				lone[block[0].text][p] = true
			}
		}
	}
	c := &canvas{alphabet: map[rune]bool{}, widths: map[int]bool{}, rules: map[string]bool{}}
	for text, on := range lone {
		c.rules[text] = len(text) > 2 && (len(on) == len(pages) || len(lone) == 1 && len(on) > 2)
	}
	gaps := map[string]bool{}
	for _, block := range all {
		if len(block) == 1 && c.rules[block[0].text] {
			continue
		}
		for _, row := range block {
			cells := squares(row.text)
			for _, r := range cells {
				c.alphabet[r] = true
			}
			if c.widths[len(cells)] = true; !evenlySpaced(row.text) || indentOf(row.text) != indentOf(block[0].text) {
				c.sparse = true
			} else if trimmed := strings.TrimSpace(row.text); spelledOut(trimmed) {
				gaps[gap(trimmed)] = true
			} else if len(cells) > 1 {
				gaps[""] = true
			}
		}
	}
	if c.sparse = c.sparse || len(gaps) > 1; len(c.alphabet) == 0 {
		return nil
	}
	return c
}

// inked returns the share of cells that are in the alphabet, in either letter case.
func (c *canvas) inked(cells []rune) float64 {
	count := 0
	for _, r := range cells {
		if c.alphabet[r] || r == ' ' || c.alphabet[unicode.SimpleFold(r)] {
			count++
		}
	}
	return float64(count) / float64(max(len(cells), 1))
}

var rowNumber = regexp.MustCompile(`^\s*\d{1,3}\s*[|:.)]?\s|\|\s*\d{1,3}$`)

// row returns a line's squares, or nil if it is no row. A student's may have a
// frame or a number, and other symbols than the model's.
func (c *canvas) row(text string, ofStudent bool) []rune {
	if ofStudent && !c.alphabet['1'] && !c.sparse {
		text = rowNumber.ReplaceAllString(text, "")
	}
	if ofStudent && !c.sparse {
		text = strings.Map(func(r rune) rune {
			if !c.alphabet[r] && strings.ContainsRune("|[]", r) {
				return ' '
			}
			return r
		}, text)
	}
	solid := !strings.ContainsFunc(strings.TrimSpace(text), unicode.IsSpace)
	if !onlySymbols(text) && !solid && !spelledOut(text) {
		return nil
	}
	cells := squares(text)
	switch inked, fits := c.inked(cells), c.widths[len(cells)]; {
	case len(cells) == 0, !ofStudent && inked < 1:
		return nil
	case onlySymbols(text):
	case !fits && !strings.ContainsFunc(string(cells), func(r rune) bool { return !unicode.IsDigit(r) }):
		return nil
	case solid && !(inked == 1 && (fits || ofStudent && len(cells) > 1 && !c.isWordy()) || fits && inked >= 0.5 && !isOneToken(text)):
		return nil
	case inked < 0.5 && !(fits && strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) && r != ' ' })):
		return nil
	}
	if c.sparse || !evenlySpaced(text) && len(cells) < 100 && !c.widths[len(cells)] {
		return []rune(text)
	}
	return cells
}

// isWordy reports whether the alphabet is large enough to spell ordinary words.
func (c *canvas) isWordy() bool { return len(c.alphabet) > 8 }

func isOneToken(s string) bool { return len(tokenize(strings.TrimRight(s, ":.!?"))) == 1 }

// findRows gives the rows of a page their cells.
func (c *canvas) findRows(p *page, ofStudent bool) {
	if c == nil {
		return
	}
	var lines []*line
	for i, l := range p.lines {
		apart := (i == 0 || !onlySymbols(p.lines[i-1].text)) && (i+1 == len(p.lines) || !onlySymbols(p.lines[i+1].text))
		if c.rules[l.text] && apart {
			continue
		}
		// The first row may share its line with a prompt.
		if cut := strings.LastIndexAny(l.text, ":?") + 1; cut > 0 && cut < len(l.text) && !c.alphabet[rune(l.text[cut-1])] && strings.ContainsFunc(l.text[:cut], isLetter) {
			rest := strings.TrimPrefix(l.text[cut:], " ")
			if cells := c.row(rest, ofStudent); cells != nil && c.inked(cells) == 1 && !isSigned(rest) && (i == 0 || len(cells) > 2) {
				lines = append(lines, &line{number: l.number, text: l.text, file: l.file, tokens: tokenize(l.text[:cut]), part: -1})
				l.text = rest
			}
		}
		l.cells, lines = c.row(l.text, ofStudent), append(lines, l)
	}
	p.lines = lines
	if c.sparse {
		return
	}
	// Rows that do not start under each other are another drawing.
	for i, l := range lines[min(1, len(lines)):] {
		above := lines[i]
		if l.cells != nil && above.cells != nil && onlySymbols(l.text+above.text) && c.inked(l.cells)+c.inked(above.cells) == 2 &&
			l.number == above.number+1 && (i == 0 || lines[i-1].number < above.number) && indentOf(l.text) != indentOf(above.text) {
			l.cells = slices.Insert(l.cells, 0, ' ')
		}
	}
}
