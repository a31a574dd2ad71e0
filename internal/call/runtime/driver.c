/* The main of a function question. It reads one call from standard input, as notation.go
 * writes it, builds the arguments, makes the call, and prints a line for each result:
 *
 *     ==> after the call <==
 *     return = 2
 *     sum = 7
 *
 * driver.go puts the function's types and the call itself in place of the line FUNCTION.
 * It avoids the library's functions that students define themselves, such as strlen. It
 * frees no argument and no result, but keeps them reachable, so whatever nothing points to
 * at the end is the function's leak. */
#define _GNU_SOURCE
#include <errno.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

/* These are in the order of the kinds in types.go. */
enum kind { SIGNED, UNSIGNED, BOOLEAN, CHARACTER, REAL, STRING, TEXT, STRUCTURE, ARRAY, POINTER, BLOCK, LIST, TREE };

struct member {
	long offset;
	struct type *type;
};

struct type {
	enum kind kind;
	/* length counts the items of a TEXT or an ARRAY, or the members of a STRUCTURE. */
	long size, length;
	struct type *item;
	const struct member *members;
	/* A node has node_size bytes, with its item at item_at. links are next and previous, or
	 * left and right. One that it lacks is -1. */
	long node_size, item_at, links[2];
};

/* An amount is the value of a slot, or else a number, or else one of these. */
enum { NONE = -1, ALL_ITEMS = -2, AMPLE = -3 };
struct amount {
	long slot, number;
};

/* A slot is a parameter, or the last one, for what is returned. */
struct slot {
	const char *name;
	struct type *type;
	int is_room, is_judged;
	struct amount room, columns, shown;
	void *value;
};

/* FUNCTION */

enum { SLOTS = sizeof slots / sizeof *slots, UNSET = 0xa5, PAGE = 1 << 16, MOST_NODES = 200000 };

/* These exist only in the builds with the sanitizers, and for trials of repairs. */
extern void *__asan_region_is_poisoned(void *, size_t) __attribute__((weak));
extern void __asan_report_load1(void *) __attribute__((weak));
extern int grader_pick __attribute__((weak));

static const char *at;
static char *kept[64];
static long items_read, nodes_made;
/* junk surrounds the arguments. Its sign varies by call, to upset both a largest and a least. */
static unsigned char junk;

static void fill(void *memory, int byte, long size)
{
	for (volatile unsigned char *p = memory; size-- > 0;)
		*p++ = byte;
}

static int is_all(const void *memory, int byte, long size)
{
	for (const unsigned char *p = memory; size-- > 0; p++)
		if (*p != byte)
			return 0;
	return 1;
}

/* Blocks and their sizes. The addresses are inverted, so that they hide no leak. */

static struct block {
	uintptr_t inverted;
	long size, count;
	struct block *next;
} *blocks;

static struct block *block_holding(const void *pointer)
{
	for (struct block *b = blocks; b; b = b->next)
		if ((uintptr_t)pointer - ~b->inverted < (uintptr_t)(b->size + !b->size))
			return b;
	return NULL;
}

static int holds_pointers(const struct type *t)
{
	for (int i = 0; t->kind == STRUCTURE && i < t->length; i++)
		if (holds_pointers(t->members[i].type))
			return 1;
	return t->kind == ARRAY ? holds_pointers(t->item) : t->kind == STRING || t->kind >= POINTER;
}

/* An argument ends where a closed page begins. The first use of that page is noted, and
 * then allowed, so a read past the end is seen without deciding the result. */

static struct fence {
	char *page;
	int is_crossed;
} fences[SLOTS];
static struct sigaction usual_action;

static void cross_fence(int number, siginfo_t *info, void *context)
{
	(void)context;
	for (struct fence *f = fences; f < fences + SLOTS; f++) {
		if (f->page && !f->is_crossed && (uintptr_t)((char *)info->si_addr - f->page) < PAGE) {
			f->is_crossed = 1;
			mprotect(f->page, PAGE, PROT_READ | PROT_WRITE);
			fill(f->page, junk, PAGE);
			return;
		}
	}
	sigaction(number, &usual_action, NULL); /* the access is then made again, and is a crash */
}

static char *fenced(struct fence *fence, long size)
{
	enum { JUNK_BEFORE = 64 };
	long open = (size + JUNK_BEFORE + PAGE - 1) / PAGE * PAGE;
	char *start = mmap(NULL, open + PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	if (start == MAP_FAILED)
		abort();
	fence->page = start + open;
	mprotect(fence->page, PAGE, PROT_NONE);
	fill(fence->page - size - JUNK_BEFORE, junk, JUNK_BEFORE);
	return fence->page - size;
}

/* allocate makes room for some items. Only an argument itself has a fence. */
static char *allocate(const struct type *item, long count, struct fence *fence)
{
	long size = count * item->size, spare = __asan_region_is_poisoned ? 0 : 32;
	char *memory;
	if (fence && !frees_arguments && spare && !&grader_pick && !holds_pointers(item))
		memory = fenced(fence, size);
	else if ((memory = malloc(size + spare)))
		fill(memory + size, junk, spare);
	struct block *b = malloc(sizeof *b);
	if (!memory || !b)
		abort();
	fill(memory, UNSET, size);
	*b = (struct block){~(uintptr_t)memory, size, count, blocks};
	blocks = b;
	return memory;
}

/* Reading the call. The grader has checked it, so nothing here can fail. */

static void read_input(void)
{
	long size = 0, room = 0;
	char *text = NULL;
	for (int c = 0, made = 0; c != EOF;) {
		if (size == room) {
			char *larger = kept[made++] = malloc(room = 2 * room + 256);
			for (long i = 0; i < size; i++)
				((volatile char *)larger)[i] = text[i];
			text = larger;
		}
		c = fgetc(stdin);
		text[size++] = c == EOF ? 0 : c;
		junk += c;
	}
	junk = (junk ^ junk >> 1 ^ junk >> 2) & 1 ? 0x5a : 0xc3;
	at = text;
}

static int take(char mark)
{
	while (*at == ' ' || *at == ',')
		at++;
	return *at == mark ? at++, 1 : 0;
}

static int take_null(void) { return take('N') ? at += 3, 1 : 0; }

static char read_character(void)
{
	if (*at++ != '\\')
		return at[-1];
	if (*at >= '0' && *at <= '3' && at[1] >= '0' && at[1] <= '7')
		return at += 3, (at[-3] - '0') * 64 + (at[-2] - '0') * 8 + at[-1] - '0';
	char c = *at++;
	return c == 'n' ? '\n' : c == 't' ? '\t' : c == '0' ? 0 : c;
}

/* skip_item moves to the comma or the bracket after an item. */
static void skip_item(void)
{
	for (int depth = 0; depth || (*at != ',' && *at != '}' && *at != ')');) {
		char c = *at++;
		depth += (c == '{' || c == '(') - (c == '}' || c == ')');
		if (c == '"' || c == '\'') {
			while (*at != c)
				read_character();
			at++;
		}
	}
}

/* count_ahead counts the characters or the items that come next, without taking them. */
static long count_ahead(void)
{
	const char *start = at;
	long count = 0;
	if (take('"'))
		for (; *at != '"'; count++)
			read_character();
	else
		for (take('{'); !take('}'); count++)
			skip_item();
	at = start;
	return count;
}

static void store(void *to, long size, unsigned long long value)
{
	for (long i = 0; i < size; i++)
		((unsigned char *)to)[i] = value >> 8 * i;
}

static long long load(const struct type *t, const void *from)
{
	unsigned long long value = 0;
	for (long i = 0; i < t->size; i++)
		value |= (unsigned long long)((const unsigned char *)from)[i] << 8 * i;
	int unused = t->kind == SIGNED ? 64 - 8 * t->size : 0;
	return (long long)(value << unused) >> unused;
}

static void read_value(struct type *t, char *to, long room, struct fence *fence);

static void read_items(struct type *item, char *to)
{
	for (take('{'); !take('}'); to += item->size)
		read_value(item, to, 0, NULL);
}

static void read_text(char *to, long room)
{
	long size = 0;
	for (take('"'); *at != '"'; size++)
		to[size] = read_character();
	at++;
	if (size < room)
		to[size] = 0;
}

static char **link_of(const struct type *t, const char *node, int which) { return (char **)(node + t->links[which]); }

static char *read_node(struct type *t)
{
	if (take_null())
		return NULL;
	char *node = calloc(1, t->node_size);
	if (!node)
		abort();
	nodes_made++;
	read_value(t->item, node + t->item_at, 0, NULL);
	if (t->kind == TREE && take('(')) {
		*link_of(t, node, 0) = read_node(t);
		*link_of(t, node, 1) = read_node(t);
		take(')');
	}
	return node;
}

static void read_list(struct type *t, char **link)
{
	for (char *previous = NULL; (*link = read_node(t)); previous = *link, link = link_of(t, previous, 0)) {
		if (t->links[1] >= 0)
			*link_of(t, *link, 1) = previous;
		take('-'), take('>');
	}
}

static struct type character = {CHARACTER, 1};

static void read_value(struct type *t, char *to, long room, struct fence *fence)
{
	char **pointer = (char **)to, *end;
	long count;
	if ((t->kind == STRING || t->kind == POINTER || t->kind == BLOCK) && take_null()) {
		*pointer = NULL;
		return;
	}
	switch (t->kind) {
	case SIGNED:
	case UNSIGNED:
		count = take('-') ? -1 : 1;
		unsigned long long number = 0;
		while (*at >= '0' && *at <= '9')
			number = 10 * number + *at++ - '0';
		store(to, t->size, count * number);
		break;
	case BOOLEAN:
		*to = take('t');
		at += *to ? 3 : 5;
		break;
	case CHARACTER:
		take('\'');
		*to = read_character();
		at++;
		break;
	case REAL:
		take(' ');
		if (t->size == sizeof(float))
			*(float *)to = strtod(at, &end);
		else
			*(double *)to = strtod(at, &end);
		at = end;
		break;
	case STRING:
		items_read += count = count_ahead();
		room = room > count ? room : count + 1;
		read_text(*pointer = allocate(&character, room, fence), room);
		break;
	case TEXT:
		read_text(to, t->length);
		break;
	case STRUCTURE:
		take('{');
		for (int i = 0; i < t->length; i++)
			read_value(t->members[i].type, to + t->members[i].offset, 0, NULL);
		take('}');
		break;
	case ARRAY:
		read_items(t->item, to);
		break;
	case POINTER:
		take('&');
		read_value(t->item, *pointer = allocate(t->item, 1, fence), 0, NULL);
		break;
	case BLOCK:
		items_read += count = count_ahead();
		read_items(t->item, *pointer = allocate(t->item, room > count ? room : count, fence));
		break;
	case LIST:
		read_list(t, pointer);
		break;
	case TREE:
		*pointer = read_node(t);
	}
}

static long amount_of(struct amount a)
{
	if (a.slot == NONE)
		return a.number == ALL_ITEMS ? items_read + nodes_made : a.number == AMPLE ? 4 * (items_read + nodes_made) + 256 : a.number;
	const struct slot *s = &slots[a.slot];
	long long value = s->type->kind == POINTER ? load(s->type->item, *(void **)s->value) : load(s->type, s->value);
	return value < 0 ? 0 : value;
}

static void read_argument(struct slot *s, struct fence *fence)
{
	long room = amount_of(s->room), columns = amount_of(s->columns);
	struct type *item = s->type->kind == STRING ? &character : s->type->item;
	if (columns != NONE && (item->kind == ARRAY || item->kind == TEXT)) {
		item->length = columns;
		item->size = columns * (item->kind == TEXT ? 1 : item->item->size);
	}
	fill(s->value, UNSET, s->type->size);
	if (s->is_room)
		*(char **)s->value = allocate(item, s->type->kind == POINTER ? 1 : room, fence);
	else
		read_value(s->type, s->value, room, fence);
}

/* read_arguments takes the numbers first and the rooms last, whose sizes depend on the others. */
static void read_arguments(void)
{
	const char *starts[SLOTS];
	while (*at++ != '(') {}
	for (int i = 0; i < SLOTS - 1; i++) {
		take(' ');
		starts[i] = at;
		skip_item();
	}
	for (int turn = 0; turn < 3; turn++) {
		for (int i = 0; i < SLOTS - 1; i++) {
			int is_sized = slots[i].type->kind == STRING || slots[i].type->kind == BLOCK;
			at = starts[i];
			if (turn == is_sized + (is_sized && slots[i].is_room))
				read_argument(&slots[i], &fences[i]);
		}
	}
}

/* Printing the results. Any pointer may be wrong by now. */

/* Freed blocks are found by allocating them again, and marking them. */
static const uint64_t freed_mark = 0xf7eedb10c4a11edu;
static struct reused {
	uint64_t mark;
	struct reused *next;
} *reused;

static void reuse(long size, long count)
{
	while (count-- > 0 && !__asan_region_is_poisoned) {
		struct reused *r = malloc(size < (long)sizeof *r ? sizeof *r : (size_t)size);
		if (r)
			*r = (struct reused){freed_mark, reused}, reused = r;
	}
}

static void reuse_freed(const struct type *t)
{
	for (int i = 0; t->kind == STRUCTURE && i < t->length; i++)
		reuse_freed(t->members[i].type);
	if (t->node_size)
		reuse(t->node_size, nodes_made + 16);
	if (t->item)
		reuse_freed(t->item);
}

/* is_readable has the kernel read the address, for a call that it refuses either way. */
static int is_readable(uintptr_t address)
{
	enum { SMALLEST_PAGE = 4096, NO_SUCH_ACTION = -1, MASK_SIZE = 8 };
	static uintptr_t known;
	uintptr_t page = address / SMALLEST_PAGE * SMALLEST_PAGE;
	if (page && page != known && (syscall(SYS_rt_sigprocmask, NO_SUCH_ACTION, page, NULL, MASK_SIZE) == 0 || errno != EFAULT))
		known = page;
	return page && page == known;
}

static const char freed[] = "<freed memory>";

static const char *fault_of(const void *pointer, long size)
{
	uintptr_t start = (uintptr_t)pointer;
	if (size > 0 && (!is_readable(start) || !is_readable(start + size - 1)))
		return "<a wild pointer>";
	if (__asan_region_is_poisoned)
		return size > 0 && __asan_region_is_poisoned((void *)pointer, size) ? freed : NULL;
	return start % 16 == 0 && is_readable(start) && *(uint64_t *)pointer == freed_mark ? freed : NULL;
}

/* blame is fault_of for a pointer that must be good, so the sanitizers are told of it too. */
static const char *blame(const void *pointer, long size)
{
	const char *fault = fault_of(pointer, size);
	if (fault == freed && __asan_report_load1)
		__asan_report_load1(__asan_region_is_poisoned((void *)pointer, size));
	return fault;
}

static void say(const char *text) { fprintf(stdout, "%s", text); }

static void print_character(unsigned char c, char quote)
{
	if (c == '\n' || c == '\t')
		say(c == '\n' ? "\\n" : "\\t");
	else if (c == 0 && quote == '\'')
		say("\\0");
	else if (c < ' ' || c > '~')
		fprintf(stdout, "\\%03o", c);
	else
		fprintf(stdout, c == quote || c == '\\' ? "\\%c" : "%c", c);
}

static void print_text(const char *text, long room, int needs_end)
{
	long size = 0;
	while (size < room && is_readable((uintptr_t)text + size) && text[size])
		size++;
	if (room > 0 && size > 0 && is_all(text, UNSET, size) && size == room)
		return say("?");
	if (needs_end && (blame(text, size + (size < room)) || size == room))
		return say("<a string with no end>");
	say("\"");
	for (long i = 0; i < size; i++)
		print_character(text[i], '"');
	say("\"");
}

static void print_value(const struct type *t, const char *from, long shown, int is_room);

static int is_unset(const struct type *t, const char *from, int is_room)
{
	return t->size > 0 && (t->size > 1 || is_room) && is_all(from, UNSET, t->size);
}

/* print_items ends with three dots for those that were never set, unless told how many count. */
static void print_items(const struct type *item, const char *from, long count, int is_exact, int is_room)
{
	long set = count;
	while (!is_exact && set > 0 && is_unset(item, from + (set - 1) * item->size, is_room))
		set--;
	say("{");
	for (long i = 0; i < set; i++) {
		say(i ? ", " : "");
		print_value(item, from + i * item->size, NONE, is_room);
	}
	say(set == count ? "}" : set ? ", ...}" : "...}");
}

/* fault_below finds a cycle as Brent's method does, by comparing with an earlier node of the path. */
static const char *fault_below(const struct type *t, const char *node, const char *earlier, long depth, long *budget)
{
	for (const char *previous = NULL, *fault; node; previous = node, node = *link_of(t, node, 0)) {
		if ((fault = (uintptr_t)node % sizeof node ? "<a wild pointer>" : blame(node, t->node_size)))
			return fault;
		if (node == earlier || --*budget < 0)
			return "<a cycle>";
		if (depth++, (depth & (depth - 1)) == 0)
			earlier = node;
		if (t->kind == LIST && t->links[1] >= 0 && *link_of(t, node, 1) != previous)
			return "<a wrong link back>";
		if (t->kind == TREE && (fault = fault_below(t, *link_of(t, node, 1), earlier, depth, budget)))
			return fault;
	}
	return NULL;
}

static void print_tree(const struct type *t, const char *node, int is_root)
{
	if (!node)
		return say("NULL");
	print_value(t->item, node + t->item_at, NONE, 0);
	if (!is_root && !*link_of(t, node, 0) && !*link_of(t, node, 1))
		return;
	say("(");
	print_tree(t, *link_of(t, node, 0), 0);
	say(", ");
	print_tree(t, *link_of(t, node, 1), 0);
	say(")");
}

static void print_nodes(const struct type *t, const char *node)
{
	enum { SHOWN_OF_BAD_LIST = 32 };
	long budget = MOST_NODES + 4 * nodes_made, all = budget;
	const char *fault = fault_below(t, node, NULL, 0, &budget), *seen[SHOWN_OF_BAD_LIST];
	if (t->kind == TREE)
		return fault ? say(fault) : print_tree(t, node, 1);
	for (long i = 0; i < all - budget && (!fault || i < SHOWN_OF_BAD_LIST); i++, node = *link_of(t, node, 0)) {
		for (long j = 0; fault && j < i; j++)
			if (seen[j] == node)
				return say(fault);
		seen[i % SHOWN_OF_BAD_LIST] = node;
		print_value(t->item, node + t->item_at, NONE, 0);
		say(" -> ");
	}
	say(fault ? fault : "NULL");
}

static void print_pointer(const struct type *t, const char *pointer, long shown, int is_room)
{
	enum { LONGEST_STRING = 1 << 18 };
	const struct block *b = block_holding(pointer);
	long room = b ? (long)(~b->inverted + b->size - (uintptr_t)pointer) : LONGEST_STRING;
	long count = t->kind != BLOCK ? 1 : shown != NONE ? shown : b ? b->count : 0;
	long size = t->kind == STRING ? room > 0 : count * t->item->size;
	const char *fault = b && size > room ? "<more items than it has room for>" : blame(pointer, size);
	if (fault)
		say(fault);
	else if (t->kind == STRING)
		print_text(pointer, room, 1);
	else if (t->kind == BLOCK)
		print_items(t->item, pointer, count, shown != NONE, is_room);
	else
		print_value(t->item, pointer, NONE, is_room);
}

static void print_value(const struct type *t, const char *from, long shown, int is_room)
{
	if (t->kind != ARRAY && is_unset(t, from, is_room))
		return say("?");
	switch (t->kind) {
	case SIGNED:
	case UNSIGNED:
		fprintf(stdout, t->kind == SIGNED ? "%lld" : "%llu", load(t, from));
		break;
	case BOOLEAN:
		say(*from ? "true" : "false");
		break;
	case CHARACTER:
		say("'"), print_character(*from, '\''), say("'");
		break;
	case REAL: {
		double value = t->size == sizeof(float) ? *(float *)from : *(double *)from;
		if (value != value)
			say("nan"); /* whose sign differs by processor */
		else
			fprintf(stdout, "%.*g", t->size == sizeof(float) ? 7 : 15, value + 0.0);
		break;
	}
	case TEXT:
		print_text(from, t->length, 0);
		break;
	case STRUCTURE:
		for (int i = 0; i < t->length; i++) {
			say(i ? ", " : "{");
			print_value(t->members[i].type, from + t->members[i].offset, NONE, is_room);
		}
		say("}");
		break;
	case ARRAY:
		print_items(t->item, from, t->length, 0, is_room);
		break;
	case LIST:
	case TREE:
		print_nodes(t, *(char **)from);
		break;
	default:
		*(char **)from ? print_pointer(t, *(char **)from, shown, is_room) : say("NULL");
	}
}

/* print_place prints a returned pointer to an item of an argument by its place. */
static int print_place(const struct slot *result)
{
	if (result->type->kind != POINTER && result->type->kind != BLOCK)
		return 0;
	char *pointer = *(char **)result->value;
	for (const struct slot *s = slots; pointer && s < result; s++) {
		const struct block *b = s->type->kind == BLOCK ? block_holding(*(char **)s->value) : NULL;
		if (b && s->type->item->size && b == block_holding(pointer) && result->type->kind == POINTER) {
			fprintf(stdout, "&%s[%ld]", s->name, (long)(pointer - *(char **)s->value) / s->type->item->size);
			return 1;
		}
	}
	return 0;
}

static void print_result(struct slot *s)
{
	int is_returned = s == &slots[SLOTS - 1];
	enum kind kind = s->type->kind;
	char *pointer = kind == STRING || kind >= POINTER ? *(char **)s->value : NULL;
	fprintf(stdout, "%s = ", s->name);
	/* A function may be there to free its argument. */
	if (!is_returned && pointer && fault_of(pointer, kind == BLOCK ? 0 : 1) == freed)
		say(freed);
	else if (!is_returned || !print_place(s))
		print_value(s->type, s->value, amount_of(s->shown), s->is_room);
	say("\n");
}

int main(void)
{
	struct sigaction watch = {.sa_sigaction = cross_fence, .sa_flags = SA_SIGINFO | SA_ONSTACK};
	read_input();
	read_arguments();
	for (int i = 0; i < SLOTS; i++)
		if (fences[i].page && !usual_action.sa_flags)
			sigaction(SIGSEGV, &watch, &usual_action);
	make_call();

	/* The stream's buffer must not take a freed block's place before that is marked. */
	for (int i = 0; i < SLOTS; i++)
		if (slots[i].is_judged)
			reuse_freed(slots[i].type);
	for (long size = 24; size < 256 && slots[SLOTS - 1].is_judged && holds_pointers(slots[SLOTS - 1].type); size += 16)
		reuse(size, 2);
	say("==> after the call <==\n");
	for (int i = 0; i < SLOTS; i++) {
		struct slot *s = &slots[(i + SLOTS - 1) % SLOTS];
		if (s->is_judged)
			print_result(s);
		else if (s->type && (s->type->kind == LIST || s->type->kind == TREE))
			*(char **)s->value = NULL; /* what it has not returned, the function must have freed */
	}
	for (int i = 0; i < SLOTS; i++)
		if (fences[i].is_crossed)
			fprintf(stdout, "%s past the end of %s\n", is_all(fences[i].page, junk, PAGE) ? "read" : "wrote", slots[i].name);
	while (reused) {
		struct reused *next = reused->next;
		free(reused);
		reused = next;
	}
	return 0;
}
