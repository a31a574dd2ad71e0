//go:build linux

package sandbox_test

import (
	. "grader/internal/rig"

	"fmt"
	"os"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

// The grader's own devices may save time or steady a result, but never decide a mark.

func TestNoRetryChangesTheStandard(t *testing.T) {
	for _, flag := range []string{"-ansi", "-std=c89", "-std=iso9899:1990"} {
		f := EchoExam(t, `flags: ["`+flag+`", -pedantic-errors]`)
		f.Write("s/c99/e.c", Program("for (int i = 0; i < 1; i++) "+Echo))
		f.Run("run", "s")
		f.Want("c99", "compile_error 0 review")
	}
	f := EchoExam(t, "flags: [-std=gnu11]")
	f.Write("s/clash/e.c", Program(Echo)+"int getline(void) { return 0; }\n")
	f.Run("run", "s")
	f.Want("clash", "graded 100 review")
}

func TestAShortLimitLosesNoMarks(t *testing.T) {
	f := NewFolder(t)
	f.Write("grader.yaml", "defaults: {limits: {cpu: 400ms}}\n")
	f.Run("gen-cases", "--exam", "scrabble", "--count", "8", "--seed", "1")
	pause := "#include <unistd.h>\n" + Replaced(t, PracticeSource(t, "s04"), "   fclose(fp);", "alarm(20); while (getchar() != '\\n');")
	f.Write("s/unbuffered/scrabble.c", Replaced(t, pause, "   construct_board();", "setbuf(stdout, NULL); construct_board();"))
	f.Write("s/splash/scrabble.c", Replaced(t, pause, "   construct_board();", "usleep(30000); construct_board();"))
	f.Run("run", "s")
	for _, student := range []string{"unbuffered", "splash"} {
		if got := f.Row("scrabble", student); got != "graded 90" {
			t.Errorf("%s: %s", student, got)
		}
	}
}

func TestZeroedVariablesDecideNothing(t *testing.T) {
	f := EchoExam(t, "limits: {cpu: 300ms}")
	f.Write("s/large-frame/e.c", "void touch(int i) { int spare[200000]; spare[0] = i; }\n"+Program("for (int i = 0; i < 500000; i++) touch(i);\n"+Echo))
	f.Write("s/kept-value/e.c", Program("for (int i = 0; i < 2; i++) { int kept; if (i) n = kept; kept = n; }\n"+Echo))
	f.Write("s/needs-zero/e.c", Program("int sum; n += sum;\n"+Echo))
	f.Run("run", "s")
	if !strings.Contains(f.Result("e", "needs-zero").MarkedWith.Flags, "init=zero") {
		Unavailable(t, "this gcc cannot zero variables")
	}
	f.Want("large-frame", "graded 100", "kept-value", "graded 100 review", "needs-zero", "graded 100")
}

func TestLoadChangesNoMarkOfAProgramThatForks(t *testing.T) {
	f := EchoExam(t, "limits: {cpu: 300ms, wall: 350ms}")
	const work = "#include <pthread.h>\n#include <time.h>\n#include <sys/wait.h>\nvoid *work(void *p) { while (clock() < CLOCKS_PER_SEC / 7) for (volatile int i = 0; i < 9999; i++); return p; }\n"
	jobs := 8 * runtime.NumCPU()
	for i := range jobs {
		call := []string{"pthread_t t; pthread_create(&t, 0, work, 0); pthread_join(t, 0);", "if (!fork()) _exit(!work(0)); wait(0);"}[i%2]
		f.Write(fmt.Sprintf("s/%d/e.c", i), work+Program(call+Echo))
	}
	f.Write("s/busy-child/e.c", work+Program("if (!fork()) for (alarm(20);;); wait(0);"))
	f.Run("run", "s", "--no-cache", "--jobs", fmt.Sprint(jobs))
	for i := range jobs {
		f.Want(fmt.Sprint(i), "graded 100")
	}
	Says(t, Verdicts(f.Result("e", "busy-child")), "timeout")
}

func TestAFullDiskIsAnErrorAndIsNotCached(t *testing.T) {
	f := EchoExam(t, "")
	f.Write("s/scratch/e.c", Program(`static char block[4 << 20]; FILE *f = fopen("x", "w"); if (fwrite(block, sizeof block, 1, f) == 1) `+Echo))
	f.Run("doctor")
	for _, size := range []string{"32k", "2m"} {
		Says(t, f.Privately("mkdir -p tiny; mount -t tmpfs -o mode=1777,size="+size+" none tiny && TMPDIR=$PWD/tiny grader run s --sandbox landlock; echo status $?"),
			"free some room", "status 1")
	}
	f.Run("run", "s", "--sandbox", "landlock")
	f.Want("scratch", "graded 100")
}

func TestAnEditedHeaderIsSeenThroughTheCache(t *testing.T) {
	f := EchoExam(t, "")
	f.Write("s/a/e.c", "#include <course/exam.h>\n"+Program("n *= FACTOR;"+Echo))
	Says(t, f.Privately(`mkdir t; mount -t tmpfs none t; mkdir -p t/up/course t/work
mount -t overlay none -o lowerdir=/usr/include,upperdir=t/up,workdir=t/work /usr/include || exit
grader run s
for factor in 2 1; do echo "#define FACTOR $factor" > /usr/include/course/exam.h; grader run s; done`), "0 (compile error) -> 0", "0 -> 100")
}

func TestStandardScratchFilesWork(t *testing.T) {
	eachSandbox(t, func(t *testing.T, f *Folder, kind string) {
		Check(t, os.CopyFS(f.Dir, os.DirFS(EchoExam(t, "").Dir)))
		const through = `fprintf(f, "%d", n); n = 0; rewind(f); fscanf(f, "%d", &n);` + Echo
		f.Write("s/tmpfile/e.c", Program("FILE *f = tmpfile();"+through))
		f.Write("s/tmpnam/e.c", Program(`FILE *f = fopen(tmpnam(NULL), "w+");`+through))
		f.Run("run", "s", "--sandbox", kind)
		f.Want("tmpfile", "graded 100", "tmpnam", "graded 100")
	})
}

func TestMemoryIsBlamedOnlyWhenItRanOut(t *testing.T) {
	f := EchoExam(t, "limits: {memory: 64MB}")
	f.Write("s/large/e.c", Program("memset(malloc(52 << 20), 1, 52 << 20);"+Echo+"return 1;"))
	// A real division by zero does not crash on arm64.
	f.Write("s/divides/e.c", "#include <signal.h>\n"+Program("if (!malloc(1 << 30)) raise(SIGFPE);"+Echo))
	f.Write("s/unchecked/e.c", Program("*(char *)malloc(1 << 30) = 1;"))
	f.Run("run", "s")
	f.Want("large", "graded 100")
	Says(t, f.Run("show", "divides"), "divided by zero")
	Says(t, f.Run("show", "unchecked"), "needed more than the 64 MB")
}

func TestFloodsDoNotSetTheGradersMemory(t *testing.T) {
	f := EchoExam(t, "")
	for i := range 150 {
		f.Write(fmt.Sprintf("cases/e/%d.in", i), fmt.Sprintln(i))
		f.Write(fmt.Sprintf("cases/e/%d.out", i), fmt.Sprintln(i))
	}
	f.Write("s/a/e.c", Program(`for (int i = 0; i < 50; i++) printf("%65000d\n", n);`))
	cmd := f.Command("run", "s")
	Check(t, cmd.Run())
	// The test's own memory is counted too, up to the exec.
	if peak := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10; peak > 140 {
		t.Errorf("150 MB of output took %d MB", peak)
	}
}

func TestAMachineThatHoldsTheListener(t *testing.T) {
	f := EchoExam(t, "")
	refuse := Testdata("refuse.c")
	f.Write("s/aborts/e.c", Program("abort();"))
	f.Write("s/divides/e.c", Program("n /= n - 3;"+Echo))
	f.Write("s/forks/e.c", Program("if (fork() > 0) "+Echo))
	f.Write("s/signals/e.c", "#include <signal.h>\n"+Program("if (kill(getppid(), 0) < 0) "+Echo))
	output := f.Shell("gcc -o refuse " + refuse + " && ./refuse listener grader doctor; ./refuse listener grader run s; grader show aborts; grader show divides")
	Says(t, output, "FAIL  processes and threads", "it aborted", "divided by zero")
	f.Want("forks", "error review", "signals", "graded 100")
	f.Run("run", "s")
	f.Want("forks", "graded 100")
}

func TestALowStackLimit(t *testing.T) {
	f := EchoExam(t, "")
	f.Write("s/a/e.c", Program(Echo))
	Says(t, f.Shell("ulimit -s 4096; grader run s"), "raise `ulimit -Hs`")
	Says(t, f.Shell("ulimit -s 8192; grader run s"), "0 to review")
}

func TestAMachineThatRunsMemoryOnlyOnRequest(t *testing.T) {
	if _, err := os.Stat("/proc/sys/vm/memfd_noexec"); err != nil {
		t.Skip("this kernel has no such setting")
	}
	f := EchoExam(t, "")
	f.Write("s/a/e.c", Program(Echo))
	// The setting belongs to the private namespace of process ids, and ends with it.
	Says(t, f.Privately("echo 1 > /proc/sys/vm/memfd_noexec && grader run s --no-cache"), "0 to review")
}

func TestSanitizersWorkWithCommonVariables(t *testing.T) {
	// This flag makes today's gcc behave as gcc 9 does.
	f := NewFolder(t)
	Says(t, f.Shell(`echo 'defaults: {flags: [-fcommon]}' > common.yaml; grader doctor --config common.yaml`), "ok    sanitizers")
}
