package mask

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"grader/grader/text"
	"grader/internal/words"
)

// A piece is a word, one hump of camelCase, a number, or a Chinese character.
type piece struct {
	// plain is in lower case and without accents.
	plain      string
	start, end int
	// isSmall is true if it starts with a small letter, and isApart if anything stands between it and the piece before.
	isSmall, isApart bool
}

type class int

const (
	other class = iota
	small
	capital
	digit
	// A syllable is of a script that has no spaces between its words.
	syllable
)

func classOf(r rune) class {
	switch {
	case unicode.IsDigit(r):
		return digit
	case unicode.IsUpper(r):
		return capital
	case !unicode.IsLetter(r):
		return other
	case r >= utf8.RuneSelf && unicode.In(r, unicode.Han, unicode.Hangul, unicode.Hiragana, unicode.Katakana, unicode.Thai):
		return syllable
	}
	return small
}

// unaccented has the letters that Unicode does not take apart, as people write them on an English keyboard.
var unaccented = strings.NewReplacer("ß", "ss", "ø", "o", "ł", "l", "đ", "d", "ð", "d", "þ", "th", "æ", "ae", "œ", "oe", "ı", "i")

// gcc, diffs and C strings spell what is not ASCII in these ways.
var (
	escapedBytes  = regexp.MustCompile(`^(?:\\+x[89a-fA-F][[:xdigit:]]|\\+[23][0-7]{2}|<[89a-f][0-9a-f]>)+`)
	escapedByte   = regexp.MustCompile(`[x<]([[:xdigit:]]{2})|([0-7]{3})`)
	escapedRune   = regexp.MustCompile(`^(?:\\+u([[:xdigit:]]{4})|\\+U([[:xdigit:]]{8})|<U\+([[:xdigit:]]{4,6})>)`)
	escapedLayout = regexp.MustCompile(`^\\+[nrt]`)
)

// A reader returns the text that s starts with, and how many bytes of s spell it.
type reader func(s string) (read string, size int)

func asWritten(s string) (string, int) {
	_, size := utf8.DecodeRuneInString(s)
	return s[:size], size
}

func unescaped(s string) (string, int) {
	if s[0] != '\\' && s[0] != '<' {
		return asWritten(s)
	}
	if run := escapedBytes.FindString(s); run != "" {
		var raw []byte
		for _, m := range escapedByte.FindAllStringSubmatch(run, -1) {
			value, err := strconv.ParseUint(m[1], 16, 8)
			if err != nil {
				value, _ = strconv.ParseUint(m[2], 8, 8)
			}
			raw = append(raw, byte(value))
		}
		return text.AsUTF8(string(raw)), len(run)
	}
	if m := escapedRune.FindStringSubmatch(s); m != nil {
		value, _ := strconv.ParseInt(m[1]+m[2]+m[3], 16, 32)
		return string(rune(value)), len(m[0])
	}
	if layout := escapedLayout.FindString(s); layout != "" {
		return " ", len(layout)
	}
	return asWritten(s)
}

// piecesOf takes a text apart.
func piecesOf(s string, read reader) (pieces []piece) {
	var letters []rune
	finish := func() {
		if len(letters) > 0 {
			pieces[len(pieces)-1].plain = unaccented.Replace(words.Plain(string(letters)))
		}
		letters = letters[:0]
	}
	last := other
	for at := 0; at < len(s); {
		spelt, size := read(s[at:])
		for _, r := range spelt {
			now := classOf(r)
			isAccent := unicode.IsMark(r) && last != other
			goesOn := now == last && now != syllable || now == small && last == capital
			if now != other && !goesOn {
				finish()
				pieces = append(pieces, piece{start: at, isSmall: unicode.IsLower(r), isApart: last == other})
			}
			if now != other || isAccent {
				letters, pieces[len(pieces)-1].end = append(letters, r), at+size
			}
			if !isAccent {
				last = now
			}
		}
		at += size
	}
	finish()
	return pieces
}

// wordsOf returns the plain form of what stands between spaces and punctuation.
func wordsOf(s string) (all []string) {
	for _, p := range piecesOf(s, asWritten) {
		if p.isApart {
			all = append(all, "")
		}
		all[len(all)-1] += p.plain
	}
	return all
}
