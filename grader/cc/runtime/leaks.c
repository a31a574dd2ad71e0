/* Linked into a second build of a program that allocates. When the program ends, it
 * writes the address of the call and the size of each block that the program's own
 * code allocated and that nothing still points to. Its functions are weak, so those
 * of a student who writes an allocator win. */
#define _GNU_SOURCE
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t), __libc_free(void *);
void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
void __real_exit(int);
extern char __executable_start[], __etext[], __data_start[], _end[];

enum { MOST = 1 << 20, BUCKETS = 1 << 16 };

struct block {
	uintptr_t start, size, call;
	uint32_t next, reached;
};

/* Kept away from the program's variables, which are searched for pointers. */
static struct table {
	uint32_t used, spare, stopped, pending, buckets[BUCKETS], queue[MOST];
	char *stack;
	struct block blocks[MOST];
} *table;

static uint32_t *bucket(uintptr_t start) { return &table->buckets[(start >> 4) % BUCKETS]; }

static void *remember(void *memory, size_t size, void *call)
{
	if (!memory || (char *)call < __executable_start || (char *)call >= __etext)
		return memory;
	if (!table)
		table = mmap64(NULL, sizeof *table, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	/* With too many blocks to follow, nothing is reported. */
	if (table->stopped |= !table->spare && table->used == MOST - 1)
		return memory;
	uint32_t i = table->spare ? table->spare : ++table->used;
	table->spare = table->blocks[i].next;
	table->blocks[i] = (struct block){(uintptr_t)memory, size, (uintptr_t)call, *bucket((uintptr_t)memory), 0};
	*bucket((uintptr_t)memory) = i;
	return memory;
}

/* forget returns the call that allocated memory, or NULL. */
static void *forget(void *memory)
{
	if (!table || table->stopped)
		return NULL;
	for (uint32_t *link = bucket((uintptr_t)memory); *link; link = &table->blocks[*link].next) {
		uint32_t i = *link;
		struct block found = table->blocks[i];
		if (found.start == (uintptr_t)memory) {
			*link = found.next;
			table->blocks[i] = (struct block){.next = table->spare};
			table->spare = i;
			return (void *)found.call;
		}
	}
	return NULL;
}

#define WEAK __attribute__((weak))
#define CALLER __builtin_return_address(0)

/* Fresh blocks are zeroed, so that no stale pointer in one hides a leak. */
WEAK void *malloc(size_t size) { return remember(__libc_calloc(1, size), size, CALLER); }
WEAK void *calloc(size_t count, size_t size) { return remember(__libc_calloc(count, size), count * size, CALLER); }

WEAK void free(void *memory)
{
	forget(memory);
	__libc_free(memory);
}

WEAK void *realloc(void *memory, size_t size)
{
	void *moved = __libc_realloc(memory, size), *first = moved || !size ? forget(memory) : NULL;
	return remember(moved, size, first ? first : CALLER);
}

static char *copy(const char *text, size_t length, void *call)
{
	char *made = __libc_calloc(1, length + 1);
	return remember(made ? memcpy(made, text, length) : NULL, length + 1, call);
}

WEAK char *strdup(const char *text) { return copy(text, strlen(text), CALLER); }
WEAK char *strndup(const char *text, size_t most) { return copy(text, strnlen(text, most), CALLER); }

/* What the callers of exit point to is not lost. */
void __wrap_exit(int status)
{
	if (table)
		table->stack = __builtin_frame_address(0);
	__real_exit(status);
}

static int by_start(const void *a, const void *b)
{
	uintptr_t x = ((const struct block *)a)->start, y = ((const struct block *)b)->start;
	return (x > y) - (x < y);
}

/* reach queues each block that a word between from and to points into. */
static void reach(uintptr_t from, uintptr_t to)
{
	for (uintptr_t *word = (uintptr_t *)((from + 7) & ~(uintptr_t)7); (uintptr_t)(word + 1) <= to; word++) {
		uint32_t low = 0, high = table->used + 1;
		while (high - low > 1) {
			uint32_t middle = (low + high) / 2;
			*(table->blocks[middle].start <= *word ? &low : &high) = middle;
		}
		struct block *block = &table->blocks[low];
		if (block->start && !block->reached && *word <= block->start + block->size) {
			block->reached = 1;
			table->queue[table->pending++] = low;
		}
	}
}

__attribute__((destructor(101))) static void report(void)
{
	if (!table || table->stopped)
		return;
	table->stopped = 1;
	qsort(table->blocks, table->used + 1, sizeof *table->blocks, by_start);
	reach((uintptr_t)__data_start, (uintptr_t)_end);
	if (table->stack)
		reach((uintptr_t)table->stack, (uintptr_t)__environ);
	while (table->pending) {
		struct block *block = &table->blocks[table->queue[--table->pending]];
		reach(block->start, block->start + block->size);
	}
	FILE *out = fopen("grader-leaks", "w");
	for (uint32_t i = 0, written = 0; out && i <= table->used && written < 1000; i++)
		if (table->blocks[i].start && !table->blocks[i].reached)
			written += fprintf(out, "%lu %lu\n", table->blocks[i].call, table->blocks[i].size) > 0;
	if (out)
		fclose(out);
}
