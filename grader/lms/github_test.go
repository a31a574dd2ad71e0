package lms

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"grader/grader/result"
)

const (
	githubRoster = "\"identifier\",\"github_username\",\"github_id\",\"name\"\n0429,A-gh,11,Student A\n0430,gh,12,\n0431,,,\n"
	githubGrades = "assignment_name,assignment_url,starter_code_url,github_username,roster_identifier,student_repository_name," +
		"student_repository_url,submission_timestamp,points_awarded,points_available\n" +
		"PE 1,,,A-gh,0429,pe-1-A-gh,,2007-11-14 01:41:00 UTC,0,0\nPE 1,,,gh,0430,pe-1-gh,,2007-11-14 01:46:00 UTC,3,10\n"
	githubTeamGrades = "github_username,roster_identifier,student_repository_name,submission_timestamp,points_awarded,points_available,group_name\n" +
		"a,1,pe-red-team,2007-11-14 01:41:00 UTC,0,0,Red Team\nb,2,pe-red-team,2007-11-14 01:41:00 UTC,0,0,Red Team\nc,3,pe-blue,2007-11-14 01:46:00 UTC,0,0,Blue\n"
)

func repositories(folder string) files {
	return files{folder + "/pe-1-A-gh/scrabble.c": "A", folder + "/pe-1-A-gh/.git/HEAD": "", folder + "/pe-1-gh/src/scrabble.c": "B"}
}

func TestGitHubClones(t *testing.T) {
	repositories("pe-1-submissions").inEveryForm(t, func(t *testing.T, path string) {
		class := opened(t, path, Options{Roster: saved(t, "roster.csv", githubRoster)})
		same(t, class.Layout, "github")
		same(t, named(class), []string{"0431|", "A-gh|Student A|pe-1-A-gh|0429", "gh||pe-1-gh|0430"})
		same(t, class.Warnings, nil)
	})
}

func TestOneFolderOfADownloadKeepsItsID(t *testing.T) {
	for folder, want := range map[string]string{
		"pe-submissions/pe-gh": "gh", "101-5001 - Student A - Nov 14, 2007 941 AM": "101", "Student A_70412_assignsubmission_file": "70412",
	} {
		class := opened(t, filepath.Join(files{folder + "/scrabble.c": "A"}.folder(t), folder), Options{})
		same(t, rows(class), []string{"scrabble " + want + ": A"})
		same(t, class.OneStudent, true)
	}
}

func TestFoldersThatAreOnlyNamedLikeRepositories(t *testing.T) {
	for _, class := range []files{
		{"pe-submissions/pe-monday/a/scrabble.c": "A", "pe-submissions/pe-monday/b/scrabble.c": "B"},
		{"pe-submissions/pe-2007.zip": files{"a/scrabble.c": "A", "b/scrabble.c": "B"}.zip(t)},
		{"pe-submissions/pe-a/scrabble.c": "A", "pe-submissions/b/scrabble.c": "B"},
	} {
		same(t, rows(opened(t, class.folder(t), Options{})), []string{"scrabble a: A", "scrabble b: B"})
	}
}

func TestGitHubListsInAnyFolder(t *testing.T) {
	grades := saved(t, "grades.csv", githubGrades)
	for folder, prefix := range map[string]string{"pe-1-submissions": "", "repos": "pe-1-"} {
		root := repositories(folder).folder(t)
		for _, roster := range []string{"", grades, saved(t, "roster.csv", strings.TrimSuffix(githubRoster, "0431,,,\n"))} {
			class := opened(t, root, Options{Exams: timed(nil), Roster: roster, Times: grades})
			same(t, rows(class), []string{"scrabble " + prefix + "A-gh: A", "scrabble " + prefix + "gh: B +late"})
			same(t, class.Warnings, nil)
		}
		got, warnings := rendered(t, Export{Format: "github", Sheet: grades, Results: marksOf(opened(t, root, Options{}))})
		same(t, got, strings.NewReplacer(",0,0", ",87.5,100", ",3,10", ",86.5,100").Replace(githubGrades))
		same(t, warnings, "a different mark in the sheet is replaced (1): "+prefix+"gh")
	}
}

func TestAStrangerIsNotTheUserThatEndsTheirName(t *testing.T) {
	root := files{"pe-a/scrabble.c": "A", "pe-b/scrabble.c": "B", "pe-x-c/scrabble.c": "X"}.folder(t)
	class := opened(t, root, Options{Roster: saved(t, "roster.csv", "github_username\na\nb\nc\n")})
	same(t, rows(class), []string{"scrabble c: +absent", "scrabble pe-a: A", "scrabble pe-b: B", "scrabble pe-x-c: X +doubt"})
}

func TestGitHubTeams(t *testing.T) {
	root := files{"pe-submissions/pe-red-team/scrabble.c": "R", "pe-submissions/pe-blue/scrabble.c": "B"}.folder(t)
	grades := saved(t, "grades.csv", githubTeamGrades)
	for _, roster := range []string{grades, saved(t, "roster.csv", "github_username,group_name\na,Red Team\nb,Red Team\nc,Blue\n")} {
		class := opened(t, root, Options{Exams: timed(nil), Roster: roster, Times: grades})
		same(t, rows(class), []string{"scrabble a: R", "scrabble b: R", "scrabble c: B +late"})
		got, _ := rendered(t, Export{Format: "github", Sheet: grades, Results: marksOf(class)})
		says(t, got, "87.5,100,Red Team\nb", "86.5,100,Red Team\nc", "85.5,100,Blue")
	}
	class := opened(t, root, Options{Exams: timed(nil), Times: grades})
	same(t, rows(class), []string{"scrabble blue: B +late", "scrabble red-team: R"})
	got, warnings := rendered(t, Export{Format: "github", Sheet: grades, Results: marksOf(class)})
	says(t, got, "86.5,100,Red Team\nb", "86.5,100,Red Team\nc", "87.5,100,Blue")
	says(t, warnings, "red-team with 2")
}

func TestARepositoryWithANumberIsItsUsers(t *testing.T) {
	roster := saved(t, "roster.csv", "identifier,github_username\n1,Ann\n2,b\n3,b-1\n4,c\n")
	clones := func(folder string) string {
		return files{
			folder + "/pe-Ann-1/scrabble.c": "A", folder + "/pe-b/scrabble.c": "B", folder + "/pe-b-1/scrabble.c": "B1",
			folder + "/pe-c/scrabble.c": "C", folder + "/pe-c-1/scrabble.c": "C1",
		}.folder(t)
	}
	class := opened(t, clones("pe-submissions"), Options{Roster: roster})
	same(t, rows(class), []string{"scrabble Ann: A", "scrabble b: B", "scrabble b-1: B1", "scrabble c: C1 +doubt"})
	same(t, class.Entries[0].Folder, "pe-Ann-1")
	same(t, named(opened(t, clones("repos"), Options{Roster: roster}))[1], "pe-Ann-1||Ann|1")
}

const classroom50Scores = "username,first_name,last_name,email,section,score,max_score,datetime,submission_tag,submitted_by,review_url,late,override\n" +
	"A-gh,Student,A,a@example.edu,T1,0,0,2007-11-14T01:41:00Z,submit/2,A-gh,,false,\n" +
	"A-gh,Student,A,a@example.edu,T1,0,0,2007-11-14T01:30:00Z,submit/1,A-gh,,false,\n" +
	"gh,Student,B,,T2,0,0,2007-11-14T01:46:00Z,submit/1,gh,,true,\n" +
	"c,Student,C,,T2,,,,,,,,\n"

func TestClassroom50(t *testing.T) {
	scores := saved(t, "scores.csv", classroom50Scores)
	roster := saved(t, "roster.csv", "username,first_name,last_name,email,section,github_id,role\n"+
		"A-gh,Student,A,a@example.edu,T1,11,student\ngh,Student,B,,T2,12,student\nc,Student,C,,T2,13,student\nt,Teacher,T,,,14,teacher\n")
	for folder, prefix := range map[string]string{"cs-1-pe_submissions_2007_11_14_T_10_00_00": "", "repos": "cs-1-pe-"} {
		root := files{folder + "/cs-1-pe-a-gh/scrabble.c": "A", folder + "/cs-1-pe-gh/scrabble.c": "B", folder + "/scores.csv": classroom50Scores}.folder(t)
		for _, list := range []string{roster, scores} {
			class := opened(t, filepath.Join(root, folder), Options{Exams: timed(nil), Roster: list, Times: scores})
			same(t, slices.Sorted(slices.Values(rows(class))), slices.Sorted(slices.Values([]string{
				"scrabble " + prefix + "a-gh: A", "scrabble " + prefix + "gh: B +late", "scrabble c: +absent",
			})))
			same(t, class.Warnings, nil)
			marks := marksOf(class)
			for _, r := range marks {
				if r.Score != nil {
					*r.Score = 8750
				}
			}
			got, warnings := rendered(t, Export{Format: "github", Sheet: scores, Results: marks})
			same(t, got, strings.ReplaceAll(classroom50Scores, ",0,0,", ",87.5,100,"))
			same(t, warnings, "absent, so no mark is exported (1): c")
			got, _ = rendered(t, Export{Format: "github-feedback", Results: marks, Page: func(result.Result) ([]byte, error) { return nil, nil }})
			says(t, got, "cs-1-pe-a-gh/scrabble.html", "cs-1-pe-gh/scrabble.html")
		}
	}
}
