/* Linked into a second build of a program. It follows every block, and when the program
 * ends it writes a line to the file grader-leaks for each that is left:
 *
 *     KIND SIZE CALL CALL CALL
 *
 * The calls are the innermost in the program's own code that led to the block. A last
 * line, "end", says that the list can be trusted. leaks.go has the kinds.
 *
 * A block that the C library still points to is the library's, whoever allocated it.
 * That one rule covers stream buffers, locales, time zones, setvbuf and putenv.
 *
 * Its functions are weak, so a student's of the same name win, and it avoids calling
 * those that students define themselves, such as qsort and write. */
#define _GNU_SOURCE
#include <link.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <unwind.h>
#include <linux/fcntl.h>

void *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t), *__libc_memalign(size_t, size_t), __libc_free(void *);
void __real_exit(int), __real__exit(int);
FILE *_IO_iter_begin(void);
extern char __executable_start[], __etext[], __data_start[], _end[];

enum {
	MOST = 1 << 20, BUCKETS = 1 << 16, CALLS = 3, DESCRIPTORS = 256, MOST_LINES = 1000,
	/* Spare bytes after each block keep the allocator's own pointers out of it, and
	 * keep a small overrun from causing a leak. */
	PADDING = 16,
	/* Freed blocks stay as they are for a while, so that using one causes no leak either. */
	RESTING = 1024, LARGEST_RESTING = 4096,
};

enum holder { NOBODY, PROGRAM, LIBRARY };

/* Addresses of code fit in 32 bits, since the program is not position-independent. */
struct origin {
	uint32_t calls[CALLS];
	uint8_t count, by_library;
};

struct block {
	uintptr_t start, size;
	struct origin origin;
	uint32_t next;
	uint8_t holder, is_stream;
};

/* Kept away from the program's variables, which are searched for pointers. */
static struct table {
	uint32_t used, spare, stopped, pending, rested, buckets[BUCKETS], queue[MOST];
	char *stack, *stack_base, *token;
	void *resting[RESTING];
	struct origin opened[DESCRIPTORS];
	/* The descriptors that were open at the start, or that belong to a stream. */
	uint8_t excused[DESCRIPTORS];
	struct block blocks[MOST];
} *table;

static int is_following(void) { return table && !table->stopped; }
static int is_program(uintptr_t call) { return (char *)call >= __executable_start && (char *)call < __etext; }
static int is_open(int descriptor) { return syscall(SYS_fcntl, descriptor, F_GETFD) >= 0; }
static uint32_t *bucket(uintptr_t start) { return &table->buckets[(start >> 4) % BUCKETS]; }

/* note_call skips this file's frames and then the library's. */
static _Unwind_Reason_Code note_call(struct _Unwind_Context *context, void *data)
{
	struct origin *origin = data;
	uintptr_t call = _Unwind_GetIP(context);
	if (!is_program(call))
		origin->by_library = 1;
	else if (origin->by_library)
		origin->calls[origin->count++] = call;
	return origin->count < CALLS ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* origin_of follows frame pointers where it can, since unwinding is far slower. */
static struct origin origin_of(uintptr_t *frame)
{
	struct origin origin = {0};
	if (!is_following())
		return origin;
	if (!is_program(frame[1])) {
		_Unwind_Backtrace(note_call, &origin);
		return origin;
	}
	while (origin.count < CALLS && is_program(frame[1])) {
		uintptr_t *outer = (uintptr_t *)frame[0];
		origin.calls[origin.count++] = frame[1];
		if (outer <= frame || (char *)outer >= table->stack_base - 2 * sizeof *outer)
			break;
		frame = outer;
	}
	return origin;
}

static void *remember(void *memory, size_t size, struct origin origin)
{
	if (!memory || !is_following())
		return memory;
	if (!table->spare && table->used == MOST - 1) {
		table->stopped = 1;
		return memory;
	}
	uint32_t i = table->spare ? table->spare : ++table->used;
	table->spare = table->blocks[i].next;
	table->blocks[i] = (struct block){.start = (uintptr_t)memory, .size = size, .origin = origin, .next = *bucket((uintptr_t)memory)};
	*bucket((uintptr_t)memory) = i;
	return memory;
}

/* forget returns what was known of memory, which is all zero if nothing was. */
static struct block forget(void *memory)
{
	if (!is_following())
		return (struct block){0};
	for (uint32_t *link = bucket((uintptr_t)memory); *link; link = &table->blocks[*link].next) {
		uint32_t i = *link;
		struct block found = table->blocks[i];
		if (found.start == (uintptr_t)memory) {
			*link = found.next;
			table->blocks[i] = (struct block){.next = table->spare};
			table->spare = i;
			return found;
		}
	}
	return (struct block){0};
}

#define WEAK __attribute__((weak))
#define ORIGIN origin_of(__builtin_frame_address(0))

static size_t padded(size_t size) { return size > SIZE_MAX - PADDING ? SIZE_MAX : size + PADDING; }

/* Fresh blocks are zeroed, so that no stale pointer in one hides a leak. */
static void *allocate(size_t size, struct origin origin) { return remember(__libc_calloc(1, padded(size)), size, origin); }
static void *followed_malloc(size_t size) { return allocate(size, ORIGIN); }

WEAK void *malloc(size_t size) __attribute__((alias("followed_malloc")));
WEAK void *calloc(size_t count, size_t size) { return allocate(size && count > SIZE_MAX / size ? SIZE_MAX : count * size, ORIGIN); }

WEAK void free(void *memory)
{
	struct block block = forget(memory);
	if (block.start && block.size <= LARGEST_RESTING) {
		void **place = &table->resting[table->rested++ % RESTING];
		memory = *place;
		*place = (void *)block.start;
	}
	__libc_free(memory);
}

WEAK void *realloc(void *memory, size_t size)
{
	void *moved = __libc_realloc(memory, memory && !size ? 0 : padded(size));
	struct block first = moved || !size ? forget(memory) : (struct block){0};
	return remember(moved, size, first.start && !first.origin.by_library ? first.origin : ORIGIN);
}

/* Aligned blocks count as got through the library, which `leaks: lost` does not charge for. */
static void *align(size_t alignment, size_t size, struct origin origin)
{
	origin.by_library = 1;
	return remember(__libc_memalign(alignment, padded(size)), size, origin);
}

WEAK void *aligned_alloc(size_t alignment, size_t size) { return align(alignment, size, ORIGIN); }
WEAK void *memalign(size_t alignment, size_t size) { return align(alignment, size, ORIGIN); }

WEAK int posix_memalign(void **memory, size_t alignment, size_t size)
{
	enum { NO_MEMORY = 12 };
	*memory = align(alignment, size, ORIGIN);
	return *memory ? 0 : NO_MEMORY;
}

static char *copy(const char *text, size_t length, struct origin origin)
{
	char *made = allocate(length + 1, origin);
	return made ? memcpy(made, text, length) : NULL;
}

WEAK char *strdup(const char *text) { return copy(text, strlen(text), ORIGIN); }
WEAK char *strndup(const char *text, size_t most) { return copy(text, strnlen(text, most), ORIGIN); }

/* The library's strtok would keep a pointer into a block that is not the library's. */
WEAK char *strtok(char *text, const char *separators) { return __strtok_r(text, separators, &table->token); }

static int open_file(const char *path, int flags, int mode, struct origin origin)
{
	int descriptor = syscall(SYS_openat, AT_FDCWD, path, flags, mode);
	if (table && descriptor >= 0 && descriptor < DESCRIPTORS)
		table->opened[descriptor] = origin;
	return descriptor;
}

WEAK int creat(const char *path, int mode) { return open_file(path, O_CREAT | O_WRONLY | O_TRUNC, mode, ORIGIN); }

WEAK int open(const char *path, int flags, ...)
{
	va_list rest;
	va_start(rest, flags);
	int mode = flags & O_CREAT ? va_arg(rest, int) : 0;
	va_end(rest);
	return open_file(path, flags, mode, ORIGIN);
}

__attribute__((constructor(101))) static void begin(void)
{
	struct table *made = mmap64(NULL, sizeof *table, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	if (made == MAP_FAILED)
		__real__exit(1);
	void *(*volatile linked)(size_t) = malloc;
	made->stopped = linked != followed_malloc;
	made->stack_base = (char *)__environ;
	for (int i = 0; i < DESCRIPTORS; i++)
		made->excused[i] = i <= STDERR_FILENO || is_open(i);
	table = made;
}

static void sift(struct block *heap, uint32_t parent, uint32_t count)
{
	struct block sinking = heap[parent];
	for (uint32_t child; (child = 2 * parent + 1) < count; parent = child) {
		child += child + 1 < count && heap[child + 1].start > heap[child].start;
		if (heap[child].start <= sinking.start)
			break;
		heap[parent] = heap[child];
	}
	heap[parent] = sinking;
}

static void sort_by_start(struct block *blocks, uint32_t count)
{
	for (uint32_t i = count / 2; i-- > 0;)
		sift(blocks, i, count);
	while (count-- > 1) {
		struct block last = blocks[count];
		blocks[count] = blocks[0];
		blocks[0] = last;
		sift(blocks, 0, count);
	}
}

/* block_before returns the last block that starts at or before an address, or the empty first. */
static struct block *block_before(uintptr_t address)
{
	uint32_t low = 0, high = table->used + 1;
	while (high - low > 1) {
		uint32_t middle = (low + high) / 2;
		*(table->blocks[middle].start <= address ? &low : &high) = middle;
	}
	return &table->blocks[low];
}

/* The library holds a block of the program's only by its start. */
static int holds(enum holder holder, const struct block *block, uintptr_t pointer)
{
	if (holder == LIBRARY && !block->origin.by_library)
		return pointer == block->start;
	return pointer <= block->start + block->size;
}

/* reach queues each block that a word between from and to points into. */
static void reach(enum holder holder, uintptr_t from, uintptr_t to)
{
	for (uintptr_t *word = (uintptr_t *)((from + 7) & ~(uintptr_t)7); (uintptr_t)(word + 1) <= to; word++) {
		struct block *block = block_before(*word);
		if (block->start && block->holder == NOBODY && holds(holder, block, *word)) {
			block->holder = holder;
			table->queue[table->pending++] = block - table->blocks;
		}
	}
}

static void reach_onwards(enum holder holder)
{
	while (table->pending) {
		struct block *block = &table->blocks[table->queue[--table->pending]];
		if (holder == PROGRAM || block->origin.by_library)
			reach(holder, block->start, block->start + block->size);
	}
}

/* reach_from_library searches the variables of one loaded file, unless it is the program. */
static int reach_from_library(struct dl_phdr_info *file, size_t size, void *unused)
{
	(void)size, (void)unused;
	for (int i = 0; file->dlpi_addr && i < file->dlpi_phnum; i++) {
		const ElfW(Phdr) *segment = &file->dlpi_phdr[i];
		uintptr_t start = file->dlpi_addr + segment->p_vaddr, local = (uintptr_t)file->dlpi_tls_data;
		if (segment->p_type == PT_LOAD && segment->p_flags & PF_W)
			reach(LIBRARY, start, start + segment->p_memsz);
		else if (segment->p_type == PT_TLS && local)
			reach(LIBRARY, local, local + segment->p_memsz);
	}
	return 0;
}

static void find_holders(void)
{
	sort_by_start(table->blocks, table->used + 1);
	dl_iterate_phdr(reach_from_library, NULL);
	/* The linker moves this variable of the library's among the program's. */
	reach(LIBRARY, (uintptr_t)&__environ, (uintptr_t)(&__environ + 1));
	reach_onwards(LIBRARY);
	reach(PROGRAM, (uintptr_t)__data_start, (uintptr_t)_end);
	if (table->stack)
		reach(PROGRAM, (uintptr_t)table->stack, (uintptr_t)table->stack_base);
	reach_onwards(PROGRAM);
	for (FILE *stream = _IO_iter_begin(); stream; stream = stream->_chain) {
		struct block *block = block_before((uintptr_t)stream);
		block->is_stream |= block->start == (uintptr_t)stream;
		if (stream->_fileno >= 0 && stream->_fileno < DESCRIPTORS)
			table->excused[stream->_fileno] = 1;
	}
}

static const char *kind_of(const struct block *block)
{
	if (block->is_stream)
		return "open";
	if (!block->start || block->holder == LIBRARY)
		return NULL;
	if (block->holder == PROGRAM)
		return "kept";
	return block->origin.by_library ? "handed" : "lost";
}

static void tell(int out, const char *kind, uintptr_t size, const struct origin *origin)
{
	dprintf(out, "%s %lu %u %u %u\n", kind, size, origin->calls[0], origin->calls[1], origin->calls[2]);
}

/* Each kind has its own allowance of lines, so that a flood of one hides no other. */
static void tell_blocks(int out, const char *kind)
{
	for (uint32_t i = 0, written = 0; i <= table->used && written < MOST_LINES; i++) {
		const char *its = kind_of(&table->blocks[i]);
		if (its && *its == *kind) {
			tell(out, kind, table->blocks[i].size, &table->blocks[i].origin);
			written++;
		}
	}
}

__attribute__((destructor(101))) static void report(void)
{
	if (!is_following())
		return;
	/* The library keeps the text for an unknown number where find_holders cannot look.
	 * Each of these calls frees the last such text, and returns the next. */
	forget(strerror(-1));
	forget(strsignal(-1));
	table->stopped = 1;
	find_holders();
	for (int i = 0; i < DESCRIPTORS; i++)
		table->excused[i] = table->excused[i] || !is_open(i);
	/* The program may have used up every descriptor. */
	syscall(SYS_close, STDIN_FILENO);
	int out = syscall(SYS_openat, AT_FDCWD, "grader-leaks", O_CREAT | O_WRONLY | O_TRUNC, 0666);
	tell_blocks(out, "lost");
	tell_blocks(out, "handed");
	tell_blocks(out, "kept");
	tell_blocks(out, "open");
	for (int i = 0; i < DESCRIPTORS; i++)
		if (!table->excused[i])
			tell(out, "open", 0, &table->opened[i]);
	dprintf(out, "end\n");
}

/* What the callers of exit point to is not lost. */
void __wrap_exit(int status)
{
	if (table)
		table->stack = __builtin_frame_address(0);
	__real_exit(status);
}

void __wrap__exit(int status)
{
	if (table)
		table->stack = __builtin_frame_address(0);
	report();
	__real__exit(status);
}

void __wrap__Exit(int status) __attribute__((alias("__wrap__exit")));
