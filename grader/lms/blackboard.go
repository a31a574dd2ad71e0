package lms

import (
	"regexp"
	"strings"
	"time"

	"grader/grader/lms/tree"
	"grader/grader/text"
	"grader/internal/lms/stamp"
)

// An attemptWord is "attempt" in the language of a download.
type attemptWord string

// firstStamp gives the word before a name's first stamp, and all that follows it.
var firstStamp = regexp.MustCompile(`(?s)_([^_]+)_\d{4}(?:-\d\d){5}(.*)`)

func isBlackboardReceipt(name string) bool {
	m := firstStamp.FindStringSubmatch(name)
	return m != nil && m[2] == ".txt"
}

// blackboardWord takes another word only from a receipt that names the user before
// it. Without one, that word could as well be the user.
func blackboardWord(nodes []*tree.Node) attemptWord {
	for _, n := range nodes {
		if isBlackboardReceipt(n.Name) {
			m := firstStamp.FindStringSubmatch(n.Name)
			if _, user := readReceipt(n); user != "" && strings.HasSuffix(n.Name, "_"+user+m[0]) {
				return attemptWord(m[1])
			}
		}
	}
	return "attempt"
}

// A blackboardName is <title>_<user>_attempt_<stamp>_<file>. A receipt has .txt
// in place of _<file>. Title and user may both hold underscores.
type blackboardName struct {
	titleAndUser string
	stamp        stamp.Stamp
	file         string
}

func (w attemptWord) parse(s string) (b blackboardName, ok bool) {
	marker := "_" + string(w) + "_"
	for from := 0; ; {
		i := strings.Index(s[from:], marker)
		if i < 0 || len(s)-from-i < len(marker+stamp.Dashed) {
			return b, false
		}
		before, after := s[:from+i], s[from+i+len(marker):]
		at, err := time.Parse(stamp.Dashed, after[:len(stamp.Dashed)])
		rest := after[len(stamp.Dashed):]
		if err == nil && strings.Contains(before, "_") && !strings.HasSuffix(before, "_") {
			if rest == ".txt" {
				return blackboardName{before, stamp.Stamp{Time: at}, ""}, true
			}
			if name, found := strings.CutPrefix(rest, "_"); found && name != "" {
				return blackboardName{before, stamp.Stamp{Time: at}, name}, true
			}
		}
		from += i + 1
	}
}

func (w attemptWord) made(n *tree.Node) bool {
	_, ok := w.parse(n.Name)
	return ok
}

func (in *intake) readBlackboard(attempt attemptWord, nodes []*tree.Node) {
	in.saw(layoutBlackboard, "a Blackboard download")
	// The title is what a receipt leaves over, or else what all names share.
	first, _ := attempt.parse(nodes[0].Name)
	shared := first.titleAndUser
	type owner struct{ name, user string }
	owners := map[string]owner{}
	for _, n := range nodes {
		b, _ := attempt.parse(n.Name)
		for shared != "" && !(strings.HasSuffix(shared, "_") && strings.HasPrefix(b.titleAndUser, shared)) {
			shared = shared[:len(shared)-1]
		}
		if b.file != "" {
			continue
		}
		in.reasons[n] = "Blackboard's receipt"
		if name, user := readReceipt(n); user != "" && strings.HasSuffix(b.titleAndUser, "_"+user) {
			owners[b.titleAndUser] = owner{name, user}
			shared = shared[:min(len(shared), len(b.titleAndUser)-len(user))]
		}
	}
	for _, n := range nodes {
		b, _ := attempt.parse(n.Name)
		who, known := owners[b.titleAndUser]
		switch {
		case known:
		case shared != "":
			who.user = b.titleAndUser[len(shared):]
		default:
			who.user = b.titleAndUser[strings.LastIndex(b.titleAndUser, "_")+1:]
		}
		s := in.student(who.user)
		s.name = who.name
		if v := s.version(b.stamp, false); b.file != "" {
			in.add(v, file{Node: n, given: b.file})
		}
	}
}

// readReceipt reads a first line such as "Name: Student A (u0701234)".
func readReceipt(n *tree.Node) (name, user string) {
	data, _ := n.Read(MaxSourceBytes) // the file's name serves without it
	line, _, _ := strings.Cut(text.Decode(data), "\n")
	_, line, _ = strings.Cut(line, ":")
	line, closed := strings.CutSuffix(strings.TrimSpace(line), ")")
	open := strings.LastIndex(line, "(")
	if !closed || open < 0 {
		return "", ""
	}
	return strings.TrimSpace(line[:open]), line[open+1:]
}
