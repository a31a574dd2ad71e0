package scrabble

import (
	"slices"
	"strings"

	"grader/reference/internal/printed"
)

// An outcome is what an output says became of a word.
type outcome byte

const (
	unstated outcome = '?'
	accepted outcome = '+'
	rejected outcome = '-'
)

// outcomeOf reads a sentence about the word echoed, which may itself be NOT
// or FAILED. Any negative outweighs the rest, as in "not successful".
func outcomeOf(sentence []printed.Token, echoed string) outcome {
	found := unstated
	for i, t := range sentence {
		switch {
		case t.Number || t.Text == echoed && len(sentence) > 1:
		case t.Is("no") && i+1 < len(sentence) && sentence[i+1].Begins("clash", "conflict", "error"):
			return accepted
		case isUnsuccessful(t),
			t.Is("not", "no", "un", "non", "cannot", "cant", "t", "unable", "sorry", "false", "bad", "wrong"),
			t.Begins("fail", "reject", "invalid", "illegal", "impossible", "refus", "denied", "error", "unplace"):
			return rejected
		case isSuccessful(t), t.Is("placed", "ok", "okay", "yes", "valid", "legal", "true", "added"), t.Begins("accept"):
			found = accepted
		}
	}
	return found
}

func isSuccessful(t printed.Token) bool { return t.Begins("suc") || t.Resembles("successful", 3) }

func isUnsuccessful(t printed.Token) bool {
	return t.Begins("unsuc", "insuc", "notsuc") || t.Resembles("unsuccessful", 3)
}

// isBareOutcome tells the outcome itself from a reason given beside it, or a
// closing remark such as "finished successfully".
func isBareOutcome(sentence []printed.Token) bool {
	if len(sentence) == 2 && sentence[0].Is("not") {
		sentence = sentence[1:]
	}
	return len(sentence) == 1 && (isSuccessful(sentence[0]) || isUnsuccessful(sentence[0]))
}

func isAttemptVerb(t printed.Token) bool { return t.Begins("att", "atemp", "try", "plac", "put") }

func opensAttempt(t printed.Token) bool { return isAttemptVerb(t) || t.Begins("word") }

// directionAt reads token i as a direction, or returns 0.
func directionAt(sentence []printed.Token, i int) direction {
	t := sentence[i]
	afterLabel := i > 0 && sentence[i-1].Begins("dir", "orient")
	afterNumber := i > 0 && sentence[i-1].Number
	switch {
	case t.Begins("horiz", "across", "rightward") || t.Resembles("horizontally", 3) || t.Resembles("horizontal", 2),
		afterLabel && t.Text == "1", (afterLabel || afterNumber) && t.Is("h", "right"):
		return across
	case t.Begins("vert", "down") || t.Resembles("vertically", 3) || t.Resembles("vertical", 2),
		afterLabel && t.Text == "2", (afterLabel || afterNumber) && t.Is("v"):
		return down
	}
	return 0
}

// findDirection returns the first direction in a sentence from token i on,
// and the index after it.
func findDirection(sentence []printed.Token, from int, echoed string) (direction, int) {
	for i := from; i < len(sentence); i++ {
		if dir := directionAt(sentence, i); dir != 0 && (sentence[i].Text != echoed || i > 0 && sentence[i-1].Number) {
			return dir, i + 1
		}
	}
	return 0, from
}

// findCoordinates returns the last pair of numbers in a sentence, which are
// the tokens from start up to end; end is 0 if there is none.
func findCoordinates(sentence []printed.Token) (row, col string, start, end int) {
	for second := len(sentence) - 1; second > 0; second-- {
		if !sentence[second].Number {
			continue
		}
		first := second - 1
		for first > 0 && sentence[first].Is("row", "col", "column", "and", "y", "c") {
			first--
		}
		if !sentence[first].Number {
			continue
		}
		row, col = sentence[first].Text, sentence[second].Text
		if sentence[second-1].Is("row") {
			row, col = col, row
		}
		return row, col, first, second + 1
	}
	for i, t := range sentence {
		// A full stop typed for the comma makes one number of the two.
		if !t.Number || i == 0 || !sentence[i-1].Begins("co", "at") {
			continue
		}
		if row, col, ok := strings.Cut(t.Text, "."); ok {
			return row, col, i, i + 1
		}
	}
	return "", "", 0, 0
}

// findWord picks the echoed word from the tokens that announce an attempt.
func findWord(tokens []printed.Token) string {
	shouted := !slices.ContainsFunc(tokens, func(t printed.Token) bool { return !t.Number && !t.Capitals() })
	labelled := ""
	for i, t := range tokens {
		if t.Is("word") && i+1 < len(tokens) && !tokens[i+1].Number {
			if labelled = respaced(tokens[i+1:]); labelled == strings.ToUpper(labelled) {
				return labelled
			}
			break
		}
	}
	for i := len(tokens) - 1; i >= 0 && !shouted; i-- {
		if word := respaced(tokens[i:]); (printed.Token{Text: word, Number: tokens[i].Number}).Capitals() {
			return word
		}
	}
	if labelled != "" {
		return labelled
	}
	for i := len(tokens) - 1; i > 0; i-- {
		if tokens[i].Is("at") {
			return tokens[i-1].Text
		}
	}
	if shouted && len(tokens) > 0 {
		return tokens[len(tokens)-1].Text
	}
	return ""
}

// respaced returns the first word with its spacing put right, as in
// "wordHELLO", "HELLOat" and "H E L L O".
func respaced(tokens []printed.Token) string {
	isLetter := func(t printed.Token) bool { return len(t.Text) == 1 && t.Capitals() }
	word := tokens[0].Text
	for ; len(tokens) > 1 && isLetter(tokens[0]) && isLetter(tokens[1]); tokens = tokens[1:] {
		word += tokens[1].Text
	}
	if rest, ok := strings.CutPrefix(word, "word"); ok && rest != "" && rest[0] <= 'Z' {
		word = rest
	}
	if rest, ok := strings.CutSuffix(word, "at"); ok && rest != "" && (len(tokens) == 1 || !tokens[1].Is("at")) {
		word = rest
	}
	return word
}
