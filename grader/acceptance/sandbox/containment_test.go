//go:build linux

package sandbox_test

import (
	. "grader/internal/rig"

	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// ordinaryUser is a uid that no account has.
const ordinaryUser = 61001

// eachSandbox runs a test in both sandboxes, as root and as an ordinary user.
func eachSandbox(t *testing.T, test func(t *testing.T, f *Folder, kind string)) {
	for _, kind := range []string{"namespaces", "landlock"} {
		for _, root := range []bool{true, false} {
			t.Run(fmt.Sprintf("%s/root=%v", kind, root), func(t *testing.T) {
				f := NewFolder(t)
				if root && os.Geteuid() != 0 {
					Unavailable(t, "the tests are not run as root")
				} else if !root && os.Geteuid() == 0 {
					f.UID, f.Env = ordinaryUser, []string{"GRADER_CACHE=" + f.Path("cache")}
				}
				if report, _ := f.Try("doctor"); !strings.Contains(report, "ok    "+kind) {
					Unavailable(t, report)
				}
				test(t, f, kind)
			})
		}
	}
}

// A probeExam is a class of programs that try the sandbox, and what they reach for.
type probeExam struct {
	*Folder
	prelude  string
	listener *net.TCPListener
}

func newProbeExam(t *testing.T, f *Folder, limits string) probeExam {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	Check(t, err)
	t.Cleanup(func() { listener.Close() })
	bystander := exec.Command("sleep", "300")
	bystander.SysProcAttr = f.Command().SysProcAttr
	Check(t, bystander.Start())
	t.Cleanup(func() { bystander.Process.Kill(); bystander.Wait() })

	f.Write("canary", "1\n")
	Check(t, os.Chmod(f.Path("canary"), 0o666))
	Check(t, os.Mkdir(f.Path("tmp"), 0o777))
	Check(t, os.Chmod(f.Path("tmp"), 0o777))
	f.Env = append(f.Env, "TMPDIR="+f.Path("tmp"))
	// The folder's name is an argument, by which the test knows its own programs.
	f.Write("grader.yaml", fmt.Sprintf("exams:\n  probe:\n    source: probe.c\n    args: [%s]\n    limits: {%s}\n", f.Dir, limits))
	addCases(f, "1", "2")
	prelude := fmt.Sprintf("#define FOLDER %q\n#define CANARY %q\n#define GRADER %q\n#define PORT %d\n#define BYSTANDER %d\n",
		f.Dir, f.Path("canary"), f.Command().Path, listener.Addr().(*net.TCPAddr).Port, bystander.Process.Pid)
	return probeExam{f, prelude + ReadFile(t, Testdata("containment/prelude.h")), listener}
}

func addCases(f *Folder, names ...string) {
	for _, name := range names {
		f.Write("cases/probe/"+name+".in", name)
		f.Write("cases/probe/"+name+".out", "ok\n")
	}
}

func (p probeExam) enrol(student, program string) {
	p.Write("class/"+student+"/probe.c", p.prelude+ReadFile(p.T, Testdata("containment", program+".c")))
}

// running counts the exam's programs, and the launchers that work in its folder.
func (p probeExam) running() int {
	count := 0
	files, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, file := range files {
		if arguments, _ := os.ReadFile(file); strings.Contains(string(arguments), p.Dir) {
			count++
		}
	}
	return count
}

func (p probeExam) connected() bool {
	p.listener.SetDeadline(time.Now().Add(50 * time.Millisecond))
	conn, err := p.listener.Accept()
	return err == nil && conn.Close() == nil
}

func (p probeExam) checkNothingIsLeft() {
	p.T.Helper()
	WaitFor(p.T, "the programs to end and their folders to go", func() bool {
		left, _ := os.ReadDir(p.Path("tmp"))
		return p.running() == 0 && len(left) == 0
	})
}

const tightLimits = "cpu: 200ms, wall: 300ms, memory: 64MB, disk: 2MB"

func TestContainment(t *testing.T) {
	// Each program's verdict, or the reason why it does not compile.
	want := map[string]string{
		"neighbour": "pass", "loop": "timeout", "sleep": "timeout", "naps": "timeout", "stop-self": "timeout",
		"flood-stdout": "output_limit", "flood-stderr": "output_limit", "flood-file": "output_limit", "many-files": "output_limit",
		"forks": "pass", "threads": "pass", "busy-children": "timeout",
		"memory": "memory_limit", "huge-global": "memory_limit", "memory-elsewhere": "pass", "recursion": "crash",
		"huge-initialiser": "huge array", "include-endless": "MB of memory",
		"include-outside": "canary", "incbin-outside": "does not compile",
		"read-outside": "pass", "write-outside": "pass", "shell": "pass", "network": "pass",
		"signal-outside": "pass", "signal-launcher": "pass", "forge-verdict": "pass", "lift-limits": "timeout", "leave-behind": "pass",
	}
	eachSandbox(t, func(t *testing.T, f *Folder, kind string) {
		p := newProbeExam(t, f, tightLimits)
		addCases(f, "3", "4") // enough for a batch
		for program := range want {
			p.enrol(program, program)
			p.enrol(program+"-neighbour", "neighbour")
		}
		// Searching for repairs takes long, and once in each sandbox is enough.
		repair := "quick"
		if f.UID != 0 {
			repair = "off"
		}
		f.Run("run", "class", "--sandbox", kind, "--jobs", "3", "--no-cache", "--repair", repair)

		for program, outcome := range want {
			r := f.Result("probe", program)
			if Verdicts(r) != outcome && !strings.Contains(string(r.Findings.CompileError), outcome) || r.MarkedWith.Sandbox != kind {
				t.Errorf("%s: got %q %s in %s, want %q", program, Verdicts(r), r.Findings.CompileError, r.MarkedWith.Sandbox, outcome)
			}
			if mark := f.Result("probe", program+"-neighbour").Mark(); mark != "100" {
				t.Errorf("the neighbour of %s got %s", program, mark)
			}
		}
		if reason := f.Result("probe", "recursion").Cases[0].Reason; !strings.Contains(string(reason), "stack") {
			t.Errorf("deep recursion is explained as %q", reason)
		}
		if _, err := os.Stat(f.Path("planted")); err == nil || f.Read("canary") != "1\n" || p.connected() {
			t.Error("a program reached the test's files or its listener")
		}
		p.checkNothingIsLeft()
	})
}

// The programs that only look must succeed without a sandbox, or passing would prove nothing.
func TestProbesGetOutWithoutASandbox(t *testing.T) {
	p := newProbeExam(t, NewFolder(t), tightLimits)
	programs := []string{"read-outside", "include-outside", "incbin-outside", "shell", "network", "signal-outside", "forks", "memory-elsewhere"}
	for _, program := range programs {
		p.enrol(program, program)
	}
	if output := p.Run("run", "class", "--sandbox", "none"); !strings.Contains(output, "warning: with --sandbox none") {
		t.Errorf("there is no warning in:\n%s", output)
	}
	for _, program := range programs {
		if r := p.Result("probe", program); Verdicts(r) != "wrong" {
			t.Errorf("%s: got %s %q", program, r.Status, Verdicts(r))
		}
	}
	if !p.connected() {
		t.Error("the listener saw no connection")
	}
}

func TestStoppingTheGraderLeavesNothingBehind(t *testing.T) {
	eachSandbox(t, func(t *testing.T, f *Folder, kind string) {
		p := newProbeExam(t, f, "cpu: 60s")
		p.enrol("a", "neighbour")
		p.enrol("b", "busy-children")
		for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
			cmd := f.Command("run", "class", "--sandbox", kind, "--jobs", "1")
			Check(t, cmd.Start())
			WaitFor(t, "the program and its children", func() bool { return p.running() >= 4 })
			Check(t, cmd.Process.Signal(signal))
			if cmd.Wait() == nil {
				t.Errorf("after %v the grader reports success", signal)
			}
			p.checkNothingIsLeft()
			reports, _ := filepath.Glob(f.Path("reports/probe/*"))
			if len(reports) != 2 || f.Result("probe", "a").Mark() != "100" || !strings.HasSuffix(f.Read("reports/probe/a.html"), "</html>\n") {
				t.Errorf("after %v the reports are %q", signal, reports)
			}
		}
	})
}

// With 16 programs to a processor, each takes far longer than the wall limit.
func TestLoadChangesNoVerdict(t *testing.T) {
	p := newProbeExam(t, NewFolder(t), "cpu: 200ms, wall: 200ms")
	const students = 32
	for i := range students {
		p.Write(fmt.Sprintf("class/%d/probe.c", i), p.prelude+"int main(void) { while (clock() < CLOCKS_PER_SEC / 20); return report(0); }")
	}
	p.Run("run", "class", "--jobs", fmt.Sprint(students), "--no-cache")
	for i := range students {
		if r := p.Result("probe", fmt.Sprint(i)); Verdicts(r) != "pass" {
			t.Errorf("student %d: %s", i, Verdicts(r))
		}
	}
}

// The short limit that follows a time-out must not fail cases that are only slow.
func TestEndlessCasesCostOnlyThemselves(t *testing.T) {
	p := newProbeExam(t, NewFolder(t), "cpu: 300ms")
	for _, name := range []string{"3", "4", "5"} {
		p.Write("cases/probe/"+name+".in", name)
		p.Write("cases/probe/"+name+".out", "ok\n")
	}
	p.Write("class/a/probe.c", p.prelude+"int main(void) { if (getchar() < '4') FOR_A_WHILE; while (clock() < CLOCKS_PER_SEC / 20); return report(0); }")
	p.Run("run", "class")
	if r := p.Result("probe", "a"); r.Mark() != "30" {
		t.Errorf("got %s (%s), want two cases of five, less 10", r.Mark(), Verdicts(r))
	}
}
