package judge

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

func (w wording) judge(a Answer) reference.Judgement {
	expected, output, inInput := a.Expected, a.Output, tokenSet(a.Input)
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

// withoutBanners drops prompts and greetings from the start of an output and
// farewells from its end, stopping at those that the expected output has too.
func (w wording) withoutBanners(output, expected string, inInput map[string]bool) string {
	wanted := strings.Join(lex(strings.ToLower(expected)), " ")
	isExtra := func(s string) bool {
		tokens := lex(strings.ToLower(s))
		return len(tokens) == 0 || (isPrompt(tokens) || w.isBanner(tokens, inInput)) && !strings.Contains(wanted, strings.Join(tokens, " "))
	}
	for {
		end := strings.IndexAny(output, ":?>\n") + 1
		if end == 0 || !isExtra(output[:end]) {
			break
		}
		output = output[end:]
	}
	for {
		start := strings.LastIndexByte(output, '\n')
		if start < 0 || !isExtra(output[start:]) {
			return output
		}
		output = output[:start]
	}
}

// isPrompt is true of a request for input. It may hold digits, as in "Enter 2
// numbers:", unless it runs on to the end of a line, where answers are.
func isPrompt(tokens []string) bool {
	asks := slices.Contains([]string{"enter", "please", "input", "type", "give", "key", "how", "what"}, tokens[0])
	return asks && (strings.Contains(":?>", tokens[len(tokens)-1]) || !slices.ContainsFunc(tokens, hasDigit))
}

// isBanner is true of a greeting, a farewell or a ruled heading that holds
// nothing which could be an answer.
func (w wording) isBanner(tokens []string, inInput map[string]bool) bool {
	cues := []string{"welcome", "hello", "program", "bye", "goodbye", "thank", "thanks", "done", "press"}
	ruled := len(tokens) > 2 && strings.Trim(tokens[0]+tokens[1]+tokens[len(tokens)-1], "=-*#") == ""
	return (ruled || slices.ContainsFunc(tokens, func(token string) bool { return slices.Contains(cues, token) })) &&
		!slices.ContainsFunc(tokens, func(token string) bool { return hasDigit(token) || w.answers[token] || inInput[token] })
}

func tokenSet(s string) map[string]bool {
	set := map[string]bool{}
	for _, token := range lex(strings.ToLower(s)) {
		set[token] = true
	}
	return set
}

// lex splits text into words, unsigned numbers, comparisons and single other characters.
func lex(s string) []string {
	var tokens []string
	inNumber := func(i int) bool {
		return isDigit(s[i]) || s[i] == '.' && i+1 < len(s) && isDigit(s[i+1])
	}
	for start := 0; start < len(s); {
		end := start + 1
		if end < len(s) && s[end] == '=' && strings.ContainsRune("<>!=", rune(s[start])) {
			end++
		}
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
