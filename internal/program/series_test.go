//go:build linux

package program

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"grader/grader/cc"
	"grader/grader/config"
	"grader/grader/machine"
	"grader/grader/sandbox"
	"grader/grader/suite"
)

// A counted program notes the jobs that its Series start.
type counted struct {
	*Program
	jobs []sandbox.Job
}

func buildCounted(t *testing.T, kind sandbox.Kind, exam config.Exam, source string) *counted {
	m, err := machine.Open(t.Context(), machine.Options{Sandbox: kind})
	if err != nil {
		t.Skip(err) // the acceptance tests insist on both sandboxes
	}
	t.Cleanup(m.Close)
	exam.Limits = sandbox.Limits{CPU: 400 * time.Millisecond, Wall: 5 * time.Second, Memory: 256 << 20, Stack: 8 << 20, Output: 10 << 10, Disk: 100 << 10, Processes: 2}
	const headers = "#include <errno.h>\n#include <fcntl.h>\n#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n#include <dirent.h>\n"
	p, err := Build(t.Context(), Terms{Exam: &exam}, m.Runners(""), cc.Unit{Name: "a.c", Source: headers + source, Flags: exam.Flags})
	if err != nil || p.Failure != "" {
		t.Fatal(err, p.Output)
	}
	c, fresh := &counted{Program: p}, p.Runners.Fresh
	p.Runners.Fresh = func(ctx context.Context, job sandbox.Job) (sandbox.Outcome, error) {
		c.jobs = append(c.jobs, job)
		outcome, err := fresh(ctx, job)
		outcome.Elapsed = 0 // so that a slow machine makes batches too
		return outcome, err
	}
	return c
}

// bothWays returns the outcomes of a Series, and those of the same cases one by one.
func (p *counted) bothWays(t *testing.T, cases []suite.Case) (together, alone []sandbox.Outcome) {
	series := p.Series(cases)
	for i, c := range cases {
		inSeries, err := series.runner(i)(t.Context(), p.Job(c))
		if err != nil {
			t.Fatal(err)
		}
		single, err := p.Runners.Run(t.Context(), p.Job(c))
		if err != nil {
			t.Fatal(err)
		}
		together, alone = append(together, inSeries), append(alone, single)
	}
	return together, alone
}

func (p *counted) batches() (batches []sandbox.Job) {
	return slices.DeleteFunc(slices.Clone(p.jobs), func(job sandbox.Job) bool { return !job.Batch })
}

func casesOf(inputs ...string) (cases []suite.Case) {
	for i, input := range inputs {
		cases = append(cases, suite.Case{Name: fmt.Sprint(i), Input: input})
	}
	return cases
}

func TestARunEndsTheSameInASeries(t *testing.T) {
	const source = `int runs;
__attribute__((constructor(101))) static void greet(void) { dprintf(1, "%c ", getchar()); }
int main(void) {
	FILE *in = fopen("in.txt", "r+");
	int what = getc(in);
	printf("%d %c %c %d %d\n", ++runs, what, getchar(), access("stray", F_OK), access("out.txt", F_OK));
	printf("%x %x %x\n", fcntl(0, F_GETFL), fcntl(1, F_GETFL), fcntl(2, F_GETFL));
	switch (what) {
	case 'o': fputs("output", fopen("out.txt", "w")); break;
	case 'e': fputs("complaint", stderr); return 3;
	case 'u': remove("in.txt"); break;
	case 'n': for (int fd = 0; fd < 3; fd++) fcntl(fd, F_SETFL, O_NONBLOCK); break;
	case 'r': write(open("out.txt", O_WRONLY | O_CREAT, 644), "output", 6); break;
	case 'm': fopen("stray", "w"); break;
	case 'g': fseek(in, 0, SEEK_END); fprintf(in, "%*d", 101 << 10, 0); break;
	case 'd': fprintf(fopen("out.txt", "w"), "%*d", 101 << 10, 0); break;
	case 'p': printf("%*d", 11 << 10, 0); break;
	case 'c': abort();
	case 'k': kill(0, SIGTERM); break;
	case 'f': for (int i = 0; i < 3; i++) { int id = fork(); if (!id) _exit(0); printf("%d", id > 0); } break;
	case 'l': for (volatile long i = 0; i < 1e10; i++) {}
	}
	return 0;
}`
	exam := config.Exam{Input: []string{"in.txt", config.Stdin}, OutputFiles: []string{"out.txt"}}
	for _, kind := range []sandbox.Kind{sandbox.Namespaces, sandbox.Landlock} {
		p := buildCounted(t, kind, exam, source)
		for _, what := range "oeunrmgdpckfl" {
			var inputs []string
			for i, c := range "----" + string(what) + "----" {
				inputs = append(inputs, suite.Bundle(exam.Input, []string{string(c) + "\n", fmt.Sprintln(i)}))
			}
			p.jobs = nil
			together, alone := p.bothWays(t, casesOf(inputs...))
			if diff := cmp.Diff(alone, together, cmpopts.IgnoreFields(sandbox.Outcome{}, "Elapsed", "Silent", "PeakMemory")); diff != "" {
				t.Errorf("%s, case %c: %s", kind, what, diff)
			}
			mostJobs := 5 // the first, a batch, the case that ends it, the next, and another batch
			if strings.ContainsRune("oeun", what) {
				mostJobs = 2
			}
			if len(p.jobs) > mostJobs {
				t.Errorf("%s, case %c: it took %d jobs", kind, what, len(p.jobs))
			}
		}
	}
}

// The stack is read before main, since some versions of the C library overwrite it on the way there.
// Words that differ between runs alone, such as the library's secrets, are left out.
func TestAFaultyProgramFindsTheSameMemoryInASeries(t *testing.T) {
	const source = `long global[1], seen[600];
__attribute__((constructor(101))) static void look(void) {
	volatile long here[1];
	for (int i = 0; i < 600; i++) seen[i] = here[i - 540];
}
int main(int argc, char **argv) {
	printf("%d %p %p %p %d\n", errno, (void *)argv, malloc(8), malloc(1 << 20), dup(0));
	for (int i = 0; i < 600; i++) printf("%lx\n", seen[i]);
	for (int i = -16; i < 0; i++) printf("%lx\n", global[i]);
	return 0;
}`
	p := buildCounted(t, sandbox.Auto, config.Exam{Input: []string{config.Stdin}}, source)
	together, alone := p.bothWays(t, casesOf("1", "2", "3", "4", "5"))
	if len(p.jobs) != 2 {
		t.Fatalf("it took %d jobs", len(p.jobs))
	}
	words := func(o sandbox.Outcome) []string { return strings.Fields(o.Stdout) }
	first, compared := words(alone[0]), 0
	if !slices.Equal(first[:4], words(alone[1])[:4]) {
		t.Skip("this machine does not let the sandbox fix addresses")
	}
	for i, word := range first {
		differs := func(o sandbox.Outcome) bool { return words(o)[i] != word }
		if slices.ContainsFunc(alone, differs) {
			continue
		}
		compared++
		if slices.ContainsFunc(together, differs) {
			t.Errorf("word %d is not always %s in a series, as it is alone", i, word)
		}
	}
	if compared < 300 {
		t.Errorf("only %d words are the same on every run", compared)
	}
}

// The program gets in before the runtime, does what it may not, and then writes a record of its own.
func TestTakingOverABatchEscapesNoLimit(t *testing.T) {
	const source = `#include <time.h>
static void take_over(void) {
	if (access("grader-batch", F_OK)) return;
	ESCAPE;
	long record[] = {0, 1, 1, 1, '!', 0, 0};
	_exit(write(open("grader-outcomes", O_WRONLY | O_CREAT, 0666), record, sizeof record) < 0);
}
__attribute__((section(".preinit_array"), used)) static void (*first)(void) = take_over;
int main(void) { return 0; }`
	const nothing = "(void)0"
	for _, escape := range []string{
		nothing,
		"while (clock() < CLOCKS_PER_SEC * 0.4) {}",
		"for (int i = 0; i < 2; i++) if (!fork()) _exit(sleep(5))",
	} {
		p := buildCounted(t, sandbox.Auto, config.Exam{Input: []string{config.Stdin}}, strings.Replace(source, "ESCAPE", escape, 1))
		together, _ := p.bothWays(t, casesOf("1", "2", "3", "4"))
		isBelieved := together[1].Stdout == "!"
		if isBelieved != (escape == nothing) {
			t.Errorf("after %s, the run printed %q", escape, together[1].Stdout)
		}
	}
}

func TestWithoutASandboxEveryCaseRunsAlone(t *testing.T) {
	p := buildCounted(t, sandbox.None, config.Exam{Input: []string{config.Stdin}}, "int main(void) { return putchar(getchar()) < 0; }")
	together, _ := p.bothWays(t, casesOf("1", "2", "3", "4", "5"))
	alone := len(p.jobs) - len(p.batches())
	if alone != 5 || together[2].Stdout != "3" {
		t.Errorf("%d ran alone, and the third printed %q", alone, together[2].Stdout)
	}
}

func TestHiddenCasesShareNoJobWithOthers(t *testing.T) {
	p := buildCounted(t, sandbox.Auto, config.Exam{Input: []string{config.Stdin}, Hidden: []string{"[4-7]"}}, "int main(void) { return 0; }")
	p.bothWays(t, casesOf(strings.Fields("open open open open secret secret secret secret open open open")...))
	if len(p.batches()) != 3 {
		t.Errorf("there are %d batches", len(p.batches()))
	}
	for _, job := range p.batches() {
		plan := job.Files[0].Content
		if strings.Contains(plan, "open") == strings.Contains(plan, "secret") {
			t.Errorf("one batch has %q", plan)
		}
	}
}

func TestWhatABatchWouldChangeRunsAlone(t *testing.T) {
	const lister = `int main(void) { for (DIR *d = opendir("."); readdir(d);) putchar('x'); return 0; }`
	for name, test := range map[string]struct {
		exam   config.Exam
		source string
	}{
		"a list of the folder": {config.Exam{Input: []string{config.Stdin}}, lister},
		"static linking":       {config.Exam{Input: []string{config.Stdin}, Flags: []string{"-static"}}, lister},
		"sleep":                {config.Exam{Input: []string{config.Stdin}}, "int main(void) { return usleep(1); }"},
		"a look into /proc":    {config.Exam{Input: []string{config.Stdin}}, `int main(void) { return !fopen("/proc/self/status", "r"); }`},
		"arguments":            {config.Exam{Input: []string{config.Args}}, "int main(void) { return 0; }"},
		"a pattern of files":   {config.Exam{Input: []string{config.Stdin}, OutputFiles: []string{"*.txt"}}, "int main(void) { return 0; }"},
	} {
		p := buildCounted(t, sandbox.Auto, test.exam, test.source)
		p.bothWays(t, casesOf("1", "2", "3", "4", "5"))
		if len(p.batches()) > 0 {
			t.Errorf("there is a batch in spite of %s", name)
		}
	}
}
