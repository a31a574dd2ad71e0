package suite

import (
	"fmt"
	"slices"
	"strings"

	"grader/grader/text"
)

// LooksBinary reports whether data has a control byte that no text or terminal has a use for.
func LooksBinary(data string) bool {
	const escape, endOfFile = 0x1b, 0x1a
	return strings.ContainsFunc(data, func(r rune) bool { return r < '\a' || '\r' < r && r < ' ' && r != escape && r != endOfFile })
}

// Decode returns a whole input as programs get it. Its name is for messages.
func (f Folder) Decode(name, data string) (string, error) {
	if len(f.BinaryParts) == 0 {
		return f.asText(name, data)
	}
	contents, err := Unbundle(f.Parts, data)
	for i := 0; err == nil && i < len(contents); i++ {
		if !slices.Contains(f.BinaryParts, f.Parts[i]) {
			contents[i] = text.Normalise([]byte(contents[i]))
		}
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	return Bundle(f.Parts, contents), nil
}

// asText undoes what editors do to a text, and never changes a binary file without a word.
func (f Folder) asText(name, data string) (string, error) {
	const remedy = "if its bytes must stay as they are, name that input or output under `binary:`"
	normalised := text.Normalise([]byte(data))
	isAnnounced := text.MarkedEncoding([]byte(data)) != nil
	switch {
	case normalised == data || !LooksBinary(data):
	case LooksBinary(normalised):
		return "", fmt.Errorf("%s looks binary, and reading it as text would change it; %s", name, remedy)
	case !isAnnounced && f.Warn != nil:
		f.Warn(fmt.Sprintf("%s was read as text in UTF-16; %s", name, remedy))
	}
	return normalised, nil
}
