/* Runs a program's main many times in one process: once for each candidate edit and
 * case. Between runs it puts the program's variables back, and it keeps the program's
 * files and heap in memory. A run ends by a jump, also on a crash or after its steps.
 *
 * It reads grader-plan, and writes to grader-results a line for each candidate. It is
 * only a sieve: a program can upset it, and whatever passes is built and run afresh. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <ucontext.h>
#include <unistd.h>

enum { WHOLE = 1000000, MOST_FILES = 16, MOST_PLACES = 1 << 13, BUCKETS = 1 << 12, HEAP = 32 << 20, STACK = 2 << 20 };
enum { FLOOD_STEPS = 4000 };
enum ending { RUNNING, ENDED, CRASHED, ENDLESS };

struct text { long size; char *bytes; };
struct file { struct text name, content; };
struct output { char *bytes; long size, room; };

struct trial_case {
	long floor, steps, lowest_status, highest_status, status_is_all, argc, files;
	char **argv;
	struct file *file; /* the first is standard input */
	struct text expected;
	/* The rest describe the expected output, and are filled in when a run first misses it. */
	long tokens;
	uint64_t sequence;
	int *grams;
};

/* All of it lives apart from the program's variables, out of reach of an overrun. */
static __thread struct state {
	char *plan, *saved, *heap, *stack;
	long heap_used, steps, half, outputs, opened, ending, status, touches, naps, sleepy_ticks;
	struct text output_name[MOST_FILES];
	struct output output[MOST_FILES];
	FILE *open[MOST_FILES * 4];
	uint64_t sequence; /* a hash of the grams last visited, in order */
	struct trial_case *now;
	sigjmp_buf back;
	ucontext_t program;
	int used[BUCKETS], touched[BUCKETS];
} *s;

/* The switched program reads these. */
int grader_number;
const char *grader_text;
unsigned short grader_on[MOST_PLACES];
/* A watched program adds to these. */
__thread int grader_counts[MOST_PLACES];

extern char __data_start[], _end[];
int __real_main(int, char **);
int __real_fclose(FILE *);
void *__real_realloc(void *, size_t);

static void *reserve(size_t size) { return mmap64(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0); }

static void stop(enum ending ending)
{
	s->ending = ending;
	siglongjmp(s->back, 1);
}

static void crashed(int number)
{
	if (s->ending != RUNNING)
		_exit(number);
	stop(CRASHED);
}

/* A run that has damaged one of the library's locks sleeps for ever. It is told from one
 * that only waits for a processor by giving that up of its own accord, tick after tick. */
static void tick(int number)
{
	struct rusage usage;
	getrusage(RUSAGE_SELF, &usage);
	s->sleepy_ticks = usage.ru_nvcsw > s->naps ? s->sleepy_ticks + 1 : 0;
	s->naps = usage.ru_nvcsw;
	if (s->sleepy_ticks > 4)
		_exit(number);
}

void grader_step(void)
{
	if (--s->steps < 0)
		stop(ENDLESS);
	/* What is still counted at the end is what goes on for ever. */
	if (s->steps == s->half)
		memset(grader_counts, 0, sizeof grader_counts);
}

int grader_compare(double a, double b)
{
	return (int[]){a < b, a <= b, a > b, a >= b, a == b, a != b}[grader_number];
}

void __wrap_exit(int status)
{
	s->status = status & 255;
	stop(ENDED);
}

void *__wrap_malloc(size_t size)
{
	size_t taken = (size + 47) & ~(size_t)15;
	if (size > HEAP || s->heap_used + taken > HEAP)
		return NULL;
	size_t *block = (size_t *)(s->heap + s->heap_used);
	s->heap_used += taken;
	block[0] = size + 1;
	return block + 2;
}

static int in_heap(void *memory) { return (char *)memory > s->heap && (char *)memory < s->heap + HEAP; }

void *__wrap_calloc(size_t count, size_t size) { return __wrap_malloc(count * size); }

void __wrap_free(void *memory)
{
	if (in_heap(memory) && !((size_t *)memory)[-2])
		stop(CRASHED);
	if (in_heap(memory))
		((size_t *)memory)[-2] = 0;
}

void *__wrap_realloc(void *memory, size_t size)
{
	if (memory && !in_heap(memory))
		return __real_realloc(memory, size);
	void *moved = __wrap_malloc(size);
	size_t old = memory ? ((size_t *)memory)[-2] - 1 : 0;
	return moved && memory ? memcpy(moved, memory, old < size ? old : size) : moved;
}

static ssize_t capture(void *cookie, const char *bytes, size_t size)
{
	struct output *out = cookie;
	if (out->size + (long)size <= out->room) {
		memcpy(out->bytes + out->size, bytes, size);
		out->size += size;
	} else if (out->room && s->ending == RUNNING && s->half < 0) {
		stop(ENDLESS);
	} else if (out->room && s->steps > FLOOD_STEPS) {
		/* A flood is watched just long enough to see which loop it is. */
		s->steps = FLOOD_STEPS, s->half = FLOOD_STEPS - 1;
	}
	return size;
}

static FILE *track(FILE *file)
{
	if (s->opened == MOST_FILES * 4) {
		__real_fclose(file);
		stop(ENDLESS);
	}
	if (file)
		__fsetlocking(file, FSETLOCKING_BYCALLER);
	return s->open[s->opened++] = file;
}

static FILE *writer(const char *name)
{
	long i = 0;
	while (i < s->outputs && fnmatch(s->output_name[i].bytes, name, 0))
		i++;
	FILE *file = track(fopencookie(&s->output[i], "w", (cookie_io_functions_t){.write = capture}));
	if (file && i < s->outputs && strchr(s->output_name[i].bytes, '*'))
		fputs(name, file); /* under a pattern, the name is part of the answer */
	return file;
}

static FILE *reader(struct text content) { return track(fmemopen(content.bytes, content.size, "r")); }

FILE *__wrap_fopen(const char *name, const char *mode)
{
	name += strncmp(name, "./", 2) ? 0 : 2;
	for (long i = 1; *mode == 'r' && i < s->now->files; i++)
		if (!strcmp(s->now->file[i].name.bytes, name))
			return reader(s->now->file[i].content);
	errno = ENOENT;
	return *mode == 'r' ? NULL : writer(name);
}

FILE *__wrap_freopen(const char *name, const char *mode, FILE *old)
{
	FILE *file = __wrap_fopen(name, mode);
	return file ? *(old == stdin ? &stdin : old == stdout ? &stdout : &stderr) = file : NULL;
}

int __wrap_fclose(FILE *file)
{
	for (long i = 0; file && i < s->opened; i++)
		if (s->open[i] == file) {
			s->open[i] = NULL;
			return __real_fclose(file);
		}
	stop(CRASHED);
	return EOF;
}

/* Nothing that is tried may wait. */
int __wrap_system(const char *command) { return !command; }
unsigned __wrap_sleep(void) { return 0; }
int __wrap_usleep(void) { return 0; }
int __wrap_nanosleep(void) { return 0; }

static long number(void) { return strtol(s->plan, &s->plan, 10); }

static struct text text(void)
{
	struct text t = {number(), NULL};
	t.bytes = s->plan + 1;
	s->plan = t.bytes + t.size + 1;
	t.bytes[t.size] = 0;
	return t;
}

/* each_gram visits a hash of each word, number, symbol and line break, and of each
 * together with the one before. It returns how many there were. */
static long each_gram(struct text t, void (*visit)(unsigned bucket))
{
	long count = 0;
	unsigned before = 0;
	s->sequence = 0;
	for (unsigned char *at = (unsigned char *)t.bytes, *end = at + t.size; at < end; at++) {
		if (*at == ' ' || *at == '\t' || *at == '\r' || (*at == '\n' && (at + 1 == end || at[1] == '\n')))
			continue;
		unsigned hash = *at * 2654435761u;
		while (*at >= '0' && at + 1 < end && at[1] >= '0' && (*at <= '9' ? at[1] <= '9' : *at >= 'A' && at[1] >= 'A'))
			hash = (hash ^ *++at) * 16777619u;
		visit((hash >> 16) % BUCKETS);
		visit(((hash + before * 31) * 2654435761u >> 16) % BUCKETS);
		before = hash, count += 2, s->sequence = s->sequence * 1099511628211u + hash;
	}
	return count;
}

static void expect(unsigned bucket) { s->now->grams[bucket]++; }

static void match(unsigned bucket)
{
	if (s->used[bucket] < s->now->grams[bucket]) {
		if (!s->used[bucket]++)
			s->touched[s->touches++] = bucket;
	}
}

/* line_end returns where the blanks from an offset end if their line ends there, or else the offset. */
static long line_end(struct text t, long from)
{
	long at = from;
	while (at < t.size && (t.bytes[at] == ' ' || t.bytes[at] == '\t'))
		at++;
	return at == t.size || t.bytes[at] == '\n' ? at : from;
}

/* are_aligned takes two texts that have the same words. */
static int are_aligned(struct text a, struct text b)
{
	for (long i = 0, j = 0;; i++, j++) {
		/* A run of blanks is looked at only from its start. */
		if (i == 0 || (a.bytes[i - 1] != ' ' && a.bytes[i - 1] != '\t'))
			i = line_end(a, i), j = line_end(b, j);
		if (i == a.size || j == b.size)
			return 1;
		if (a.bytes[i] != b.bytes[j])
			return 0;
	}
}

/* closeness is WHOLE for the expected output itself, and nearly that if only blanks differ. */
static long closeness(struct text printed)
{
	struct trial_case *c = s->now;
	long same = 0, matched = 0;
	if (printed.size == c->expected.size && !memcmp(printed.bytes, c->expected.bytes, printed.size))
		return WHOLE;
	while (same < printed.size && same < c->expected.size && printed.bytes[same] == c->expected.bytes[same])
		same++;
	if (!c->grams) {
		c->grams = reserve(BUCKETS * sizeof *c->grams);
		c->tokens = each_gram(c->expected, expect), c->sequence = s->sequence;
	}
	s->touches = 0;
	long count = each_gram(printed, match);
	for (long i = 0; i < s->touches; i++)
		matched += s->used[s->touched[i]], s->used[s->touched[i]] = 0;
	if (s->sequence == c->sequence && are_aligned(printed, c->expected))
		return WHOLE - 1;
	/* Bags of grams miss some changes of order, so being right for longer counts too. */
	long start = 999 * same / (c->expected.size + printed.size - same);
	return start + (s->sequence == c->sequence ? WHOLE - 1000 : (WHOLE - 2000) * (2 * matched + 1) / (count + c->tokens + 1));
}

static void call_main(void) { __wrap_exit(__real_main(s->now->argc, s->now->argv)); }

static long run(struct trial_case *c, int watching)
{
	memcpy(__data_start, s->saved, _end - __data_start);
	memset(s->heap, 0, s->heap_used);
	memset(s->stack + STACK - 4096, 0, 4096);
	s->now = c, s->steps = c->steps, s->half = watching ? c->steps / 2 : -1;
	s->heap_used = s->opened = s->status = s->sleepy_ticks = 0, s->ending = RUNNING;
	for (long i = 0; i < s->outputs; i++)
		s->output[i].size = 0, s->output[i].room = 4 * c->expected.size + 5000;
	stdin = reader(c->file[0].content), stdout = writer(""), stderr = writer("stderr");
	if (!sigsetjmp(s->back, 0)) {
		s->program.uc_stack = (stack_t){s->stack, 0, STACK};
		makecontext(&s->program, call_main, 0);
		setcontext(&s->program);
	}
	for (long i = 0; i < s->opened; i++)
		if (s->open[i])
			__real_fclose(s->open[i]);
	struct text all = {s->output[0].size, s->output[0].bytes};
	for (long i = 1; i < s->outputs; i++)
		all.size = (char *)mempcpy(all.bytes + all.size, s->output[i].bytes, s->output[i].size) - all.bytes;
	long score = c->status_is_all ? WHOLE : closeness(all);
	return s->ending == ENDED && c->lowest_status <= s->status && s->status <= c->highest_status ? score : score / 10 * 9;
}

static long read_case(struct trial_case *c)
{
	c->floor = number(), c->steps = number();
	c->lowest_status = number(), c->highest_status = number(), c->status_is_all = number();
	c->argc = number();
	c->argv = reserve((c->argc + 1) * sizeof *c->argv);
	for (long i = 0; i < c->argc; i++)
		c->argv[i] = text().bytes;
	c->files = number();
	c->file = reserve(c->files * sizeof *c->file);
	for (long i = 0; i < c->files; i++)
		c->file[i].name = text(), c->file[i].content = text();
	c->expected = text();
	return c->expected.size;
}

/* The pick becomes part of the variables that each run starts from. */
#define SAVED(variable) (*(__typeof__(variable) *)(s->saved + ((char *)&(variable) - __data_start)))

static void read_pick(void)
{
	SAVED(grader_number) = number();
	SAVED(grader_text) = text().bytes;
	memset(SAVED(grader_on), 0, sizeof grader_on);
	for (long hosts = number(); hosts > 0; hosts--) {
		long place = number();
		SAVED(grader_on)[place] = number();
	}
}

/* Students name their own functions read, write and open, so none of those is called. */
static void prepare(void)
{
	s = reserve(sizeof *s);
	int plan = syscall(SYS_openat, AT_FDCWD, "grader-plan", O_RDONLY);
	s->plan = mmap64(NULL, lseek64(plan, 0, SEEK_END), PROT_READ | PROT_WRITE, MAP_PRIVATE, plan, 0);
	s->heap = reserve(HEAP), s->saved = reserve(_end - __data_start), s->ending = ENDED;
	s->stack = (char *)reserve(STACK + (2 << 16)) + (1 << 16);
	mprotect(s->stack - (1 << 16), 1 << 16, PROT_NONE);
	mprotect(s->stack + STACK, 1 << 16, PROT_NONE);
	memcpy(s->saved, __data_start, _end - __data_start);
	getcontext(&s->program);
	struct sigaction action = {.sa_handler = crashed, .sa_flags = SA_ONSTACK | SA_NODEFER};
	const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
	for (unsigned i = 0; i < sizeof numbers / sizeof *numbers; i++)
		sigaction(numbers[i], &action, NULL);
	sigaction(SIGALRM, &(struct sigaction){.sa_handler = tick, .sa_flags = SA_ONSTACK | SA_RESTART}, NULL);
	setitimer(ITIMER_REAL, &(struct itimerval){{0, 10000}, {0, 10000}}, NULL);
}

int __wrap_main(void)
{
	prepare();
	int results = syscall(SYS_openat, AT_FDCWD, "grader-results", O_WRONLY | O_CREAT, 0600);
	long places = number(), longest = 0;
	s->outputs = number();
	for (long i = 0; i < s->outputs; i++)
		s->output_name[i] = text();
	long cases = number();
	struct trial_case *all = reserve(cases * sizeof *all);
	for (long i = 0; i < cases; i++) {
		long size = read_case(&all[i]);
		longest = size > longest ? size : longest;
	}
	for (long i = 0; i < s->outputs; i++)
		s->output[i].bytes = reserve((4 * longest + 5000) * s->outputs);
	char *line = reserve(cases * (40 + 12 * places) + 1);
	for (long candidates = number(); candidates > 0; candidates--) {
		read_pick();
		char *end = line;
		for (long i = 0; i < cases; i++) {
			memset(grader_counts, 0, places * sizeof *grader_counts);
			long score = run(&all[i], places > 0);
			end += sprintf(end, "%ld %ld %ld ", score, s->ending, all[i].steps - s->steps);
			for (long place = 0; place < places; place++)
				end += sprintf(end, "%d ", grader_counts[place]);
			if (score < all[i].floor)
				break;
		}
		*end++ = '\n';
		syscall(SYS_write, results, line, end - line);
	}
	_exit(0);
}
