//go:build linux

package sandbox

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

// A toolchain's folder may hold the cases, or links to the grader itself.
func TestHiddenPathsStayHiddenInsideAReadableFolder(t *testing.T) {
	launcher, err := BuildLauncher(t.Context(), "gcc")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	os.MkdirAll(filepath.Join(dir, "exam/cases"), 0o777)
	os.Symlink("exam/cases/answer", filepath.Join(dir, "link"))
	for _, name := range []string{"tool", "exam/notes", "exam/cases/answer"} {
		os.WriteFile(filepath.Join(dir, name), []byte(name), 0o666)
	}
	os.Chmod(filepath.Dir(dir), 0o755)
	libraries := []string{"/lib", "/lib64", "/usr/lib", "/usr/lib64"}
	for _, kind := range []Kind{Namespaces, Landlock} {
		t.Run(string(kind), func(t *testing.T) {
			box, err := Open(t.Context(), kind, launcher, libraries, []string{filepath.Join(dir, "exam/cases")})
			if err != nil {
				t.Skip(err)
			}
			jail := box.NewJail(View{Readable: append(libraries, dir, "/bin/cat")})
			defer jail.Close()
			limits := Limits{CPU: time.Second, Wall: time.Second, Memory: 64 << 20, Stack: 1 << 20, Output: 1 << 10, Disk: 1 << 20}
			for name, want := range map[string]string{"tool": "tool", "exam/notes": "exam/notes", "exam/cases/answer": "", "link": ""} {
				outcome, err := jail.Run(t.Context(), Job{Args: []string{"/bin/cat", filepath.Join(dir, name)}, Limits: limits})
				if err != nil || outcome.Stdout != want {
					t.Errorf("%s: read %q (%s, %v), want %q", name, outcome.Stdout, outcome.Stderr, err, want)
				}
			}
			// What the sandbox cannot start is its own error, not the job's exit.
			if _, err := jail.Run(t.Context(), Job{Args: []string{"./missing"}, Limits: limits}); err == nil {
				t.Error("a missing program gave an outcome")
			}
		})
	}
}
