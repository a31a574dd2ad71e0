package lms

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"grader/grader/lms/tree"
	"grader/grader/text"
	"grader/internal/lms/stamp"
)

const (
	gradescopeMetadata = "submission_metadata.yml"
	maxMetadataBytes   = 64 << 20
)

// Fields are strings so that an id keeps its zeros and a stamp its zone.
type gradescopeSubmission struct {
	Submitters []struct {
		Name  string `yaml:":name"`
		SID   string `yaml:":sid"`
		Email string `yaml:":email"`
	} `yaml:":submitters"`
	Created string `yaml:":created_at"`
	History []struct {
		Created string `yaml:":created_at"`
	} `yaml:":history"`
}

func parseGradescope(data []byte) (map[string]gradescopeSubmission, error) {
	all := map[string]gradescopeSubmission{}
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document map[string]gradescopeSubmission
		if err := decoder.Decode(&document); err == io.EOF {
			return all, nil
		} else if err != nil {
			return nil, err
		}
		maps.Copy(all, document)
	}
}

func (in *intake) readGradescope(metadata *tree.Node, nodes []*tree.Node) error {
	in.saw(layoutGradescope, "a Gradescope export")
	broken := func(problem string) error {
		return fmt.Errorf("%s %s; export the submissions again", text.Line(metadata.Path), problem)
	}
	data, err := metadata.Read(maxMetadataBytes)
	if err != nil {
		return broken(trouble(err))
	}
	submissions, err := parseGradescope(data)
	if err != nil {
		return broken(trouble(err))
	}
	in.reasons[metadata] = "Gradescope's list of submitters"
	folders := map[string]*tree.Node{}
	var others []*tree.Node
	for _, n := range nodes {
		if _, listed := submissions[n.Stem()]; n.Holds() && (listed || strings.HasPrefix(n.Name, "submission_")) {
			folders[n.Stem()] = n
			submissions[n.Stem()] = submissions[n.Stem()]
		} else if n != metadata {
			others = append(others, n)
		}
	}
	in.leaveOut(others)
	for _, key := range slices.Sorted(maps.Keys(submissions)) {
		submission := submissions[key]
		var at stamp.Stamp
		if submission.Created != "" {
			if at, err = stamp.Parse(submission.Created); err != nil {
				return broken(fmt.Sprintf("has a bad time for %s (%s)", text.Line(key), err))
			}
		}
		for _, s := range in.submitters(key, submission) {
			for _, earlier := range submission.History {
				if at, err := stamp.Parse(earlier.Created); err == nil {
					s.records = append(s.records, record{stamp: at})
				}
			}
			if v := s.version(at, false); folders[key] != nil {
				in.add(v, file{Node: folders[key]})
			} else {
				s.doubts = append(s.doubts, "Gradescope lists a submission, but the export has no folder for it.")
			}
		}
	}
	return nil
}

func (in *intake) submitters(key string, submission gradescopeSubmission) (students []*student) {
	folder := cmp.Or(text.AsUTF8(key), "submission")
	for _, who := range submission.Submitters {
		name, sid, email := text.AsUTF8(who.Name), strings.TrimSpace(text.AsUTF8(who.SID)), text.AsUTF8(who.Email)
		// Nothing stops two accounts from giving the same number.
		if other := in.byID[sid]; other != nil && email != "" && !slices.Contains(other.aliases, email) {
			const doubt = "Two Gradescope accounts give the same student number."
			other.doubts, sid = append(other.doubts, doubt), ""
			in.student(email).doubts = []string{doubt}
		}
		s := in.student(cmp.Or(sid, email, name, folder))
		s.name = name
		s.alias(email)
		if len(submission.Submitters) > 1 {
			s.doubts = append(s.doubts, fmt.Sprintf("This was handed in by a group of %d.", len(submission.Submitters)))
		}
		students = append(students, s)
	}
	if len(students) == 0 {
		s := in.student(folder)
		s.doubts = append(s.doubts, "Gradescope's list does not say who handed this in.")
		students = append(students, s)
	}
	return students
}
