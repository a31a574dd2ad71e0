/* Linked into a program that gcc has instrumented, to count what one run does:
 * the blocks that it enters, in what order, and how its comparisons come out.
 * At exit it writes the counts to a file; probe.go reads them, and defines MOST_STEPS. */
#define _GNU_SOURCE
#include <printf.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum kind { BLOCK = 1, PATH, COMPARISON, ROUNDING, GAP, ABANDONED };
enum { SLOTS = 1 << 13 };

static struct event {
	uint64_t key, count;
} events[SLOTS];
static unsigned used;

/* find returns NULL if there is no room for a new event. */
static struct event *find(enum kind kind, uint64_t detail)
{
	uint64_t key = (uint64_t)kind << 56 | (detail & ((1ull << 56) - 1));
	unsigned slot = key * 0x9e3779b97f4a7c15 >> 51;
	while (events[slot].key && events[slot].key != key)
		slot = (slot + 1) % SLOTS;
	/* Paths can be very many, and must leave room for the rest. */
	if (!events[slot].key && used >= (kind == PATH ? SLOTS / 2 : SLOTS - SLOTS / 8) && kind != ABANDONED)
		return NULL;
	used += !events[slot].key;
	events[slot].key = key;
	return &events[slot];
}

static void count(enum kind kind, uint64_t detail)
{
	struct event *event = find(kind, detail);
	if (event)
		event->count++;
}

#define CALLER ((uintptr_t)__builtin_return_address(0))

void __sanitizer_cov_trace_pc(void)
{
	static uint64_t last, before_last, steps;
	if (++steps == MOST_STEPS) {
		count(ABANDONED, 0);
		exit(0);
	}
	count(BLOCK, CALLER);
	count(PATH, (before_last << 36) ^ (last << 18) ^ CALLER);
	before_last = last;
	last = CALLER;
}

/* A comparison is far below, just below, equal, just above or far above. */
static void compare(uintptr_t site, double difference)
{
	count(COMPARISON, site << 3 | ((difference >= -1) + (difference >= 0) + (difference > 0) + (difference > 1)));
	/* A gap keeps the difference that is nearest to 0, as twice its size, plus 1 if it is
	 * below and 2 if not. Fractions are left out, since right programs differ at their edges. */
	if (!(-1e15 < difference && difference < 1e15) || difference != (int64_t)difference)
		return;
	uint64_t gap = difference < 0 ? -2 * difference + 1 : 2 * difference + 2;
	struct event *event = find(GAP, site);
	if (event && (!event->count || gap < event->count))
		event->count = gap;
}

/* A division by a constant compares what is divided with the nearest multiple. */
void grader_divide(double dividend, double divisor)
{
	if (divisor >= 4 && 0 <= dividend && dividend < 1e15)
		compare(CALLER, dividend - divisor * (uint64_t)(dividend / divisor + 0.5));
}

#define COMPARE(name, type) \
	void __sanitizer_cov_trace_##name(type a, type b) { compare(CALLER, (double)a - (double)b); }

COMPARE(cmp1, int8_t) COMPARE(const_cmp1, int8_t)
COMPARE(cmp2, int16_t) COMPARE(const_cmp2, int16_t)
COMPARE(cmp4, int32_t) COMPARE(const_cmp4, int32_t)
COMPARE(cmp8, int64_t) COMPARE(const_cmp8, int64_t)
COMPARE(cmpf, float) COMPARE(cmpd, double)

/* Each case of a switch is a block of its own. */
void __sanitizer_cov_trace_switch(uint64_t value, uint64_t *cases) { (void)value, (void)cases; }

/* print_number stands in for printf's %f. It notes a number
 * that is halfway between two roundings, where right programs may differ. */
static int print_number(FILE *stream, const struct printf_info *info, const void *const *args)
{
	double number = info->is_long_double ? *(const long double *)args[0] : *(const double *)args[0];
	int places = info->prec < 0 ? 6 : info->prec;
	double scaled = number < 0 ? -number : number;
	for (int i = 0; i < places; i++)
		scaled *= 10;
	double off = scaled < 1e15 ? scaled - (uint64_t)scaled - 0.5 : 1, noise = 3e-3 + (scaled < 1e5 ? scaled * 3e-7 : 0);
	if (-noise < off && off < noise)
		count(ROUNDING, 0);
	/* %F prints the same, and is still the library's. */
	return fprintf(stream, info->left ? "%-*.*F" : "%*.*F", info->width, places, number);
}

static int number_type(const struct printf_info *info, size_t room, int *types, int *sizes)
{
	if (room > 0)
		*types = PA_DOUBLE | (info->is_long_double ? PA_FLAG_LONG_DOUBLE : 0), *sizes = sizeof(double);
	return 1;
}

__attribute__((constructor)) static void watch_rounding(void)
{
	register_printf_specifier('f', print_number, number_type);
}

__attribute__((destructor)) static void write_events(void)
{
	FILE *file = fopen("grader-events", "wb");
	for (int slot = 0; file && slot < SLOTS; slot++)
		if (events[slot].key)
			fwrite(&events[slot], sizeof *events, 1, file);
	if (file)
		fclose(file);
}
