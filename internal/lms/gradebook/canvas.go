package gradebook

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"grader/grader/result"
	"grader/internal/lms/names"
	"grader/internal/words"
)

func (x *exporter) canvasGradebook() ([]byte, error) {
	l, err := x.readSheet(false)
	if err != nil {
		return nil, err
	}
	targets, err := x.assignmentTargets(l, assignmentTitle, "Practical Exam (1234)")
	if err != nil {
		return nil, err
	}
	// Points Possible is the row of nobody that has numbers in it.
	for i, t := range targets {
		for r, row := range l.Body {
			if _, ok := parseNumber(row.Cell(t.column)); ok && cmp.Or(l.IDs[r]...) == "" {
				targets[i].maximum = row.Cell(t.column)
				break
			}
		}
	}
	return x.fill(l, targets)
}

// assignmentTitle is a heading without the number that ends an assignment's.
func assignmentTitle(heading string) string {
	rest, closed := strings.CutSuffix(heading, ")")
	rest, id := words.CutNumber(rest)
	if title, opened := strings.CutSuffix(rest, "("); closed && opened && id != "" {
		return strings.TrimSpace(title)
	}
	return heading
}

// canvasFeedback is the zip for Re-Upload Submissions. Canvas attaches each file to
// a comment, but under the name of the student's own attachment, so the content
// must suit that name: text for a source, and the pages for a zip.
func (x *exporter) canvasFeedback() ([]byte, error) {
	var attachments []names.Canvas
	var homeless, misleading []string
	answers := map[names.Canvas][]result.Result{}
	for _, r := range withMarks(x.Results) {
		readings := names.CanvasReadings(string(r.Submission.Folder))
		if len(readings) == 0 || readings[0].String() != string(r.Submission.Folder) {
			homeless = append(homeless, x.label(r))
			continue
		}
		if answers[readings[0]] == nil {
			attachments = append(attachments, readings[0])
		}
		answers[readings[0]] = append(answers[readings[0]], r)
	}
	var members []member
	for _, attachment := range attachments {
		name, content := attachment, []byte(canvasNotice)
		extension := strings.ToLower(path.Ext(attachment.File))
		if extension == ".zip" {
			var err error
			if content, err = x.packPages(answers[attachment]); err != nil {
				return nil, err
			}
			name.File = "feedback.zip"
		} else {
			for _, r := range answers[attachment] {
				content = append(content, "\n"+printed(r)...)
			}
			name.File = "feedback.txt"
		}
		if !slices.Contains([]string{".zip", ".c", ".cpp", ".cc", ".txt", ""}, extension) {
			misleading = append(misleading, attachment.User)
		}
		members = append(members, member{name.String(), content})
	}
	data, err := x.packFor("Canvas", members, homeless)
	x.warnOf("Canvas will name the text after a file that is not text; tell these students to rename it to .txt", misleading)
	return data, err
}

const canvasNotice = "This is your feedback. Canvas gives it the name of a file that you handed in.\n"

func (x *exporter) packPages(results []result.Result) ([]byte, error) {
	var members []member
	for _, r := range results {
		page, err := x.pageIn("", r)
		if err != nil {
			return nil, err
		}
		members = append(members, page)
	}
	return pack(members)
}
