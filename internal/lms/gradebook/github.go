package gradebook

import (
	"fmt"
	"regexp"

	"grader/internal/lms/names"
)

var repositoryName = regexp.MustCompile(`^[\w.]+-[\w.-]+$`)

// githubGrades fills in the file that `gh classroom assignment-grades` writes, or Classroom 50's
// scores.csv. Its maximum is the autograder's, and often 0, so the exam's takes its place.
func (x *exporter) githubGrades() ([]byte, error) {
	l, err := x.readSheet(false)
	if err != nil {
		return nil, err
	}
	awarded, available := l.Called("pointsawarded", "score"), l.Called("pointsavailable", "maxscore")
	if awarded < 0 || available < 0 || x.Column != "" {
		return nil, fmt.Errorf("%s: the marks go under score and max_score, or points_awarded and points_available; "+
			"give --sheet the scores.csv from Classroom 50 or the grades from GitHub Classroom, and no --column", l.At(l.Heading))
	}
	exam, err := x.soleExam(l.Body[0].Cell(l.Called("assignmentname")))
	if err != nil {
		return nil, err
	}
	return x.fill(l, []target{{exam: exam, column: awarded, outOf: &available}})
}

// githubFeedback is unpacked over the clones, which puts a page in each.
func (x *exporter) githubFeedback() ([]byte, error) {
	return x.pagesInFolders("GitHub Classroom", func(folder string) (path, owner string) {
		if !repositoryName.MatchString(folder) || len(names.CanvasReadings(folder)) > 0 {
			return "", ""
		}
		return folder, folder
	})
}
