package cc

import (
	"fmt"
	"slices"
	"strings"

	"grader/grader/result"
	"grader/grader/sandbox"
)

// Linux's numbers, on both architectures. The runtime dies of the last two to
// say why a program crashed.
const (
	illegalInstruction = 4
	trap               = 5
	abort              = 6
	busError           = 7
	arithmeticError    = 8
	segmentationFault  = 11
	outOfMemory        = 12
	stackOverflow      = 16
)

// Stop says, in a sentence, how a run of the program was cut short under the
// given limits. The verdict is empty if the program ended by itself.
func (b Build) Stop(run sandbox.Outcome, limits sandbox.Limits) (result.Verdict, string) {
	// A program that is too large dies in the kernel or in the loader.
	neverStarted := run.Stdout == "" && (run.Signal != 0 || run.ExitStatus == 127)
	switch {
	case run.Ending == sandbox.OutOfCPU:
		return result.Timeout, "The program was still running at the time limit; look for a loop that never ends."
	case run.Ending == sandbox.OutOfWall:
		return result.Timeout, "The program was still waiting or sleeping at the time limit."
	case run.Ending == sandbox.TooMuchOutput:
		return result.OutputLimit, "The program printed far more than any answer needs; look for a loop that never ends."
	case run.Ending == sandbox.TooMuchDisk:
		return result.OutputLimit, "The program wrote too much to files, or made too many."
	case neverStarted && b.StaticSize+loaderSize > limits.Memory:
		return result.MemoryLimit, fmt.Sprintf("The program's global arrays do not fit in the %d MB allowed.", limits.Memory>>20)
	case run.Signal == outOfMemory:
		return result.MemoryLimit, fmt.Sprintf("The program needed more than the %d MB of memory allowed.", limits.Memory>>20)
	case run.Signal == 0:
		return "", ""
	}
	return result.Crash, "The program crashed: " + crashCause(int(run.Signal)) + "."
}

// loaderSize is about what the C library takes before main starts.
const loaderSize = 4 << 20

func crashCause(signal int) string {
	switch signal {
	case segmentationFault, busError:
		return "it used memory that is not its own (a segmentation fault)"
	case stackOverflow:
		return "it ran out of stack, through endless recursion or a huge local array"
	case arithmeticError:
		return "it divided by zero"
	case abort:
		return "it aborted, through a failed assert or damaged memory"
	case illegalInstruction, trap:
		return "it jumped to something that is not code"
	}
	return fmt.Sprintf("it was ended by signal %d", signal)
}

// OpensFiles reports whether the program calls fopen or its like.
func (b Build) OpensFiles() bool {
	return slices.ContainsFunc(b.Imports, func(name string) bool { return strings.Contains(name, "open") })
}

// Clock names a function through which the program's behaviour can differ from
// one day to the next, if it calls one.
func (b Build) Clock() string {
	for _, name := range strings.Fields("time clock gettimeofday clock_gettime timespec_get getpid getrandom") {
		if slices.Contains(b.Imports, name) {
			return name
		}
	}
	return ""
}

// Forks reports whether the program starts processes or threads.
func (b Build) Forks() bool {
	return slices.ContainsFunc(b.Imports, func(name string) bool {
		return slices.Contains([]string{"fork", "vfork", "pthread_create", "thrd_create"}, name)
	})
}
