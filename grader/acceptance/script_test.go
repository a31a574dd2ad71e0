//go:build linux

package acceptance_test

import (
	. "grader/internal/rig"

	"archive/zip"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestScripts plays the user stories in testdata/script.
func TestScripts(t *testing.T) {
	root := NewFolder(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script", WorkdirRoot: root.Dir, RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("GRADER_CACHE", os.Getenv("GRADER_CACHE"))
			env.Setenv("GRADER", root.Command().Path)
			env.Setenv("CLASS", Practice("submissions"))
			env.Setenv("REPOSITORY", Repository())
			return nil
		},
		Condition: func(condition string) (bool, error) {
			switch condition {
			case "root":
				return os.Geteuid() == 0, nil
			case "landlock":
				report, _ := root.Try("doctor")
				return strings.Contains(report, "ok    landlock"), nil
			}
			return false, fmt.Errorf("unknown condition %q", condition)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "as": as, "zip": zipFolder, "unzip": unzip, "await": await, "follow": follow,
			"recipes": recipes,
		},
	})
}

// exits STATUS COMMAND... is exec for a command that must fail in one way.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	exit, ok := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...))
	if !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("the exit status is not %s: %v", args[0], exit)
	}
}

// as UID COMMAND... runs a shell command as another user, in home/UID.
func as(ts *testscript.TestScript, mustFail bool, args []string) {
	uid, err := strconv.Atoi(args[0])
	ts.Check(err)
	cmd := exec.Command("sh", "-c", strings.Join(args[1:], " "))
	cmd.Dir, cmd.Stdout, cmd.Stderr = ts.MkAbs("home/"+args[0]), ts.Stdout(), ts.Stderr()
	cmd.Env = []string{"PATH=" + ts.MkAbs("bin") + ":/usr/bin:/bin", "GRADER_DESK=" + ts.Getenv("GRADER_DESK")}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uint32(uid), Gid: uint32(uid)}}
	ts.Check(errors.Join(os.MkdirAll(cmd.Dir, 0o755), os.Chown(cmd.Dir, uid, uid)))
	if err := cmd.Run(); (err != nil) != mustFail {
		ts.Fatalf("unexpected outcome: %v", err)
	}
}

// zip ARCHIVE DIR packs what a folder holds.
func zipFolder(ts *testscript.TestScript, _ bool, args []string) {
	file, err := os.Create(ts.MkAbs(args[0]))
	ts.Check(err)
	archive := zip.NewWriter(file)
	ts.Check(errors.Join(archive.AddFS(os.DirFS(ts.MkAbs(args[1]))), archive.Close(), file.Close()))
}

// unzip ARCHIVE DIR undoes zip.
func unzip(ts *testscript.TestScript, _ bool, args []string) {
	archive, err := zip.OpenReader(ts.MkAbs(args[0]))
	ts.Check(err)
	defer archive.Close()
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), archive))
}

// await FILE waits for a background command to make it.
func await(ts *testscript.TestScript, _ bool, args []string) {
	for range 3000 {
		if _, err := os.Stat(ts.MkAbs(args[0])); err == nil {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	ts.Fatalf("%s never came", args[0])
}

var shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")

// follow PAGE types every sh block of a page of the manual into a shell.
func follow(ts *testscript.TestScript, _ bool, args []string) {
	var script strings.Builder
	for _, block := range shellBlock.FindAllStringSubmatch(ts.ReadFile(args[0]), -1) {
		script.WriteString(block[1])
	}
	ts.Check(ts.Exec("sh", "-e", "-c", script.String()))
}

// recipeFile matches a whole grader.yaml with its exam's name, or a C file with the path in its first line.
var recipeFile = regexp.MustCompile("(?s)```(yaml|c)\n((?:exams:\n  (\\w+):|// (\\S+))?.*?)```")

// recipes PAGE writes each recipe's files into a folder that is named after its exam.
func recipes(ts *testscript.TestScript, _ bool, args []string) {
	var folder string
	for _, block := range recipeFile.FindAllStringSubmatch(ts.ReadFile(args[0]), -1) {
		language, text, exam, name := block[1], block[2], block[3], block[4]
		if language == "yaml" {
			folder, name = exam, "grader.yaml"
		}
		if folder == "" || name == "" {
			ts.Fatalf("this block names neither an exam nor a file:\n%s", text)
		}
		ts.Check(os.WriteFile(ts.MkAbs(filepath.Join(folder, name)), []byte(text), 0o644))
	}
}
