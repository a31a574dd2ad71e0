// Package canvas reads and writes the names of the files in a Canvas download.
package canvas

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// A Name is one reading of <name>[_LATE]_<user>_<attachment>_<file>.
type Name struct {
	// Name is empty, and User the anonymous id, if the assignment hides who wrote what.
	Name, User, File string
	// Attachment is 0 for a text or a link.
	Attachment      int64
	Late, Anonymous bool
}

// number is 0 unless s is written as Canvas writes its ids.
func number(s string) int64 {
	n, err := strconv.ParseInt(s, 10, 64)
	if err != nil || s[0] < '1' {
		return 0
	}
	return n
}

// Readings returns the ways to read a name. There can be two, as the student's
// name may end in a number and the file's begin with one. Numbers further on are
// of the student's choosing, and must not make the file another's.
func Readings(name string) (readings []Name) {
	parts := strings.Split(name, "_")
	for i := 1; i+1 < len(parts); i++ {
		first, ok := readingAt(parts, i)
		if !ok {
			continue
		}
		if second, ok := readingAt(parts, i+1); ok && !first.Late && !first.Anonymous {
			return []Name{first, second}
		}
		return []Name{first}
	}
	return nil
}

// readingAt takes parts[i] for the user.
func readingAt(parts []string, i int) (n Name, ok bool) {
	isLate := func(i int) bool { return parts[i] == "LATE" || parts[i] == "late" }
	n.Anonymous = parts[i-1] == "anon" && (i == 1 || i == 2 && isLate(0))
	if i+1 >= len(parts) || parts[i] == "" || number(parts[i]) == 0 && (!n.Anonymous || isLate(i)) {
		return n, false
	}
	n.User, n.Attachment, n.File = parts[i], number(parts[i+1]), strings.Join(parts[i+2:], "_")
	if rest := strings.Join(parts[i+1:], "_"); rest == "text.html" || rest == "link.html" {
		n.File = rest
	} else if n.Attachment == 0 || n.File == "" {
		return n, false
	}
	switch {
	case n.Anonymous:
		n.Late = i == 2
	case i > 1 && isLate(i-1):
		n.Name, n.Late = strings.Join(parts[:i-1], "_"), true
	default:
		n.Name = strings.Join(parts[:i], "_")
	}
	return n, true
}

// String writes the name so that its first reading is this one. Canvas, too, takes
// the first two numbers in the name of a file that is uploaded to it.
func (n Name) String() string {
	who := "anon"
	if !n.Anonymous {
		who = strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) {
				return r
			}
			return -1
		}, n.Name)
		if who == "" || who == "anon" || who == "LATE" {
			who = "student"
		}
	}
	return fmt.Sprintf("%s_%s_%d_%s", who, n.User, n.Attachment, n.File)
}
