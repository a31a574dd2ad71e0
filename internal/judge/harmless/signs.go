package harmless

import (
	"strings"

	"grader/internal/judge/scan"
)

// Punctuation is harmless only where it can say nothing. The "!" of "!prime", the "-" of
// "- 20" and the "]" of "[1, 5]" for "[1, 5)" may all change the answer.

const (
	// inSentences are harmless after anything, and quotes and bars on either side.
	inSentences  = ".,:;!?…。，：！？"
	onEitherSide = ".,:;=|'\"`‘’“”«»¿¡，："
	// inRules are harmless where they stand apart from the text, or several in a row.
	inRules = "-–—_*#+~>/\\•·"
)

// addsSigns reports whether the printed lines have more of some meaningful symbol than the expected ones.
func addsSigns(expected []Expected, printed []Printed) bool {
	allowed := map[string]int{}
	for _, want := range expected {
		for _, t := range want.Tokens {
			allowed[t.Text]++
		}
	}
	for _, line := range printed {
		for i, t := range line.Tokens {
			if line.IsBanner || t.Kind != scan.Punctuation || isPlain(line.Tokens, i) {
				continue
			}
			allowed[t.Text]--
			if allowed[t.Text] < 0 {
				return true
			}
		}
	}
	return false
}

func isPlain(tokens []scan.Token, i int) bool {
	var before, after scan.Token
	if i > 0 {
		before = tokens[i-1]
	}
	if i+1 < len(tokens) {
		after = tokens[i+1]
	}
	t := tokens[i]
	isPrefix := after.Kind != scan.Punctuation && after.Start == t.End()
	isSuffix := before.Kind != scan.Punctuation && before.End() == t.Start
	switch {
	case t.Text == "->", t.Text == "=>", t.Text == "==", strings.Contains(onEitherSide, t.Text), scan.IsDecoration([]rune(t.Text)[0]):
		return true
	case strings.Contains(inSentences, t.Text):
		return isSuffix || !isPrefix
	case !strings.Contains(inRules, t.Text):
		return false
	case before.Kind == scan.Operator:
		return false
	case before.Text == t.Text, after.Text == t.Text, isPrefix && isSuffix && after.Kind == scan.Word:
		return true
	}
	const dashes = "-–—"
	couldBeMinus := strings.Contains(dashes, t.Text) && after.Text != "" && after.Kind != scan.Word && (after.Kind == scan.Number || after.Start == t.End())
	return !isPrefix && !isSuffix && !couldBeMinus
}
