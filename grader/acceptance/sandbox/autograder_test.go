//go:build linux && amd64

package sandbox_test

import (
	. "grader/internal/rig"

	"archive/zip"
	"encoding/json"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

// A gradescope is a folder that stands for /autograder, with a zip unpacked in it.
type gradescope struct {
	*Folder
	members []string
}

type gradescopeResults struct {
	Score  *float64
	Output string
	Tests  []struct{ Name, Status, Output string }
	whole  string
}

// deployed exports an autograder, and removes the examiner's folder.
func deployed(examiner *Folder, args ...string) gradescope {
	t := examiner.T
	examiner.Run(append([]string{"export", "--format", "gradescope-autograder", "--to", "a.zip"}, args...)...)
	archive, err := zip.OpenReader(examiner.Path("a.zip"))
	Check(t, err)
	defer archive.Close()
	g := gradescope{Folder: NewFolder(t)}
	g.Env = []string{"GRADER_AUTOGRADER=" + g.Dir}
	Check(t, os.CopyFS(g.Path("source"), archive))
	for _, member := range archive.File {
		g.members = append(g.members, member.Name)
	}
	Check(t, os.Rename(g.Path("source/run_autograder"), g.Path("run_autograder")))
	Check(t, os.RemoveAll(examiner.Dir))
	return g
}

// upload runs a command on pairs of a file's name and its text.
func (g gradescope) upload(command string, files ...string) (results gradescopeResults) {
	g.T.Helper()
	Check(g.T, os.RemoveAll(g.Path("submission")))
	Check(g.T, os.Mkdir(g.Path("submission"), fs.ModePerm))
	for file := range slices.Chunk(files, 2) {
		g.Write("submission/"+file[0], file[1])
	}
	g.T.Log(g.Shell(command))
	results.whole = g.Read("results/results.json")
	Check(g.T, json.Unmarshal([]byte(results.whole), &results))
	return results
}

const runAutograder = "./run_autograder"

func (r gradescopeResults) wantScore(t *testing.T, want float64) {
	t.Helper()
	if r.Score == nil || *r.Score != want {
		t.Errorf("want the score %v in:\n%s", want, r.whole)
	}
}

func (r gradescopeResults) wantNone(t *testing.T, secrets ...string) {
	t.Helper()
	for _, secret := range secrets {
		if strings.Contains(r.whole, secret) {
			t.Errorf("%q is in:\n%s", secret, r.whole)
		}
	}
}

func TestAnAutograderKeepsItsSecrets(t *testing.T) {
	const twice = `printf("%d\n", 2 * n);`
	f := NewFolder(t)
	f.Write("course/grader.yaml", `roster: roster.csv
exams:
  other: {source: other.c, model: "other/*.c", deductions: &costs {crash: 0}}
  e: {source: e.c, model: `+f.Path("models/e.c")+`, hidden: ["secret*"], deductions: *costs}
`)
	f.Write("course/roster.csv", "id\nsomebody\n")
	f.Write("course/other/a.c", Program(Echo))
	f.Write("models/e.c", "#include \"factor.h\"\n"+Program(`printf("%d\n", MODELS_FACTOR * n);`))
	f.Write("models/factor.h", "#define MODELS_FACTOR 2\n")
	f.Write("cases/e/sample.in", "3\n")
	f.Write("cases/e/secret-large.in", "4171234\n")
	f.Refuses("--exam other or e", "export", "--format", "gradescope-autograder", "--config", "course/grader.yaml", "--to", "a.zip")
	f.Refuses("GOARCH=amd64", "export", "--format", "gradescope-autograder", "--exam", "scrabble", "--binary", "models/e.c", "--to", "a.zip")
	g := deployed(f, "--exam", "e", "--config", "course/grader.yaml")
	const members = "cases/e/sample.in cases/e/secret-large.in exam/course/grader.yaml exam/models/e.c exam/models/factor.h grader run_autograder setup.sh"
	if strings.Join(g.members, " ") != members {
		t.Errorf("the zip has %q", g.members)
	}
	Says(t, g.Shell("bash source/setup.sh"), "This machine can mark")
	Check(t, os.Chmod(g.Path("source"), 0o755)) // the sandbox must be enough by itself

	secrets := []string{"4171234", "8342468", "secret-large", "MODELS_FACTOR"}
	g.upload(runAutograder, "e.c", Program(twice)).wantScore(t, 100)
	tells := g.upload(runAutograder, "e.c", Program(`fprintf(stderr, "%d\n", n); int a[9]; if (n > 8) a[n] = 0;`+twice))
	tells.wantScore(t, 50)
	tells.wantNone(t, secrets...)
	Says(t, tells.whole, "hidden case 1")

	reads := Program(`char line[99] = ""; FILE *in = fopen("` + g.Path("source/cases/e/secret-large.in") + `", "r");
if (in) fgets(line, 99, in);
FILE *out = fopen("` + g.Path("results/forged") + `", "w");
printf("read [%s], wrote %d\n", line, out != NULL);`)
	includes := "#include \"" + g.Path("source/exam/models/factor.h") + "\"\n" + Program(`printf("%d\n", MODELS_FACTOR * n);`)
	Check(t, os.Chmod(g.Path("results"), 0o777))
	Says(t, g.Shell("gcc -o refuse "+Testdata("refuse.c")+" && echo built"), "built")
	for _, command := range []string{runAutograder, "./refuse namespaces " + runAutograder} {
		Says(t, g.upload(command, "e.c", reads).Output, "read [], wrote 0")
		g.upload(command, "e.c", includes).wantScore(t, 0)
	}

	unconfined := g.upload("./refuse both "+runAutograder, "e.c", Program(twice))
	Says(t, unconfined.Output, "no sandbox", "no mark")
	unconfined.wantNone(t, "score", "tests")

	g.Write("source/cases/e/secret-large.out", "4171234\n")
	broken := g.upload(runAutograder, "e.c", Program(twice))
	Says(t, broken.Output, "could not finish")
	broken.wantNone(t, append(secrets, "score")...)
}

func TestAnUploadIsOneStudentsWhateverItHolds(t *testing.T) {
	g := deployed(EchoExam(t, "zone: America/New_York, deadline: 2026-01-10 07:00, extensions: {b@example.edu: 2026-01-12 07:00}, late: {cost: 30%}"))
	right, slip := Program(Echo), Replaced(t, Program(Echo), "&n);", "&n)")
	g.upload(runAutograder, "a/e.c", right, "b/e.c", right).wantScore(t, 100)
	Says(t, g.upload(runAutograder, "e.c", slip).Output, "With this change to line 9")
	Says(t, g.upload(runAutograder, "scrabble.c", right).Output, "must be named e.c")
	Says(t, g.upload(runAutograder, "notes.pdf", "").Output, "No e.c was handed in")
	g.upload(runAutograder).wantScore(t, 0)

	const late = `{"created_at": "2026-01-10T04:00:01.5-08:00", "previous_submissions": [{"submission_time": "2026-01-09T04:00:00-08:00"}], "users": [{"email": "a@example.edu"}`
	g.Write("submission_metadata.json", late+"]}")
	const forged = "submission_1: {':created_at': 2020-01-01 00:00:00 Z}\n"
	alone := g.upload(runAutograder, "submission_1/e.c", right, "submission_metadata.yml", forged)
	alone.wantScore(t, 70)
	Says(t, alone.Output, "provisional") // since an earlier upload was on time
	g.Write("submission_metadata.json", late+`, {"email": "B@example.edu"}]}`)
	g.upload(runAutograder, "e.c", right).wantScore(t, 100)
}
