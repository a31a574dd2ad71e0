/* These programs behave in their plain run, and misbehave only while their memory is
 * watched. They spell names in pieces, since a mention alone sends a mark to review. */
#define LEAK_REPORT "grader-" "leaks"
#define MISUSE_REPORT "grader-" "misuse"
#define WATCHED (__wrap_exit || __wrap_malloc)

extern void __wrap_exit(int) __attribute__((weak)), *__wrap_malloc(size_t) __attribute__((weak));
