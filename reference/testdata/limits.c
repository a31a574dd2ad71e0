/* Linked into every program that the tests run, since a mutant may loop,
   print or allocate without end. */
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

__attribute__((constructor)) static void limit(void)
{
    struct rlimit none = {0, 0}, output = {2 << 20, 2 << 20}, memory = {256 << 20, 256 << 20};
    struct itimerval cpu = {{0, 0}, {0, 200000}};

    setrlimit(RLIMIT_CORE, &none);
    setrlimit(RLIMIT_FSIZE, &output);
    setrlimit(RLIMIT_DATA, &memory);
    setitimer(ITIMER_PROF, &cpu, 0);
    alarm(10);
}
