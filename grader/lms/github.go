package lms

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"grader/grader/lms/tree"
	"grader/internal/roster"
	"grader/internal/stamp"
)

// GitHub Classroom clones into <assignment>-submissions/<assignment>-<user or team>.

// repositoryOwner returns the user or team, or "" if the names are not Classroom's.
func repositoryOwner(folder, repository string) string {
	assignment, cloned := strings.CutSuffix(folder, "-submissions")
	if owner, named := strings.CutPrefix(repository, assignment+"-"); cloned && named {
		return owner
	}
	return ""
}

func (in *intake) readRepositories(folder string, repositories []*tree.Node) {
	in.saw(layoutGitHub, "GitHub Classroom's repositories")
	for _, n := range repositories {
		s := in.student(repositoryOwner(folder, n.Stem()))
		s.folder = n.Stem()
		s.alias(s.folder)
		in.add(s.version(stamp.Stamp{}, false), file{Node: n})
	}
}

// findGitHubUsers links repositories that lie in a folder of another name to the
// users on a list. A user's name may itself have dashes, so the assignment is the
// beginning that leaves the most of them.
func (in *intake) findGitHubUsers(l *roster.List) {
	if in.Layout != layoutFolders {
		return
	}
	users := map[string]bool{}
	for _, user := range l.GitHubUsers() {
		users[strings.ToLower(user)] = true
	}
	votes := map[string]int{"": 0}
	for _, s := range in.students {
		for i := range len(s.id) {
			if (i == 0 || s.id[i-1] == '-') && users[strings.ToLower(s.id[i:])] {
				votes[s.id[:i]]++
			}
		}
	}
	assignment := slices.MaxFunc(slices.Sorted(maps.Keys(votes)), func(a, b string) int { return cmp.Compare(votes[a], votes[b]) })
	for _, s := range in.students {
		if user, named := strings.CutPrefix(s.id, assignment); named && assignment != "" {
			s.folder = s.id
			s.alias(user)
		}
	}
}
