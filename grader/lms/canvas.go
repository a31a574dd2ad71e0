package lms

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"grader/grader/lms/tree"
	"grader/internal/lms/names"
	"grader/internal/lms/stamp"
)

func madeByCanvas(n *tree.Node) bool {
	return n.Kind != tree.Folder && len(names.CanvasReadings(n.Name)) > 0
}

func (in *intake) readCanvas(files []*tree.Node) {
	in.saw(layoutCanvas, "a Canvas download")
	// Attachments to one assignment have numbers that lie close together.
	var typical int64
	for _, n := range files {
		if readings := names.CanvasReadings(n.Name); len(readings) == 1 {
			typical = max(typical, readings[0].Attachment)
		}
	}
	for _, n := range files {
		reading := slices.MinFunc(names.CanvasReadings(n.Name), func(a, b names.Canvas) int {
			if typical == 0 {
				return cmp.Compare(b.Attachment, a.Attachment)
			}
			return cmp.Compare(max(a.Attachment-typical, typical-a.Attachment), max(b.Attachment-typical, typical-b.Attachment))
		})
		s := in.student(reading.User)
		s.name = reading.Name
		// Feedback takes the name of the attachment that it answers, so a source is best.
		if reading.Attachment != 0 && (s.folder == "" || isSourceName(n.Name) || n.Holds() && !isSourceName(s.folder)) {
			s.folder = reading.String()
		}
		in.add(s.version(stamp.Stamp{}, reading.Late), file{Node: n, given: in.beforeCanvas(reading.File), upload: reading.Attachment})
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
