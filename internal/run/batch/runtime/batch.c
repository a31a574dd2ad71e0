/* Linked into every program, and runs before the program's own code. If the folder holds a
 * plan, it forks once for each run in it, and each child goes on as if it had just started.
 * batch.go writes the plan and reads the outcomes, and trusts neither more than the program.
 *
 * A faulty program may print any part of its memory, so a child must have the same as a program
 * that runs alone. This file therefore has no variables and calls nothing in the C library, what
 * it maps is not inherited, and it puts back the stack that it has used.
 *
 * It is compiled as the second half of keep_output.c, since one object links sooner than two. */
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#define INLINE static inline __attribute__((always_inline))

enum { RECORD_ROOM = 512 << 10, USED_STACK = 512 / sizeof(long), CHILD = 0 };

INLINE long call6(long number, long a, long b, long c, long d, long e, long f)
{
#ifdef __x86_64__
	register long r10 __asm__("r10") = d, r8 __asm__("r8") = e, r9 __asm__("r9") = f;
	__asm__ volatile("syscall" : "+a"(number) : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8), "r"(r9) : "rcx", "r11", "memory");
	return number;
#else
	register long x8 __asm__("x8") = number, x0 __asm__("x0") = a, x1 __asm__("x1") = b, x2 __asm__("x2") = c;
	register long x3 __asm__("x3") = d, x4 __asm__("x4") = e, x5 __asm__("x5") = f;
	__asm__ volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5) : "memory");
	return x0;
#endif
}

#define CALL(name, a, b, c, d) call6(SYS_##name, (long)(a), (long)(b), (long)(c), (long)(d), 0, 0)

/* A batch that cannot go on just ends. Whatever it has not recorded is then run alone. */
static void require(int condition)
{
	if (!condition)
		CALL(exit_group, 0, 0, 0, 0);
}

INLINE long *map(long size, int flags, long fd)
{
	return (long *)call6(SYS_mmap, 0, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | flags, fd, 0);
}

static long *map_for_parent(long size, int flags, long fd)
{
	long *memory = map(size, flags, fd);
	require(CALL(madvise, memory, size, MADV_DONTFORK, 0) == 0);
	return memory;
}

/* A text is its size and then its bytes, padded with at least one 0 to a whole number of longs. */
static long *after(long *text) { return text + 2 + *text / sizeof(long); }

static long size_of(long fd) { return CALL(lseek, fd, 0, SEEK_END, 0); }

static void fill(long fd, long *text)
{
	require(CALL(pwrite64, fd, text + 1, *text, 0) == *text);
}

/* renew undoes whatever a run has done to one of the standard streams. */
static void renew(long fd, int flags)
{
	require(CALL(ftruncate, fd, 0, 0, 0) == 0 && CALL(fcntl, fd, F_SETFL, flags, 0) == 0);
	CALL(lseek, fd, 0, SEEK_SET, 0);
}

/* record adds a file's content as a text. A file that is missing counts as empty. */
static long *record(long *end, long *limit, long fd)
{
	*end = fd < 0 ? 0 : size_of(fd);
	require(0 <= *end && *end < RECORD_ROOM && after(end) < limit);
	require(*end == 0 || CALL(pread64, fd, end + 1, *end, 0) == *end);
	return after(end);
}

/* open_file fails only for a missing file. The launcher may be able to read one that we cannot. */
static long open_file(long *name, int flags)
{
	long fd = CALL(openat, AT_FDCWD, name + 1, flags, 0666);
	require(fd >= 0 || fd == -ENOENT);
	return fd;
}

/* Files come as their number, and then a name and a content for each. */
static long *make_files(long *files)
{
	for (long count = *files++; count > 0; count--, files = after(after(files))) {
		long fd = open_file(files, O_WRONLY | O_CREAT | O_EXCL);
		fill(fd, after(files));
		CALL(close, fd, 0, 0, 0);
	}
	return files;
}

/* A file that has grown may have broken the limit on disk. */
static void remove_files(long *files)
{
	for (long count = *files++; count > 0; count--, files = after(after(files))) {
		long fd = open_file(files, O_RDONLY);
		require(fd < 0 || size_of(fd) <= *after(files));
		CALL(close, fd, 0, 0, 0);
		CALL(unlinkat, AT_FDCWD, files + 1, 0, 0);
	}
}

static long *record_wanted(long *end, long *limit, long *names)
{
	for (long count = *names++; count > 0; count--, names = after(names)) {
		long fd = open_file(names, O_RDONLY);
		end = record(end, limit, fd);
		CALL(close, fd, 0, 0, 0);
		CALL(unlinkat, AT_FDCWD, names + 1, 0, 0);
	}
	return end;
}

/* count_entries counts . and .. too. */
static long count_entries(long *room, long size)
{
	long folder = CALL(openat, AT_FDCWD, ".", O_RDONLY, 0), count = 0;
	size = CALL(getdents64, folder, room, size, 0);
	for (long at = 0; at < size; at += ((struct dirent64 *)((char *)room + at))->d_reclen)
		count++;
	CALL(close, folder, 0, 0, 0);
	return count;
}

/* serve returns only in a child. The plan has the names that are wanted, and then the standard
 * input and files of each run. A record has a run's status, microseconds and peak kilobytes, then its outputs. */
__attribute__((noinline)) static void serve(long plan)
{
	long size = size_of(plan), *wanted = map_for_parent(size, 0, plan);
	long *start = map_for_parent(2 * RECORD_ROOM, MAP_ANONYMOUS, -1), *limit = start + RECORD_ROOM / sizeof(long);
	CALL(close, plan, 0, 0, 0);
	CALL(unlinkat, AT_FDCWD, "grader-batch", 0, 0);
	long outcomes = CALL(openat, AT_FDCWD, "grader-outcomes", O_WRONLY | O_CREAT | O_EXCL, 0666);
	long entries = count_entries(limit, RECORD_ROOM), *next = wanted + 1;
	for (long count = *wanted; count > 0; count--)
		next = after(next);
	while (next < wanted + size / sizeof(long)) {
		long *files = after(next);
		renew(0, 0), renew(1, O_APPEND), renew(2, O_APPEND);
		fill(0, next);
		next = make_files(files);
		long child = CALL(clone, SIGCHLD, 0, 0, 0);
		if (child == CHILD) {
			CALL(close, outcomes, 0, 0, 0);
			return;
		}
		int status;
		struct rusage *used = (struct rusage *)limit;
		require(child > 0 && CALL(wait4, child, &status, 0, used) == child && (status & 0xff) == 0);
		start[0] = status >> 8;
		start[1] = (used->ru_utime.tv_sec + used->ru_stime.tv_sec) * 1000000 + used->ru_utime.tv_usec + used->ru_stime.tv_usec;
		start[2] = used->ru_maxrss;
		long *end = record(record(start + 3, limit, 1), limit, 2);
		end = record_wanted(end, limit, wanted);
		remove_files(files);
		require(count_entries(limit, RECORD_ROOM) == entries);
		long bytes = (end - start) * sizeof(long);
		require(CALL(write, outcomes, start, bytes, 0) == bytes);
	}
	require(0);
}

INLINE long *stack_pointer(void)
{
	long *pointer;
#ifdef __x86_64__
	__asm__ volatile("mov %%rsp, %0" : "=r"(pointer));
#else
	__asm__ volatile("mov %0, sp" : "=r"(pointer));
#endif
	return pointer;
}

INLINE void copy_stack(volatile long *to, volatile long *from)
{
	for (unsigned i = 0; i < USED_STACK; i++)
		to[i] = from[i];
}

/* Its priority is one that programs may not use, so it comes before their own constructors.
 * Without no-shrink-wrap, registers would be saved on the stack only if there is a plan. */
#pragma GCC diagnostic ignored "-Wprio-ctor-dtor"
__attribute__((constructor(100), optimize("no-shrink-wrap"))) static void look_for_plan(void)
{
	long plan = CALL(openat, AT_FDCWD, "grader-batch", O_RDONLY, 0);
	if (plan < 0)
		return;
	long *saved = map(USED_STACK * sizeof(long), MAP_ANONYMOUS, -1);
	copy_stack(saved, stack_pointer() - USED_STACK);
	serve(plan);
	copy_stack(stack_pointer() - USED_STACK, saved);
	CALL(munmap, saved, USED_STACK * sizeof(long), 0, 0);
}
