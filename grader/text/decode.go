// Package text reads text as people save it and shows any bytes safely.
package text

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// Decode returns a saved file as UTF-8 with LF line ends and no byte-order
// mark. A file that is not Unicode is read as AsUTF8 says.
func Decode(data []byte) string {
	return AsUTF8(Normalise(data))
}

// AsUTF8 returns s if it is valid UTF-8. Otherwise it is read as GBK if it is plainly
// that, or as UTF-8 with some stray bytes, or as Windows-1252.
func AsUTF8(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	sound, stray := 0, 0
	for i, r := range s {
		if r == utf8.RuneError && !strings.HasPrefix(s[i:], "\ufffd") {
			stray++
		} else if r >= utf8.RuneSelf {
			sound++
		}
	}
	if sound <= stray && isGBK(s) {
		s, _ = simplifiedchinese.GBK.NewDecoder().String(s)
		return s
	}
	var out strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if size == 1 || sound <= stray {
			r, size = charmap.Windows1252.DecodeByte(s[0]), 1
		}
		out.WriteRune(r)
		s = s[size:]
	}
	return out.String()
}

// isGBK is true if the high bytes come in pairs of Chinese text, and somewhere two
// such pairs together, which accents on Latin letters never do.
func isGBK(s string) bool {
	longest, run := 0, 0
	for i := 0; i < len(s); i++ {
		if s[i] < utf8.RuneSelf {
			run = 0
		} else if i++; i == len(s) || s[i-1] < 0xa1 || s[i-1] > 0xf7 || s[i] < 0xa1 {
			return false
		} else {
			run++
		}
		longest = max(longest, run)
	}
	return longest >= 2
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
