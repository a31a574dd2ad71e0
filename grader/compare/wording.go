package compare

import (
	"slices"
	"strings"

	"grader/reference"
)

// wording tells format from data for an exam that has no judge of its own. It
// cannot know what the words mean, so it forgives little: spacing, punctuation
// and letter case that do not come from the input, and a prompt or banner.
type wording struct {
	// answers are the words that some expected outputs have and others lack.
	answers map[string]bool
}

func newWording(expected []string) wording {
	outputsWith := map[string]int{}
	for _, output := range expected {
		for token := range tokenSet(output) {
			outputsWith[token]++
		}
	}
	w := wording{answers: map[string]bool{}}
	for token, count := range outputsWith {
		if isWordByte(token[0]) && (count < len(expected) || len(expected) == 1) {
			w.answers[token] = true
		}
	}
	return w
}

func (w wording) judge(input, expected, output string) reference.Judgement {
	inInput := tokenSet(input)
	same := func(expected, output string) bool {
		want := data(expected, inInput)
		// In a drawing, the spacing is the answer.
		drawing := !slices.ContainsFunc(want, func(token string) bool { return isWordByte(token[0]) || hasDigit(token) })
		return LookAlike(expected, output) || !drawing && slices.Equal(want, data(output, inInput))
	}
	if same(expected, output) || same(expected, w.withoutBanners(output, expected, inInput)) {
		return Right("", "").Judgement
	}
	return Wrong(firstDifference(expected, output, same)).Judgement
}

// data returns the tokens of an output, less what is only format.
func data(output string, inInput map[string]bool) []string {
	var kept []string
	for _, token := range lex(output) {
		folded := strings.ToLower(token)
		switch {
		case inInput[folded] || len(token) == 1 && isWordByte(token[0]):
			kept = append(kept, token)
		case len(token) > 1 || !strings.Contains(`.,:;!?'"=`, token):
			kept = append(kept, folded)
		}
	}
	return kept
}

// withoutBanners drops prompts from the start of an output and farewells from
// its end, as long as the expected output has no such words.
func (w wording) withoutBanners(output, expected string, inInput map[string]bool) string {
	inExpected := tokenSet(expected)
	isBanner := func(s string) bool {
		foreign := 0
		for token := range tokenSet(s) {
			if hasDigit(token) || w.answers[token] {
				return false
			}
			if isWordByte(token[0]) && !inExpected[token] && !inInput[token] {
				foreign++
			}
		}
		return foreign > 1 || strings.TrimSpace(s) == ""
	}
	const mostBanners = 20
	for range mostBanners {
		if end := strings.IndexAny(output, ":?\n") + 1; end > 0 && isBanner(output[:end]) {
			output = output[end:]
		}
		if start := strings.LastIndexByte(output, '\n'); start >= 0 && isBanner(output[start:]) {
			output = output[:start]
		}
	}
	return output
}

func tokenSet(s string) map[string]bool {
	set := map[string]bool{}
	for _, token := range lex(strings.ToLower(s)) {
		set[token] = true
	}
	return set
}

// lex splits text into words, unsigned numbers and single other characters.
func lex(s string) []string {
	var tokens []string
	inNumber := func(i int) bool {
		return isDigit(s[i]) || s[i] == '.' && i+1 < len(s) && isDigit(s[i+1])
	}
	for start := 0; start < len(s); {
		end := start + 1
		for end < len(s) && (isWordByte(s[start]) && isWordByte(s[end]) || inNumber(start) && inNumber(end)) {
			end++
		}
		if !isSpace(rune(s[start])) {
			tokens = append(tokens, s[start:end])
		}
		start = end
	}
	return tokens
}

func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isWordByte(c byte) bool     { return 'a' <= c|0x20 && c|0x20 <= 'z' || c >= 0x80 }
func hasDigit(token string) bool { return isDigit(token[len(token)-1]) }
