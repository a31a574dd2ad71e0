/* Linked into the build that looks for memory errors. It copies the sanitizers' report
 * to the file grader-misuse, because a program may close or flood standard error. The
 * file's first line, "started", shows that the sanitizers can run on this machine. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

void __asan_set_error_report_callback(void (*)(const char *));
void __asan_poison_memory_region(const volatile void *, size_t);
void *__real_malloc(size_t), *__real_calloc(size_t, size_t);
void __ubsan_get_current_report_data(const char **kind, const char **message, const char **file, unsigned *line, unsigned *column, char **address);

/* The file is not kept open, so that the program's descriptors are as in its plain run. */
static void append(const char *text)
{
	size_t length = 0;
	while (((const volatile char *)text)[length])
		length++;
	int out = syscall(SYS_openat, AT_FDCWD, "grader-misuse", O_CREAT | O_WRONLY | O_APPEND, 0666);
	syscall(SYS_write, out, text, length);
	syscall(SYS_close, out);
}

/* The program ends after a report, and may have used up every descriptor. */
static void report(const char *text)
{
	syscall(SYS_close, STDIN_FILENO);
	append(text);
}

void __ubsan_on_report(void)
{
	const char *kind, *message, *file;
	unsigned line, column;
	char *address, text[1024];
	__ubsan_get_current_report_data(&kind, &message, &file, &line, &column, &address);
	/* The message comes with a capital letter, which it lacks on standard error. */
	snprintf(text, sizeof text, "%s:%u:%u: runtime error: %c%s\n", file, line, column, *message | ' ', message + 1);
	report(text);
}

__attribute__((constructor(101))) static void begin(void)
{
	__asan_set_error_report_callback(report);
	append("started\n");
}

/* ASan gives an empty block one byte, which would hide a read of an empty array of char. */
static void *guard_empty(void *memory, int is_empty)
{
	if (memory && is_empty)
		__asan_poison_memory_region(memory, 1);
	return memory;
}

/* ASan finds the line that allocated a block by following frame pointers. */
#define WITH_FRAME __attribute__((optimize("no-omit-frame-pointer")))

WITH_FRAME void *__wrap_malloc(size_t size) { return guard_empty(__real_malloc(size), !size); }
WITH_FRAME void *__wrap_calloc(size_t count, size_t size) { return guard_empty(__real_calloc(count, size), !count || !size); }

/* A copy between places that overlap stays within bounds, so it must not end the run
 * as ASan would have it. memmove still has its bounds checked. */
#define OWN __attribute__((weak, visibility("hidden")))

/* Called through a pointer, so that gcc does not turn it back into memcpy. */
static void *(*volatile move)(void *, const void *, size_t) = memmove;

OWN void *memcpy(void *to, const void *from, size_t size)
{
	return move(to, from, size);
}

OWN char *strcpy(char *to, const char *from)
{
	return move(to, from, strlen(from) + 1);
}

OWN char *strncpy(char *to, const char *from, size_t size)
{
	size_t length = strnlen(from, size);
	move(to, from, length);
	memset(to + length, 0, size - length);
	return to;
}
