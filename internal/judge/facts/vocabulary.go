package facts

import (
	"maps"
	"strings"
	"unicode"
	"unicode/utf8"

	"grader/internal/judge/scan"
	"grader/internal/judge/stream"
)

// A word is wording if the programmer wrote it, and data if the program worked it out
// or copied it. For the input "hello" and the output
//
//	Reversed: olleh
//
// "Reversed" is in a string of the source, and "olleh" is not. Without a source,
// wording is what comes again and again although the input does not have it.

// A vocabulary is one program's wording, folded.
type vocabulary struct {
	words map[string]bool
	// pairs are the words that follow each other in it. A word that could as well have
	// been copied from the input is wording in such company.
	pairs map[[2]string]bool
	// symbols are those in its strings.
	symbols map[string]bool
	// data are the words and operators that are never wording, though its strings have them.
	data map[string]bool
}

func isLetter(r rune) bool { return unicode.IsLetter(r) }

// isLoneLetter is true of a grade or a piece, and also of "a".
func isLoneLetter(word string) bool {
	r, size := utf8.DecodeRuneInString(word)
	return size == len(word) && (unicode.IsUpper(r) || unicode.IsLower(r))
}

func learnVocabulary(s *source, samples []sample) vocabulary {
	v := vocabulary{words: map[string]bool{}, pairs: map[[2]string]bool{}, symbols: map[string]bool{}}
	if s == nil {
		v.learnFromOutputs(samples)
		return v
	}
	for _, literal := range s.literals {
		// A digit keeps the words on either side of a conversion apart.
		for line := range scan.Lines(conversion.ReplaceAllString(literal, " 0 ")) {
			for _, t := range line.Tokens {
				if t.Kind == scan.Word && !isLoneLetter(t.Text) {
					v.words[scan.Fold(t.Text)] = true
				} else if t.Kind != scan.Word && t.Kind != scan.Number {
					v.symbols[t.Text] = true
				}
			}
			v.learnPairs(line, func(string) bool { return true })
		}
	}
	return v
}

// leastToShowWording is how many outputs must all have a word that their inputs have too,
// such as a command, before it is taken for wording.
const leastToShowWording = 3

func (v vocabulary) learnFromOutputs(samples []sample) {
	outputsWith, notCopied := map[string]int{}, map[string]int{}
	inputsHaveWords := false
	for _, s := range samples {
		inputsHaveWords = inputsHaveWords || strings.ContainsFunc(s.input, isLetter)
		typed := foldedWords(s.input)
		for word := range foldedWords(s.output) {
			outputsWith[word]++
			if !typed[word] {
				notCopied[word]++
			}
		}
	}
	for word, count := range outputsWith {
		isEverywhere := count == len(samples) && count >= leastToShowWording
		if !isLoneLetter(word) && (isEverywhere || notCopied[word] > 1 || !inputsHaveWords) {
			v.words[word] = true
		}
	}
	for _, s := range samples {
		for line := range scan.Lines(s.output) {
			v.learnPairs(line, func(word string) bool { return v.words[word] })
		}
	}
}

func foldedWords(text string) map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !isLetter(r) && !unicode.IsMark(r) }) {
		words[scan.Fold(word)] = true
	}
	return words
}

func (v vocabulary) learnPairs(line scan.Line, isWording func(string) bool) {
	for i, t := range line.Tokens {
		word, next := scan.Fold(t.Text), wordBeside(line.Tokens, i, 1)
		areCells := isLoneLetter(word) && isLoneLetter(next)
		if t.Kind == scan.Word && next != "" && !areCells && isWording(word) && isWording(next) {
			v.pairs[[2]string{word, next}] = true
		}
	}
}

// farthestNeighbour is how much punctuation may stand between two words of a pair.
const farthestNeighbour = 3

// wordBeside returns the word before (-1) or after (1) a token, folded, or "" if a number
// or the end of the line comes first.
func wordBeside(tokens []scan.Token, i, step int) string {
	for range farthestNeighbour {
		i += step
		if i < 0 || i >= len(tokens) || tokens[i].Kind == scan.Number {
			break
		}
		if tokens[i].Kind == scan.Word {
			return scan.Fold(tokens[i].Text)
		}
	}
	return ""
}

// with returns the words of both.
func (v vocabulary) with(other vocabulary) vocabulary {
	both := vocabulary{words: maps.Clone(v.words), pairs: maps.Clone(v.pairs), symbols: v.symbols, data: v.data}
	maps.Copy(both.words, other.words)
	maps.Copy(both.pairs, other.pairs)
	return both
}

// An input is a case's, as far as an output might copy it.
type input struct {
	// values are its words and numbers, and lines the same by line.
	values []string
	lines  [][]string
	// texts are its lines as they are written.
	texts []string
	// partStarts are the places among lines where each part begins, if there are several.
	partStarts []int
	// arguments are the first few lines of a part called argv. If there are any, hasLine
	// holds the lines of the later parts, without their indents.
	arguments []string
	hasLine   map[string]bool
	// has holds every token.
	has map[string]bool
}

func readInput(text string) input {
	in, part := input{has: map[string]bool{}, hasLine: map[string]bool{}}, ""
	for line := range scan.Lines(scan.Legible(text)) {
		start := len(in.values)
		for _, t := range line.Tokens {
			in.has[t.Text] = true
			if t.Kind == scan.Word || t.Kind == scan.Number {
				in.values = append(in.values, t.Text)
			}
		}
		in.texts = append(in.texts, line.Text)
		in.lines = append(in.lines, in.values[start:len(in.values):len(in.values)])
		name, isHeading := stream.Heading(line.Text)
		switch {
		case isHeading:
			part, in.partStarts = name, append(in.partStarts, len(in.lines))
		case part == "argv" && len(in.arguments) < mostFigures:
			in.arguments = append(in.arguments, line.Text)
		case in.arguments != nil:
			in.hasLine[strings.TrimSpace(line.Text)] = true
		}
	}
	return in
}

// A line is one whose wording is known.
type line struct {
	scan.Line
	// isWording is by token, and words are those tokens, folded.
	isWording []bool
	words     []string
	// hasNumber and hasDataWord say what else it holds.
	hasNumber, hasDataWord bool
}

// read finds a line's wording. mayBeData holds the tokens that the case could explain.
func (v vocabulary) read(scanned scan.Line, mayBeData map[string]bool) line {
	l := line{Line: scanned, isWording: make([]bool, len(scanned.Tokens))}
	hasWording := false
	for i, t := range l.Tokens {
		l.isWording[i] = t.Kind == scan.Word && v.isWording(l.Tokens, i, mayBeData[t.Text])
		hasWording = hasWording || l.isWording[i]
		l.hasNumber = l.hasNumber || t.Kind == scan.Number
		l.hasDataWord = l.hasDataWord || t.Kind == scan.Word && !l.isWording[i]
	}
	for i, t := range l.Tokens {
		// The "<" of "3 < 4" is as good as a word. Among letters alone it is a square of a drawing.
		if t.Kind == scan.Operator {
			isCopied := mayBeData[t.Text] && !v.symbols[t.Text]
			l.isWording[i] = (hasWording || l.hasNumber) && !isCopied && !v.data[t.Text]
		}
		if l.isWording[i] {
			l.words = append(l.words, scan.Fold(t.Text))
		}
	}
	return l
}

func (v vocabulary) isWording(tokens []scan.Token, i int, mayBeData bool) bool {
	word := scan.Fold(tokens[i].Text)
	if v.data[word] {
		return false
	}
	if !isLoneLetter(word) && (!mayBeData || !v.words[word]) {
		return v.words[word]
	}
	before, after := wordBeside(tokens, i, -1), wordBeside(tokens, i, 1)
	isAmidWording := isLoneLetter(word) && !mayBeData && v.words[before] && v.words[after] && unicode.IsLower([]rune(tokens[i].Text)[0])
	return v.pairs[[2]string{before, word}] || v.pairs[[2]string{word, after}] || isAmidWording
}

// The keys of lines that have no wording.
const (
	bareNumbers = "#numbers"
	bareText    = "#text"
	// nothing is that of the statement which stands for an output with no other.
	nothing = "#nothing"
)

// key is the same for lines that have the same wording, in the same file.
func (l line) key() string {
	switch {
	case l.words != nil:
		return l.inFile(strings.Join(l.words, " "))
	case l.hasNumber && !l.hasDataWord:
		return l.inFile(bareNumbers)
	}
	return l.inFile(bareText)
}

func (l line) inFile(key string) string {
	if l.File == "" {
		return key
	}
	return l.File + "\n" + key
}
