package lms

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"grader/grader/lms/tree"
	"grader/grader/text"
	"grader/internal/lms/stamp"
)

// The desk keeps each version as <exam>/<student>/<stamp>/<source>, beside a
// file called DeskMarker. DeskStamp is the stamp's layout.
const (
	DeskMarker = "desk.yaml"
	DeskStamp  = "20060102T150405.000000000Z"
)

func isDeskStore(dir string) bool {
	marker, _ := os.ReadFile(filepath.Join(dir, DeskMarker))
	return bytes.Contains(marker, []byte("grader desk"))
}

func (in *intake) readDesk(store *tree.Node) error {
	in.saw(layoutDesk, "the desk's store")
	var others []*tree.Node
	// folders leaves the desk's unfinished and private files without a word.
	folders := func(parent *tree.Node) (found []*tree.Node) {
		children, _ := parent.Children()
		for _, n := range children {
			if strings.HasPrefix(n.Name, ".") || n.Name == DeskMarker {
				in.reasons[n] = ""
			} else if n.Kind == tree.Folder {
				found = append(found, n)
			}
		}
		return found
	}
	for _, exam := range folders(store) {
		if in.examNamed(exam.Name) < 0 {
			in.reasons[exam] = "no exam has this name"
			in.warn(fmt.Sprintf("the store's folder %s is not marked, since grader.yaml has no such exam", text.Line(exam.Name)))
			continue
		}
		if _, err := exam.Children(); err != nil {
			return fmt.Errorf("%s %s; run as the user who ran the desk", text.Line(exam.Path), trouble(err))
		}
		for _, login := range folders(exam) {
			if _, err := login.Children(); err != nil {
				in.add(in.student(login.Name).version(stamp.Stamp{}, false), file{Node: login, exam: exam.Name})
			}
			for _, folder := range folders(login) {
				at, err := time.Parse(DeskStamp, folder.Name)
				if err != nil {
					others = append(others, folder)
					continue
				}
				folders(folder)
				in.add(in.student(login.Name).version(stamp.Stamp{Time: at, Zoned: true}, false), file{Node: folder, exam: exam.Name})
			}
		}
	}
	in.leaveOut(others)
	return nil
}
