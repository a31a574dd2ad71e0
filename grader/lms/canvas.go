package lms

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"grader/grader/lms/tree"
	"grader/internal/stamp"
)

// A canvasName is one reading of <name>[_LATE]_<user>_<attachment>_<file>.
type canvasName struct {
	name, user, file string
	attachment       int64
	late             bool
}

// canvasNumber is 0 unless s is written as Canvas writes its ids.
func canvasNumber(s string) int64 {
	number, err := strconv.ParseInt(s, 10, 64)
	if err != nil || s[0] < '1' {
		return 0
	}
	return number
}

// canvasReadings returns every way to read a name. There can be several, as
// both the student's name and the file's may hold numbers between underscores.
func canvasReadings(name string) (readings []canvasName) {
	parts := strings.Split(name, "_")
	isLate := func(i int) bool { return i >= 0 && (parts[i] == "LATE" || parts[i] == "late") }
	for i := 1; i+1 < len(parts); i++ {
		anonymous := parts[i-1] == "anon" && (i == 1 || i == 2 && isLate(0))
		if parts[i] == "" || canvasNumber(parts[i]) == 0 && (!anonymous || isLate(i)) {
			continue
		}
		reading := canvasName{user: parts[i], attachment: canvasNumber(parts[i+1]), file: strings.Join(parts[i+2:], "_")}
		if rest := strings.Join(parts[i+1:], "_"); rest == "text.html" || rest == "link.html" {
			reading.file = rest
		} else if reading.attachment == 0 || reading.file == "" {
			continue
		}
		switch {
		case anonymous:
			reading.late = i == 2
		case i > 1 && isLate(i-1):
			reading.name, reading.late = strings.Join(parts[:i-1], "_"), true
			return []canvasName{reading}
		default:
			reading.name = strings.Join(parts[:i], "_")
		}
		readings = append(readings, reading)
	}
	return readings
}

func madeByCanvas(n *tree.Node) bool {
	return n.Kind != tree.Folder && len(canvasReadings(n.Name)) > 0
}

func (in *intake) readCanvas(files []*tree.Node) {
	in.saw(layoutCanvas, "a Canvas download")
	// Attachments to one assignment have numbers that lie close together.
	var typical int64
	for _, n := range files {
		if readings := canvasReadings(n.Name); len(readings) == 1 {
			typical = max(typical, readings[0].attachment)
		}
	}
	for _, n := range files {
		reading := slices.MinFunc(canvasReadings(n.Name), func(a, b canvasName) int {
			if typical == 0 {
				return cmp.Compare(b.attachment, a.attachment)
			}
			return cmp.Compare(max(a.attachment-typical, typical-a.attachment), max(b.attachment-typical, typical-b.attachment))
		})
		s := in.student(reading.user)
		s.name = reading.name
		in.add(s.version(stamp.Stamp{}, reading.late), file{Node: n, given: in.beforeCanvas(reading.file), upload: reading.attachment})
	}
}

var canvasSuffix = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`-(\d{1,2}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})$`)
})

// beforeCanvas removes what Canvas adds to a name that it has seen before.
func (in *intake) beforeCanvas(name string) string {
	if in.isExact(name) {
		return name
	}
	extension := path.Ext(name)
	return canvasSuffix().ReplaceAllString(strings.TrimSuffix(name, extension), "") + extension
}
