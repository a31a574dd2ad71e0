package gradebook

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"grader/grader/result"
)

// A member is one file of a zip.
type member struct {
	path    string
	content []byte
}

func pack(members []member) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	epoch := time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC) // the same marks give the same zip
	for _, m := range members {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: m.path, Method: zip.Deflate, Modified: epoch})
		if err != nil {
			return nil, err
		}
		if _, err := file.Write(m.content); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}

// safeName is name as one part of a path on any disk.
func safeName(name string) string {
	const longest = 200
	name = strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) || strings.ContainsRune(`/\:*?"<>|`, r) {
			return ' '
		}
		return r
	}, name)
	return strings.Trim(strings.ToValidUTF8(name[:min(len(name), longest)], ""), ". ")
}

// withMarks leaves out absentees and the grader's errors, of which there are warnings.
func withMarks(results []result.Result) []result.Result {
	return slices.DeleteFunc(slices.Clone(results), func(r result.Result) bool { return r.Score == nil })
}

func (x *exporter) pageIn(folder string, r result.Result) (member, error) {
	page, err := x.Page(r)
	return member{folder + r.Exam + ".html", page}, err
}

// pages gives each student a folder. Where two ids would be one folder on some
// disk, one student would get the other's page, so both get a suffix.
func (x *exporter) pages() ([]byte, error) {
	onDisk := func(id string) string { return strings.ToLower(norm.NFC.String(safeName(id))) }
	claims := map[string]int{}
	for _, ids := range peopleIn(x.all) {
		claims[onDisk(ids[0])]++
	}
	var members []member
	for _, r := range withMarks(x.Results) {
		id := string(r.Student)
		folder := safeName(id)
		if folder == "" || claims[onDisk(id)] > 1 {
			folder += fmt.Sprintf("~%.6x", sha256.Sum256([]byte(id)))
		}
		page, err := x.pageIn(folder+"/", r)
		if err != nil {
			return nil, err
		}
		members = append(members, page)
	}
	if len(members) == 0 {
		return nil, fmt.Errorf("there is no page to hand out, since %s has no mark", x.label(x.Results[0]))
	}
	return pack(members)
}

// An addresser turns a result's Submission.Folder into the one under which an LMS
// takes feedback, and names whose that is. The path is empty for another LMS's.
type addresser func(folder string) (path, owner string)

func (x *exporter) pagesInFolders(lms string, address addresser) ([]byte, error) {
	type place struct{ exam, folder string }
	placeOf := func(r result.Result) place { return place{r.Exam, string(r.Submission.Folder)} }
	teams := map[place][]result.Result{}
	for _, r := range withMarks(x.all) {
		teams[placeOf(r)] = append(teams[placeOf(r)], r)
	}
	var members []member
	var homeless, divided []string
	for _, r := range withMarks(x.Results) {
		path, owner := address(string(r.Submission.Folder))
		team := teams[placeOf(r)]
		if path == "" {
			homeless = append(homeless, x.label(r))
			continue
		}
		delete(teams, placeOf(r))
		if len(team) == 0 {
			continue
		}
		joint, ok := jointResult(team, owner)
		if !ok {
			divided = append(divided, owner)
			continue
		}
		page, err := x.pageIn(safeName(path)+"/", joint)
		if err != nil {
			return nil, err
		}
		members = append(members, page)
	}
	x.warnOf("teams whose members each have a decision or comment of their own get no page; hand theirs out with --format pages", divided)
	return x.packFor(lms, members, homeless)
}

// jointResult returns what all of a team may read: a result under the team's name,
// with no decision or comment that is one member's alone.
func jointResult(team []result.Result, name string) (result.Result, bool) {
	if len(team) == 1 {
		return team[0], true
	}
	for _, r := range team {
		if !slices.ContainsFunc(team, func(other result.Result) bool {
			return slices.ContainsFunc(decisionsOn(r), func(d string) bool { return !slices.Contains(decisionsOn(other), d) })
		}) {
			return renamed(r, name), true
		}
	}
	return result.Result{}, false
}

// decisionsOn lists all that the examiner has put on a result, comments and rubric included.
func decisionsOn(r result.Result) (decisions []string) {
	for _, d := range r.Decisions {
		decisions = append(decisions, fmt.Sprintf("%q %q %q", r.Exam, d.Action, d.Reason))
	}
	for _, c := range r.Comments {
		decisions = append(decisions, fmt.Sprintf("%q %q", r.Exam, c.Text))
	}
	if r.Rubric != nil && r.Rubric.Filled {
		decisions = append(decisions, fmt.Sprintf("%q %v", r.Exam, r.Rubric.Items))
	}
	for _, q := range r.Questions {
		decisions = append(decisions, decisionsOn(q)...)
	}
	return decisions
}

func renamed(r result.Result, name string) result.Result {
	r.Student, r.Name, r.Submission.Aliases, r.Questions = result.Quoted(name), "", nil, slices.Clone(r.Questions)
	for i := range r.Questions {
		r.Questions[i].Student = r.Student
	}
	return r
}

// packFor accounts for those whose feedback has no address in an LMS.
func (x *exporter) packFor(lms string, members []member, homeless []string) ([]byte, error) {
	if len(homeless) == len(withMarks(x.Results)) {
		return nil, fmt.Errorf("no marked submission came from %s, so no feedback can be addressed; give grader run its download, or use --format pages", lms)
	}
	x.warnOf("not from a "+lms+" download, so no feedback is returned", homeless)
	return pack(members)
}
