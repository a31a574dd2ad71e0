package cc

import (
	"strings"

	"grader/grader/text"
)

// Normalise returns a saved source file as gcc should see it. Line numbers stay.
func Normalise(data []byte) string {
	return strings.TrimRight(text.Normalise(data), "\x1a") // DOS's end-of-file mark
}

// notC says what a file is, if that is plainly not C.
func notC(source string) string {
	if strings.TrimSpace(source) == "" {
		return "The file is empty."
	}
	for _, format := range [][2]string{
		{"PK\x03\x04", "a Word document or a zip archive"}, {"\xd0\xcf\x11\xe0", "a Word document"},
		{`{\rtf`, "a rich-text document"}, {"%PDF-", "a PDF document"}, {"\x7fELF", "a compiled program"},
	} {
		if strings.HasPrefix(source, format[0]) {
			return "The file is " + format[1] + ", not C source saved as plain text."
		}
	}
	if IsBinary(source) {
		return "The file holds binary data, not C source saved as plain text."
	}
	return ""
}

// IsBinary reports whether source is too full of control bytes to be text.
func IsBinary(source string) bool {
	source = strings.TrimRight(source, "\x00") // padding, which gcc passes over
	controls := 0
	for i := range len(source) {
		if c := source[i]; c < '\t' || '\r' < c && c < ' ' {
			controls++
		}
	}
	return controls*20 > len(source)
}
