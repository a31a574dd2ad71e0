// Package names reads and writes the names that each LMS gives to the files and
// folders of a download.
package names

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// A Canvas is one reading of <name>[_LATE]_<user>_<attachment>_<file>.
type Canvas struct {
	// Name is empty, and User the anonymous id, if the assignment hides who wrote what.
	Name, User, File string
	// Attachment is 0 for a text or a link.
	Attachment      int64
	Late, Anonymous bool
}

// canvasID is 0 unless s is written as Canvas writes its ids.
func canvasID(s string) int64 {
	n, err := strconv.ParseInt(s, 10, 64)
	if err != nil || s[0] < '1' {
		return 0
	}
	return n
}

// CanvasReadings returns the ways to read a name. There can be two, as the student's
// name may end in a number and the file's begin with one. Numbers further on are
// of the student's choosing, and must not make the file another's.
func CanvasReadings(name string) (readings []Canvas) {
	parts := strings.Split(name, "_")
	for i := 1; i+1 < len(parts); i++ {
		first, ok := canvasReadingAt(parts, i)
		if !ok {
			continue
		}
		if second, ok := canvasReadingAt(parts, i+1); ok && !first.Late && !first.Anonymous {
			return []Canvas{first, second}
		}
		return []Canvas{first}
	}
	return nil
}

// canvasReadingAt takes parts[i] for the user.
func canvasReadingAt(parts []string, i int) (n Canvas, ok bool) {
	isLate := func(i int) bool { return parts[i] == "LATE" || parts[i] == "late" }
	n.Anonymous = parts[i-1] == "anon" && (i == 1 || i == 2 && isLate(0))
	if i+1 >= len(parts) || parts[i] == "" || canvasID(parts[i]) == 0 && (!n.Anonymous || isLate(i)) {
		return n, false
	}
	n.User, n.Attachment, n.File = parts[i], canvasID(parts[i+1]), strings.Join(parts[i+2:], "_")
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
func (n Canvas) String() string {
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
