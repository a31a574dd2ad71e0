/* Linked into every program, so that what it printed survives a crash or a time
 * limit, as it would on a terminal.
 *
 * It has no variables, which would move the student's, and avoids functions that
 * students define themselves, such as raise, kill and write. It tells the grader
 * why the program crashed by the signal it dies of; see Stop in stop.go. */
#define _GNU_SOURCE
#include <errno.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

static int overflowed_stack(const siginfo_t *info, const ucontext_t *context)
{
#ifdef __x86_64__
	uintptr_t top = context->uc_mcontext.gregs[REG_RSP];
#else
	uintptr_t top = context->uc_mcontext.sp;
#endif
	/* Near the top of the stack, and below the environment at its base. */
	uintptr_t address = (uintptr_t)info->si_addr;
	return address + 65536 >= top && address < (uintptr_t)__environ;
}

static void keep_output(int number, siginfo_t *info, void *context)
{
	/* A refused allocation is the cause only if its null pointer was then used. */
	enum { NEAR_NULL = 4 << 20 };
	if (number == SIGSEGV && overflowed_stack(info, context))
		number = SIGSTKFLT;
	else if (errno == ENOMEM && (number == SIGABRT || (number == SIGSEGV && (uintptr_t)info->si_addr < NEAR_NULL)))
		number = SIGUSR2;
	fflush(stdout);
	fflush(NULL);
	killpg(0, number);
	/* Only if the signal could not be sent. */
	__builtin_trap();
}

__attribute__((constructor)) static void watch_for_crashes(void)
{
	enum { SIZE = 128 << 10 };
	stack_t spare = {mmap64(NULL, SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), 0, SIZE};
	struct sigaction action = {
		.sa_sigaction = keep_output,
		.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND | SA_NODEFER,
	};
	const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGXCPU, SIGXFSZ};
	sigaltstack(&spare, NULL);
	for (unsigned i = 0; i < sizeof numbers / sizeof *numbers; i++)
		sigaction(numbers[i], &action, NULL);
}

/* The linker defines this for a program that may start threads; see threadsFlag. */
extern char grader_has_threads __attribute__((weak, visibility("hidden")));

/* glibc's lock on the output takes two thirds of the time of a loop that only prints. */
__attribute__((constructor)) static void print_without_locks(void)
{
	if (!&grader_has_threads)
		__fsetlocking(stdout, FSETLOCKING_BYCALLER);
}
