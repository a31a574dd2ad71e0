package lms

import (
	"strings"
	"time"

	"grader/grader/lms/tree"
	"grader/grader/text"
	"grader/internal/stamp"
)

const blackboardMarker = "_attempt_"

// A blackboardName is <title>_<user>_attempt_<stamp>_<file>. A receipt has .txt
// in place of _<file>. Title and user may both hold underscores.
type blackboardName struct {
	titleAndUser string
	stamp        stamp.Stamp
	file         string
}

func parseBlackboardName(s string) (b blackboardName, ok bool) {
	for from := 0; ; {
		i := strings.Index(s[from:], blackboardMarker)
		if i < 0 || len(s)-from-i < len(blackboardMarker+stamp.Dashed) {
			return b, false
		}
		before, after := s[:from+i], s[from+i+len(blackboardMarker):]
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

func madeByBlackboard(n *tree.Node) bool {
	_, ok := parseBlackboardName(n.Name)
	return ok
}

func (in *intake) readBlackboard(nodes []*tree.Node) {
	in.saw(layoutBlackboard, "a Blackboard download")
	// The title is what a receipt leaves over, or else what all names share.
	first, _ := parseBlackboardName(nodes[0].Name)
	shared := first.titleAndUser
	type owner struct{ name, user string }
	owners := map[string]owner{}
	for _, n := range nodes {
		b, _ := parseBlackboardName(n.Name)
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
		b, _ := parseBlackboardName(n.Name)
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
