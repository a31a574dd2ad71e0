package names

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"grader/internal/lms/stamp"
	"grader/internal/words"
)

// A Brightspace is <user>-<assignment> - <name> - <date and time>[ - <file>].
type Brightspace struct {
	// User is Brightspace's own number, which its gradebook does not show.
	User, Name string
	// Numbers are the student numbers that some sites put beside the name.
	Numbers []string
	// Upload is all but the file: the name of the folder that has it, or would.
	Upload, File string

	written string
}

// The date is in the language of whoever downloads, and the time has lost its
// colon. Some sites have underscores for the dashes, or no space before one. The date cannot be left
// out, or the student numbers 2024-001 and 2024-002 would be one user's.
var brightspacePattern = sync.OnceValue(func() *regexp.Regexp {
	const (
		word  = `[\pL\pM\d\p{Zs}.,]`
		date  = `(` + word + `*?\b20\d\d\b` + word + `*?|20\d\d-\d\d?-\d\d?,?|\d\d?-\d\d?-20\d\d,?)`
		clock = `(\d\d?)(?:[:_.]|\p{Zs}?h\p{Zs}?)?(\d\d)(\p{Zs}?(?i:[ap]\.?\p{Zs}?m\.?))?`
	)
	return regexp.MustCompile(`(?s)^((\d+)-\d+ - (.+?)(?: ?- |_)` + date + `\p{Zs}` + clock + `)(?:(?: - ?|_)(.+))?$`)
})

// ParseBrightspace reports whether s is one of Brightspace's names.
func ParseBrightspace(s string) (n Brightspace, ok bool) {
	m := brightspacePattern().FindStringSubmatch(s)
	if m == nil {
		return n, false
	}
	n = Brightspace{Upload: m[1], User: m[2], File: m[8], written: fmt.Sprintf("%s %s:%s %s", m[4], m[5], m[6], strings.Join(strings.Fields(m[7]), ""))}
	parts := strings.Fields(strings.ReplaceAll(m[3], "_", " "))
	n.Name = strings.Join(slices.DeleteFunc(parts, func(part string) bool {
		const shortestNumber = 5 // Group 101 is a name
		_, digits := words.CutNumber(part)
		if len(digits) >= shortestNumber {
			n.Numbers = append(n.Numbers, part)
		}
		return part == "-" || len(digits) >= shortestNumber
	}), " ")
	return n, true
}

// Stamp is when the upload was made, to the minute and without a zone.
func (n Brightspace) Stamp() (stamp.Stamp, error) { return stamp.Parse(strings.TrimSpace(n.written)) }
