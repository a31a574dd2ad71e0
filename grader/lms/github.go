package lms

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"grader/grader/lms/tree"
	"grader/internal/lms/roster"
	"grader/internal/lms/stamp"
	"grader/internal/words"
)

// GitHub Classroom clones into <assignment>-submissions/<assignment>-<user or team>, and
// Classroom 50 into <assignment>_submissions_<stamp>/<assignment>-<user>.
var classroom50Folder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(.+)_submissions_\d`) })

// assignmentIn returns the assignment that a folder of clones is named for, and the system that names it so.
func assignmentIn(folder string) (assignment, system string) {
	m := classroom50Folder().FindStringSubmatch(folder)
	if m != nil {
		return m[1], "Classroom 50"
	}
	assignment, cloned := strings.CutSuffix(folder, "-submissions")
	if !cloned {
		return "", ""
	}
	return assignment, "GitHub Classroom"
}

// repositoryOwner returns the user or team, or "" if the names are not a classroom's.
func repositoryOwner(folder, repository string) string {
	assignment, _ := assignmentIn(folder)
	owner, named := strings.CutPrefix(repository, assignment+"-")
	if assignment == "" || !named {
		return ""
	}
	return owner
}

// holdsRepositories does not go by names alone, since an examiner might give the
// same ones to a folder for each group, or to a download.
func (in *intake) holdsRepositories(folder string, nodes []*tree.Node) bool {
	repositories := 0
	for _, n := range nodes {
		if !n.Holds() || repositoryOwner(folder, n.Stem()) == "" {
			continue
		}
		children, _ := n.Children()
		if slices.ContainsFunc(children, func(child *tree.Node) bool { return child.Name == ".git" }) {
			repositories++
		} else if l := in.level(n); in.recognise(n) == nil && !in.isFlat(l) && len(in.named(l.filled)) < 2 {
			repositories++
		}
	}
	return repositories > 0 && 2*repositories >= countWork(nodes)
}

func (in *intake) readRepositories(folder string, nodes []*tree.Node) {
	_, system := assignmentIn(folder)
	in.saw(layoutGitHub, system+"'s repositories")
	var others []*tree.Node
	for _, n := range nodes {
		switch owner := repositoryOwner(folder, n.Stem()); {
		case !n.Holds():
			others = append(others, n)
		case owner == "":
			in.addFolder(n)
		default:
			s := in.student(owner)
			s.folder = n.Stem()
			s.alias(s.folder)
			in.add(s.version(stamp.Stamp{}, false), file{Node: n})
		}
	}
	in.leaveOut(others)
}

// gitHubUsers are those on a list, by their names in lower case.
type gitHubUsers map[string]string

// owning returns the user whom the end of a repository's name stands for, or "". Classroom
// adds -1 to a name that is taken, unless that is a user's own.
func (users gitHubUsers) owning(ending string) string {
	ending = strings.ToLower(ending)
	stem, number := words.CutNumber(ending)
	const longestCount = 2 // more digits are a year or a student number
	if users[ending] == "" && number != "" && len(number) <= longestCount && strings.HasSuffix(stem, "-") {
		return users[strings.TrimSuffix(stem, "-")]
	}
	return users[ending]
}

// findGitHubUsers links repositories to the users on a list, where their names alone do not.
func (in *intake) findGitHubUsers(l *roster.List) {
	users := gitHubUsers{}
	for _, user := range l.GitHubUsers() {
		users[strings.ToLower(user)] = user
	}
	switch in.Layout {
	case layoutFolders:
		in.linkFolders(users)
	case layoutGitHub:
		in.joinNumberedRepositories(users, l.Repositories())
	}
}

// linkFolders is for repositories that lie in a folder of another name. A user's name may
// itself have dashes, so the assignment is the beginning that leaves the most of them.
func (in *intake) linkFolders(users gitHubUsers) {
	votes := map[string]int{"": 0}
	for _, s := range in.students {
		for i := range len(s.id) {
			if (i == 0 || s.id[i-1] == '-') && users.owning(s.id[i:]) != "" {
				votes[s.id[:i]]++
			}
		}
	}
	assignment := slices.MaxFunc(slices.Sorted(maps.Keys(votes)), func(a, b string) int { return cmp.Compare(votes[a], votes[b]) })
	for _, s := range in.students {
		ending, named := strings.CutPrefix(s.id, assignment)
		if named && assignment != "" {
			s.folder = s.id
			s.alias(cmp.Or(users.owning(ending), ending))
		}
	}
}

// joinNumberedRepositories gives USER the repository USER-1. If they have two, the
// files of both are one version, so that the choice between them goes to review.
func (in *intake) joinNumberedRepositories(users gitHubUsers, teams roster.Repositories) {
	for _, numbered := range slices.Clone(in.students) {
		user := users.owning(numbered.id)
		if user == "" || strings.EqualFold(user, numbered.id) || teams.Members(numbered.ids()...) != nil {
			continue
		}
		delete(in.byID, numbered.id)
		in.students = slices.DeleteFunc(in.students, func(s *student) bool { return s == numbered })
		own := slices.IndexFunc(in.students, func(s *student) bool { return strings.EqualFold(s.id, user) })
		if own >= 0 {
			user = in.students[own].id
		}
		s := in.student(user)
		s.folder = cmp.Or(s.folder, numbered.folder)
		s.alias(numbered.ids()...)
		joint := s.version(stamp.Stamp{}, false)
		for _, v := range numbered.versions {
			joint.files, joint.cutShort = append(joint.files, v.files...), joint.cutShort || v.cutShort
		}
	}
}
