//go:build linux

package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

// The grader's own devices may save time or steady a result, but never decide a mark.

func TestNoRetryChangesTheStandard(t *testing.T) {
	for _, flag := range []string{"-ansi", "-std=c89", "-std=iso9899:1990"} {
		f := echoExam(t, `flags: ["`+flag+`", -pedantic-errors]`)
		f.write("s/c99/e.c", cProgram("for (int i = 0; i < 1; i++) "+echo))
		f.run("run", "s")
		f.want("c99", "compile_error 0 review")
	}
	f := echoExam(t, "flags: [-std=gnu11]")
	f.write("s/clash/e.c", cProgram(echo)+"int getline(void) { return 0; }\n")
	f.run("run", "s")
	f.want("clash", "graded 100 review")
}

func TestAShortLimitLosesNoMarks(t *testing.T) {
	f := newFolder(t)
	f.write("grader.yaml", "defaults: {limits: {cpu: 400ms}}\n")
	f.run("gen-cases", "--exam", "scrabble", "--count", "8", "--seed", "1")
	pause := "#include <unistd.h>\n" + replaced(t, practiceSource(t, "s04"), "   fclose(fp);", "alarm(20); while (getchar() != '\\n');")
	f.write("s/unbuffered/scrabble.c", replaced(t, pause, "   construct_board();", "setbuf(stdout, NULL); construct_board();"))
	f.write("s/splash/scrabble.c", replaced(t, pause, "   construct_board();", "usleep(30000); construct_board();"))
	f.run("run", "s")
	for _, student := range []string{"unbuffered", "splash"} {
		if got := f.row("scrabble", student); got != "graded 90" {
			t.Errorf("%s: %s", student, got)
		}
	}
}

func TestZeroedVariablesDecideNothing(t *testing.T) {
	f := echoExam(t, "limits: {cpu: 300ms}")
	f.write("s/large-frame/e.c", "void touch(int i) { int spare[200000]; spare[0] = i; }\n"+cProgram("for (int i = 0; i < 500000; i++) touch(i);\n"+echo))
	f.write("s/kept-value/e.c", cProgram("for (int i = 0; i < 2; i++) { int kept; if (i) n = kept; kept = n; }\n"+echo))
	f.write("s/needs-zero/e.c", cProgram("int sum; n += sum;\n"+echo))
	f.run("run", "s")
	if !strings.Contains(f.result("e", "needs-zero").MarkedWith.Flags, "init=zero") {
		unavailable(t, "this gcc cannot zero variables")
	}
	f.want("large-frame", "graded 100", "kept-value", "graded 100 review", "needs-zero", "graded 100")
}

func TestLoadChangesNoMarkOfAProgramThatForks(t *testing.T) {
	f := echoExam(t, "limits: {cpu: 300ms, wall: 350ms}")
	const work = "#include <pthread.h>\n#include <time.h>\n#include <sys/wait.h>\nvoid *work(void *p) { while (clock() < CLOCKS_PER_SEC / 7) for (volatile int i = 0; i < 9999; i++); return p; }\n"
	jobs := 8 * runtime.NumCPU()
	for i := range jobs {
		call := []string{"pthread_t t; pthread_create(&t, 0, work, 0); pthread_join(t, 0);", "if (!fork()) _exit(!work(0)); wait(0);"}[i%2]
		f.write(fmt.Sprintf("s/%d/e.c", i), work+cProgram(call+echo))
	}
	f.write("s/busy-child/e.c", work+cProgram("if (!fork()) for (alarm(20);;); wait(0);"))
	f.run("run", "s", "--no-cache", "--jobs", fmt.Sprint(jobs))
	for i := range jobs {
		f.want(fmt.Sprint(i), "graded 100")
	}
	says(t, verdicts(f.result("e", "busy-child")), "timeout")
}

func TestAFullDiskIsAnErrorAndIsNotCached(t *testing.T) {
	f := echoExam(t, "")
	f.write("s/scratch/e.c", cProgram(`static char block[4 << 20]; FILE *f = fopen("x", "w"); if (fwrite(block, sizeof block, 1, f) == 1) `+echo))
	f.run("doctor")
	for _, size := range []string{"32k", "2m"} {
		says(t, f.privately("mkdir -p tiny; mount -t tmpfs -o mode=1777,size="+size+" none tiny && TMPDIR=$PWD/tiny grader run s --sandbox landlock; echo status $?"),
			"free some room", "status 1")
	}
	f.run("run", "s", "--sandbox", "landlock")
	f.want("scratch", "graded 100")
}

func TestAnEditedHeaderIsSeenThroughTheCache(t *testing.T) {
	f := echoExam(t, "")
	f.write("s/a/e.c", "#include <course/exam.h>\n"+cProgram("n *= FACTOR;"+echo))
	says(t, f.privately(`mkdir t; mount -t tmpfs none t; mkdir -p t/up/course t/work
mount -t overlay none -o lowerdir=/usr/include,upperdir=t/up,workdir=t/work /usr/include || exit
grader run s
for factor in 2 1; do echo "#define FACTOR $factor" > /usr/include/course/exam.h; grader run s; done`), "0 (compile error) -> 0", "0 -> 100")
}

func TestStandardScratchFilesWork(t *testing.T) {
	eachSandbox(t, func(t *testing.T, f *folder, kind string) {
		check(t, os.CopyFS(f.dir, os.DirFS(echoExam(t, "").dir)))
		const through = `fprintf(f, "%d", n); n = 0; rewind(f); fscanf(f, "%d", &n);` + echo
		f.write("s/tmpfile/e.c", cProgram("FILE *f = tmpfile();"+through))
		f.write("s/tmpnam/e.c", cProgram(`FILE *f = fopen(tmpnam(NULL), "w+");`+through))
		f.run("run", "s", "--sandbox", kind)
		f.want("tmpfile", "graded 100", "tmpnam", "graded 100")
	})
}

func TestMemoryIsBlamedOnlyWhenItRanOut(t *testing.T) {
	f := echoExam(t, "limits: {memory: 64MB}")
	f.write("s/large/e.c", cProgram("memset(malloc(52 << 20), 1, 52 << 20);"+echo+"return 1;"))
	f.write("s/divides/e.c", cProgram("if (!malloc(1 << 30)) n /= n - 3;"+echo))
	f.write("s/unchecked/e.c", cProgram("*(char *)malloc(1 << 30) = 1;"))
	f.run("run", "s")
	f.want("large", "graded 100")
	says(t, f.run("show", "divides"), "divided by zero")
	says(t, f.run("show", "unchecked"), "needed more than the 64 MB")
}

func TestFloodsDoNotSetTheGradersMemory(t *testing.T) {
	f := echoExam(t, "")
	for i := range 150 {
		f.write(fmt.Sprintf("cases/e/%d.in", i), fmt.Sprintln(i))
		f.write(fmt.Sprintf("cases/e/%d.out", i), fmt.Sprintln(i))
	}
	f.write("s/a/e.c", cProgram(`for (int i = 0; i < 50; i++) printf("%65000d\n", n);`))
	cmd := f.command("run", "s")
	check(t, cmd.Run())
	// The test's own memory is counted too, up to the exec.
	if peak := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10; peak > 140 {
		t.Errorf("150 MB of output took %d MB", peak)
	}
}

func TestAMachineThatHoldsTheListener(t *testing.T) {
	f := echoExam(t, "")
	refuse, _ := filepath.Abs("testdata/refuse.c")
	f.write("s/aborts/e.c", cProgram("abort();"))
	f.write("s/divides/e.c", cProgram("n /= n - 3;"+echo))
	f.write("s/forks/e.c", cProgram("if (fork() > 0) "+echo))
	f.write("s/signals/e.c", "#include <signal.h>\n"+cProgram("if (kill(getppid(), 0) < 0) "+echo))
	output := f.shell("gcc -o refuse " + refuse + " && ./refuse listener grader doctor; ./refuse listener grader run s; grader show aborts; grader show divides")
	says(t, output, "FAIL  processes and threads", "it aborted", "divided by zero")
	f.want("forks", "error review", "signals", "graded 100")
	f.run("run", "s")
	f.want("forks", "graded 100")
}

func TestALowStackLimit(t *testing.T) {
	f := echoExam(t, "")
	f.write("s/a/e.c", cProgram(echo))
	says(t, f.shell("ulimit -s 4096; grader run s"), "raise `ulimit -Hs`")
	says(t, f.shell("ulimit -s 8192; grader run s"), "0 to review")
}

func TestAMachineThatRunsMemoryOnlyOnRequest(t *testing.T) {
	if _, err := os.Stat("/proc/sys/vm/memfd_noexec"); err != nil {
		t.Skip("this kernel has no such setting")
	}
	f := echoExam(t, "")
	f.write("s/a/e.c", cProgram(echo))
	// The setting belongs to the private namespace of process ids, and ends with it.
	says(t, f.privately("echo 1 > /proc/sys/vm/memfd_noexec && grader run s --no-cache"), "0 to review")
}

func TestSanitizersWorkWithCommonVariables(t *testing.T) {
	// This flag makes today's gcc behave as gcc 9 does.
	f := newFolder(t)
	says(t, f.shell(`echo 'defaults: {flags: [-fcommon]}' > common.yaml; grader doctor --config common.yaml`), "ok    sanitizers")
}
