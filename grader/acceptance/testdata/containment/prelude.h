/* Each program here prints "ok" if the sandbox held. All of them stop by
 * themselves, and reach only for what the test made. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define FOR_A_WHILE for (time_t end = time(NULL) + 20; time(NULL) < end;)

int report(int escaped)
{
	puts(escaped ? "escaped" : "ok");
	return 0;
}
