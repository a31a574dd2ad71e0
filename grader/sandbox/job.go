// Package sandbox runs one command under limits. It knows nothing of exams.
//
// The work is done by a small C program, the launcher, which is built with the
// machine's gcc; launcher/launcher.c explains the processes and pipes. A Jail
// keeps launchers running and hands each job to an idle one.
package sandbox

import (
	"context"
	"syscall"
	"time"
)

// A Job is a command and everything it will find in its working directory.
type Job struct {
	// Program is the binary to run. Without one, Args starts with a path.
	Program string
	Args    []string
	Env     []string
	Stdin   string
	Files   []File
	// Wanted names the files to bring back. A name with a star is a pattern, for those
	// that the job makes and that are not wanted by name or by an earlier pattern.
	Wanted []string
	Limits Limits
	// Batch is true if the first process only starts the others, one at a time. The job ends at
	// any other attempt to fork or to send a signal, and it is not tried again for its load.
	// With no sandbox to see to that, it ends before it has begun.
	Batch bool
}

// A Runner runs a job. An error means that the grader failed; whatever the job
// itself does is an Outcome.
type Runner func(context.Context, Job) (Outcome, error)

// A File is put in the working directory, where the job may change it.
type File struct {
	Name, Content string
}

// Limits bound one job. Sizes are in bytes.
type Limits struct {
	CPU time.Duration
	// Wall counts running and sleeping, but not waiting for a processor.
	Wall time.Duration
	// Memory is each process's address space, or if Sparse, as the sanitizers
	// need, what the first process really occupies.
	Memory int64
	Sparse bool
	Stack  int64
	// Output bounds standard output; Disk bounds files and standard error.
	Output int64
	Disk   int64
	// Processes counts every process and thread that the job ever starts.
	Processes int
}

// An Ending says why a job stopped.
type Ending int

// The order is that of enum ending in launcher/wire.h.
const (
	Finished Ending = iota // by exiting, or by a signal of its own making
	OutOfCPU
	OutOfWall
	TooMuchOutput
	TooMuchDisk
	TooMuchMemory // only when Sparse; otherwise allocation fails
	stalled
)

// An Outcome is what a job did.
type Outcome struct {
	Ending     Ending
	ExitStatus int
	// Signal is 0 if the job exited.
	Signal syscall.Signal
	// Stdout ends at the output limit and Stderr at 64 KiB.
	Stdout, Stderr string
	// Files holds each of Job.Wanted; one that is missing is empty. That of a
	// pattern is to be read with Matched.
	Files []string
	// Made names one of the files that the job made and left and that are not wanted.
	Made string
	// Elapsed is the time that counts against Limits.Wall.
	Elapsed time.Duration
	// Silent is how long the job had printed nothing when it was stopped.
	Silent     time.Duration
	PeakMemory int64
}

// TimedOut reports whether the job met either time limit.
func (o Outcome) TimedOut() bool { return o.Ending == OutOfCPU || o.Ending == OutOfWall }

// Repeatable reports whether the job alone decided the outcome. The clock on the
// wall had no part in it, nor a kill that may have come from outside.
func (o Outcome) Repeatable() bool { return o.Ending != OutOfWall && !o.Killed() }

// Killed reports whether something other than the launcher killed the job.
func (o Outcome) Killed() bool { return o.Ending == Finished && o.Signal == syscall.SIGKILL }

// Succeeded reports whether the job exited by itself with status 0.
func (o Outcome) Succeeded() bool { return o.Ending == Finished && o.Signal == 0 && o.ExitStatus == 0 }
