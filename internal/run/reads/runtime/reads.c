/* Linked into a program whose reads, and the loops and calls around them, have been
 * made to call these functions. Each call adds a line to a file; trace.go reads it.
 * Nothing is buffered, so that a crash loses nothing. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* grader_parts names the input's parts, as files; standard input has an empty name. */
extern const char *grader_parts[];

enum { MOST_EVENTS = 100000 };

/* events returns the file for one more line. A loop that reads for ever ends here. */
static int events(void)
{
	static int file, count;
	if (!file)
		file = open("grader-reads", O_WRONLY | O_CREAT | O_APPEND, 0644);
	if (++count > MOST_EVENTS)
		_exit(1);
	return file;
}

int grader_enter(int site) { return dprintf(events(), "enter %d\n", site); }
void grader_leave(int *scope) { dprintf(events(), "leave 0\n"), (void)scope; }
void grader_turn(void) { dprintf(events(), "turn 0\n"); }

long grader_offset(void *stream) { return ftell(stream ? stream : stdin); }

static int part_of(FILE *stream)
{
	struct stat read, named;
	int part = -1;
	if (fstat(fileno(stream), &read))
		return part;
	for (int i = 0; grader_parts[i]; i++) {
		if (!*grader_parts[i] && fileno(stream) == 0)
			part = i;
		else if (!stat(grader_parts[i], &named) && named.st_ino == read.st_ino && named.st_dev == read.st_dev)
			return i;
	}
	return part;
}

void grader_read(int site, void *stream, long start, long result, const char *format)
{
	char hex[1024] = "";
	for (size_t i = 0; format[i] && 2 * i + 2 < sizeof hex; i++)
		sprintf(hex + 2 * i, "%02x", (unsigned char)format[i]);
	dprintf(events(), "read %d %d %ld %ld %ld x%s\n", site, part_of(stream ? stream : stdin), start, grader_offset(stream), result, hex);
}

/* Only a file can tell its offset, so a pipe is copied into one. */
__attribute__((constructor)) static void make_input_a_file(void)
{
	char block[4096];
	if (lseek(0, 0, SEEK_CUR) >= 0)
		return;
	int file = open("grader-stdin", O_RDWR | O_CREAT, 0644);
	for (ssize_t size; (size = read(0, block, sizeof block)) > 0 && write(file, block, size) == size;)
		;
	lseek(file, 0, SEEK_SET);
	dup2(file, 0);
}
