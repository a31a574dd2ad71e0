package lms

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"grader/grader/lms/tree"
	"grader/internal/lms/roster"
	"grader/internal/lms/stamp"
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
	in.saw(layoutGitHub, "GitHub Classroom's repositories")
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
