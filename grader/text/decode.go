// Package text reads text as people save it and shows any bytes safely.
package text

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// Decode returns a saved file as UTF-8 with LF line ends and no byte-order
// mark. A file that is not Unicode is read as Windows-1252.
func Decode(data []byte) string {
	return AsUTF8(Normalise(data))
}

// AsUTF8 reads s as Windows-1252 unless it is valid UTF-8.
func AsUTF8(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	// Every byte has a meaning in this encoding, so decoding cannot fail.
	s, _ = charmap.Windows1252.NewDecoder().String(s)
	return s
}

// Normalise undoes what editors add to a file: UTF-16 or UTF-32, a byte-order
// mark, and CR in line ends. All other bytes stay as they are.
func Normalise(data []byte) string {
	if wide := wideEncoding(data); wide != nil {
		if decoded, err := wide.NewDecoder().Bytes(data); err == nil {
			data = decoded
		}
	}
	s := strings.TrimPrefix(string(data), "\ufeff")
	s = strings.ReplaceAll(s, "\r\r\n", "\n") // CRLF converted twice
	s = strings.ReplaceAll(s, "\r\n", "\n")
	return strings.ReplaceAll(s, "\r", "\n")
}

// MarkedEncoding returns the UTF-16 or UTF-32 that a byte-order mark announces,
// or nil. The encoding keeps the mark as a character.
func MarkedEncoding(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// wideEncoding also knows unmarked UTF-16, by the zero half of its ASCII characters.
func wideEncoding(data []byte) encoding.Encoding {
	if marked := MarkedEncoding(data); marked != nil || len(data)%2 != 0 || len(data) < 4 {
		return marked
	}
	head := data[:min(len(data), 512)]
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch most := len(head) / 3; {
	case zeros[1] > most && zeros[0] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case zeros[0] > most && zeros[1] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}
