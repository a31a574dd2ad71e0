// Package stamp reads dates and times as people and LMSs write them.
package stamp

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"grader/internal/words"
)

// Dashed is the layout of a stamp inside a file's name, as Blackboard writes it.
const Dashed = "2006-01-02-15-04-05"

// A Stamp is a time as it was written. Without a zone, it is held as if in UTC.
type Stamp struct {
	time.Time
	Zoned bool
}

// Resolve returns the moment meant, reading a stamp without a zone in this one.
func (s Stamp) Resolve(zone *time.Location) time.Time {
	if s.Zoned {
		return s.Time
	}
	return time.Date(s.Year(), s.Month(), s.Day(), s.Hour(), s.Minute(), s.Second(), s.Nanosecond(), zone)
}

// ParseIn is Parse with a zone for a stamp that has none. If zone is nil, such a
// stamp is an error.
func ParseIn(s string, zone *time.Location) (time.Time, error) {
	at, err := Parse(s)
	if err != nil {
		return time.Time{}, err
	}
	if !at.Zoned && zone == nil {
		return time.Time{}, fmt.Errorf("%q has no time zone; add its offset from UTC, as in %s+08:00", s, at.Format("2006-01-02T15:04:05"))
	}
	return at.Resolve(zone), nil
}

// Parse reads a date and a time of day. A date that could have either its day or
// its month first is an error.
func Parse(written string) (Stamp, error) {
	s := strings.Join(strings.Fields(written), " ")
	for _, layout := range []string{"20060102T150405Z0700", "20060102T150405", "20060102150405", Dashed} {
		if at, err := time.Parse(layout, s); err == nil {
			return Stamp{at, strings.Contains(layout, "Z")}, nil
		}
	}
	const unixDigits = 10
	if seconds, err := strconv.ParseInt(s, 10, 64); err == nil && words.IsDigits(s) && len(s) == unixDigits && s[0] == '1' {
		return Stamp{time.Unix(seconds, 0).UTC(), true}, nil
	}
	at, err := parseWords(eastAsianDate().ReplaceAllString(strings.ToLower(norm.NFC.String(s)), "$1-$2-$3 "))
	if err != nil {
		return Stamp{}, fmt.Errorf("%q %w; write it like 2007-11-14 09:45:59", written, err)
	}
	return at, nil
}

// eastAsianDate takes in the weekday, but no word for morning or afternoon.
var eastAsianDate = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일] ?(?:[(（]?(?:.曜日|星期.|.요일)[)）]?)?`)
})

var clockPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[ t,_])(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)? ?(?:([ap])\.?m\b\.?)?` +
		` ?(z\b|utc|gmt)? ?(?:([+-])(\d\d?)(?::?(\d\d))?\b)?`)
})

func number(digits string) int {
	n, _ := strconv.Atoi(digits) // an empty part is zero
	return n
}

// parseWords takes out the time of day and its zone; the rest is the date.
func parseWords(s string) (Stamp, error) {
	clock := clockPattern().FindStringSubmatch(s)
	if clock == nil {
		if _, err := strconv.ParseFloat(strings.Replace(s, ",", ".", 1), 64); err == nil {
			return Stamp{}, errors.New("is a number, perhaps a spreadsheet's count of days, not a date and time")
		}
		return Stamp{}, errors.New("has no time of day")
	}
	hour, minute, second := number(clock[1]), number(clock[2]), number(clock[3])
	nanosecond := number((clock[4] + "000000000")[:9])
	half, utc, sign, offsetHours, offsetMinutes := clock[5], clock[6], clock[7], number(clock[8]), number(clock[9])
	if hour > 23 || minute > 59 || second > 59 || half != "" && hour > 12 || offsetHours > 14 || offsetMinutes > 59 {
		return Stamp{}, errors.New("has an impossible time of day or zone")
	}
	if half != "" {
		hour %= 12
	}
	if half == "p" {
		hour += 12
	}
	zone := time.UTC
	if offset := offsetHours*3600 + offsetMinutes*60; offset != 0 {
		zone = time.FixedZone("", number(sign+"1")*offset)
	}
	zoned := utc != "" || sign != ""
	year, month, day, err := parseDate(strings.Replace(s, clock[0], " ", 1), sign != "")
	if err != nil {
		return Stamp{}, err
	}
	at := time.Date(year, time.Month(month), day, hour, minute, second, nanosecond, zone)
	if at.Day() != day || int(at.Month()) != month || year < 1970 {
		return Stamp{}, errors.New("has an impossible date")
	}
	return Stamp{at, zoned}, nil
}

// parseDate ignores one unknown word if the offset is known: a zone's name.
func parseDate(s string, hasOffset bool) (year, month, day int, err error) {
	var numbers []string
	for _, part := range strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		digits := strings.TrimRightFunc(part, unicode.IsLetter)
		switch suffix := part[len(digits):]; {
		case words.IsDigits(digits) && slices.Contains([]string{"", "st", "nd", "rd", "th", "er"}, suffix):
			numbers = append(numbers, digits)
		case month == 0 && monthNamed(part) != 0:
			month = monthNamed(part)
		case saysNothing(part):
		case hasOffset && digits == "":
			hasOffset = false
		default:
			return 0, 0, 0, fmt.Errorf("has %q, which is neither a known month nor a zone such as +08:00", part)
		}
	}
	at := slices.IndexFunc(numbers, func(digits string) bool { return len(digits) == 4 })
	switch {
	case len(numbers) != 3 && month == 0, len(numbers) != 2 && month != 0:
		return 0, 0, 0, errors.New("does not have one day, one month and one year")
	case at < 0:
		return 0, 0, 0, errors.New("has no year of four digits")
	case month != 0:
		return number(numbers[at]), month, number(numbers[1-at]), nil
	case at == 0:
		return number(numbers[0]), number(numbers[1]), number(numbers[2]), nil
	case at == 1:
		return 0, 0, 0, errors.New("has its year in the middle")
	}
	first, second := number(numbers[0]), number(numbers[1])
	if first != second && max(first, second) <= 12 {
		return 0, 0, 0, errors.New("is ambiguous: either the day or the month could be first")
	}
	return number(numbers[2]), min(first, second), max(first, second), nil
}
