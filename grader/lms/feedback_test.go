package lms

import (
	"archive/zip"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"grader/grader/result"
)

func unzipped(t *testing.T, data string) files {
	t.Helper()
	archive, err := zip.NewReader(strings.NewReader(data), int64(len(data)))
	check(t, err)
	members := files{}
	for _, file := range archive.File {
		opened, err := file.Open()
		check(t, err)
		content, err := io.ReadAll(opened)
		check(t, err)
		if _, twice := members[file.Name]; twice {
			t.Errorf("%s is in the zip twice", file.Name)
		}
		members[file.Name] = string(content)
	}
	return members
}

// feedback exports pages that say whom they name, the mark and the reasons for decisions.
func feedback(t *testing.T, e Export) (members files, warnings string) {
	t.Helper()
	e.Page = func(r result.Result) ([]byte, error) {
		page := fmt.Sprintf("%s|%s|%s", r.Student, r.Name, r.Mark())
		for _, d := range r.Decisions {
			page += "|" + string(d.Reason)
		}
		return []byte(page), nil
	}
	data, warnings := rendered(t, e)
	return unzipped(t, data), warnings
}

func TestCanvasFeedbackNamesTheUserAndTheAttachment(t *testing.T) {
	class := opened(t, files{
		"a_101_9001_notes.pdf": "", "a_101_9002_scrabble.c": "A", "a_101_9003_checkers.c": "A2",
		"team_2_LATE_102_9004_linked.zip": files{"scrabble.c": "B"}.zip(t),
		"c_103_9005_pe.tar.gz":            files{"scrabble.c": "C"}.tarGz(t),
		"LATE_anon_x7Kq2_9006_scrabble.c": "X", "d_104_text.html": "",
	}.folder(t), Options{})
	members, warnings := feedback(t, Export{Format: "canvas-feedback", Results: append(marksOf(class), results("u9")...)})
	same(t, slices.Sorted(maps.Keys(members)), []string{
		"a_101_9003_feedback.txt", "anon_x7Kq2_9006_feedback.txt", "c_103_9005_feedback.txt", "team_102_9004_feedback.zip",
	})
	says(t, members["a_101_9003_feedback.txt"], "101 a, checkers: 87.5 of 100", "101 a, scrabble: 86.5 of 100")
	same(t, strings.Count(members["c_103_9005_feedback.txt"], " of 100"), 1)
	same(t, unzipped(t, members["team_102_9004_feedback.zip"]), files{"scrabble.html": "102|team_2|85.5"})
	says(t, warnings, "not from a Canvas download, so no feedback is returned (1): u9", "rename it to .txt (1): 103", "absent, so no mark is exported (1): 104")
}

func TestAFileNameCannotClaimAnotherCanvasUser(t *testing.T) {
	root := files{"a_101_9001_LATE_102_9002_scrabble.c": "A", "b_102_9002_scrabble.c": "B", "c_103_9100_102_9002_scrabble.c": "C"}.folder(t)
	same(t, rows(opened(t, root, Options{})), []string{"scrabble 101: A +misnamed", "scrabble 102: B", "scrabble 103: C +misnamed"})
}

func TestFeedbackGoesBackInTheDownloadsFolders(t *testing.T) {
	flat := files{"101-5001 - Student A - Nov 14, 2007 9:41 AM - scrabble.c": "A"}
	members, _ := feedback(t, Export{Format: "brightspace-feedback", Results: marksOf(opened(t, flat.folder(t), Options{}))})
	same(t, members, files{"101-5001 - Student A - Nov 14, 2007 9 41 AM/scrabble.html": "101|Student A|87.5"})

	marks := marksOf(opened(t, repositories("pe-1-submissions").folder(t), Options{}))
	members, _ = feedback(t, Export{Format: "github-feedback", Results: marks})
	same(t, members, files{"pe-1-A-gh/scrabble.html": "A-gh||87.5", "pe-1-gh/scrabble.html": "gh||86.5"})
	for _, format := range []string{"canvas-feedback", "moodle-feedback", "brightspace-feedback"} {
		_, _, err := Export{Format: format, Results: marks}.Render()
		fails(t, err, "no marked submission came from", "--format pages")
	}
}

func TestATeamsPageIsNoMembersOwn(t *testing.T) {
	const page = "Red_7_assignsubmission_file/scrabble.html"
	marks := results("1", "2")
	for i := range marks {
		marks[i].Name, marks[i].Submission.Folder = "A member", "Red_7_assignsubmission_file"
		marks[i].Decisions = []result.Decision{{Reason: "for all"}}
	}
	marks[0].Score, marks[0].Decisions = new(result.Points(9000)), append(marks[0].Decisions, result.Decision{Reason: "was ill"})
	for _, student := range []string{"", "1"} {
		members, _ := feedback(t, Export{Format: "moodle-feedback", Results: marks, Student: student})
		same(t, members, files{page: "Red||87.5|for all"})
	}
	marks[1].Comments = []result.Comment{{Text: "You wrote none of this."}}
	members, warnings := feedback(t, Export{Format: "moodle-feedback", Results: marks})
	same(t, members, files{})
	says(t, warnings, "--format pages (1): Red")
}

func TestPagesHaveAFolderEach(t *testing.T) {
	marks := results("0429", "0429", "../x", "aB", "Ab", "..", "a\x1b[2Jb", "gone")
	marks[1].Exam, marks[7].Score, marks[7].Status = "checkers", nil, result.Absent
	members, _ := feedback(t, Export{Format: "pages", Results: marks})
	owners := map[string]string{}
	for name, page := range members {
		folder, file, _ := strings.Cut(strings.ToLower(name), "/")
		student, _, _ := strings.Cut(page, "|")
		if other, taken := owners[folder]; taken && other != student || strings.Trim(folder, ".") == "" || strings.ContainsAny(folder+file, "/\x1b") {
			t.Errorf("%q is not a safe place for %q", name, student)
		}
		owners[folder] = student
	}
	same(t, len(members), 7)
	same(t, members["0429/checkers.html"], "0429||87.5")
}
