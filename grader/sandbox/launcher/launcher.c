/* The launcher runs jobs for the grader, one at a time, until its pipe closes.
 *
 *   launcher KIND UID TRUST DIR PATH...
 *
 * KIND is namespaces, landlock or none. Jobs run as UID (-1: the launcher's
 * own) and may read each PATH. TRUST is "trusted" for gcc, which may fork and
 * share memory freely. Outside the namespaces, working directories are in DIR.
 *
 * It is C because Go has no hook between fork and exec. What is slow is done
 * once: the mounts (jail.h) and the seccomp filter (filter.h). For each job
 * (wire.h) it makes a working directory (workdir.h), starts the program
 * (spawn.h), holds it to its limits (watch.h) and answers.
 *
 * Descriptors 0 to 2 belong to the job; requests and answers travel on others
 * that close at exec. A failure of the launcher's own is an answer of its own
 * kind, so it can never pass for a program's exit. */
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <ftw.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { MOST_FILES = 256 }; /* in a working directory */

enum kind { NAMESPACES, LANDLOCK, NONE };

struct launcher {
	enum kind kind;
	int uid, trusted;
	const char *dir;
	/* What jobs may read, and an O_PATH descriptor for each. */
	int path_count, *path_fds;
	char **paths;
	/* The secret that lets the launcher through its own filter. */
	uint64_t pass;
	uint64_t disk_cap;
	int listener; /* for the filter's questions, or -1 */
	int alone;    /* there is a filter but no listener, so jobs cannot fork */
	int exits;    /* a signalfd for SIGCHLD */
};

/* privileged makes a system call that the filter refuses to jobs. */
static long privileged(const struct launcher *l, long call, long a, long b, long c, long d, long e)
{
	return syscall(call, a, b, c, d, e, l->pass);
}

#include "wire.h"

#include "filter.h"
#include "jail.h"
#include "landlock.h"
#include "workdir.h"

#include "spawn.h"
#include "watch.h"

/* probe is the self-test, run as a job that may not fork. It prints the stack
 * that it was given, and whether anyone was asked about the fork. If confined,
 * it must not reach outside. */
static int probe(const char *outside)
{
	struct rlimit stack;
	getrlimit(RLIMIT_STACK, &stack);
	fprintf(stderr, "%llu %d\n", (unsigned long long)stack.rlim_cur, *outside && fork() < 0 && errno == ENOSYS);
	if (!*outside)
		return 0;
	if (open(outside, O_RDONLY) >= 0)
		return puts("a program could read the machine's files"), 1;
	if (syscall(SYS_socket, 1, 1, 0) >= 0)
		return puts("a program could open a socket"), 1;
	if (open("scratch", O_WRONLY | O_CREAT, 0600) < 0)
		return puts("a program could not write in its own directory"), 1;
	return 0;
}

/* take_over_process gives every job the same start, whatever the grader
 * inherited from its shell. */
static void take_over_process(struct launcher *l)
{
	must(dup3(0, REQUESTS, O_CLOEXEC), "move the request pipe");
	must(dup3(2, PROGRAM, O_CLOEXEC), "reserve a descriptor");
	must(dup3(1, ANSWERS, O_CLOEXEC), "move the answer pipe");
	DIR *open_fds = opendir("/proc/self/fd");
	must(open_fds ? 0 : -1, "read /proc");
	for (struct dirent *entry; (entry = readdir(open_fds));)
		if (atoi(entry->d_name) > 2)
			fcntl(atoi(entry->d_name), F_SETFD, FD_CLOEXEC);
	closedir(open_fds);

	struct rlimit files;
	getrlimit(RLIMIT_NOFILE, &files);
	files.rlim_cur = files.rlim_max;
	setrlimit(RLIMIT_NOFILE, &files);
	umask(0);
	personality(ADDR_NO_RANDOMIZE); /* Docker refuses; zeroed variables still help */

	sigset_t blocked;
	for (int number = 1; number < NSIG; number++)
		signal(number, SIG_DFL);
	sigemptyset(&blocked);
	sigaddset(&blocked, SIGCHLD);
	l->exits = must(signalfd(-1, &blocked, SFD_CLOEXEC | SFD_NONBLOCK), "watch for exits");
	sigaddset(&blocked, SIGPIPE); /* a dead grader must not stop the clean-up */
	sigprocmask(SIG_SETMASK, &blocked, NULL);
	must(prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0), "adopt orphans");
}

int main(int argc, char **argv)
{
	if (argc == 3 && !strcmp(argv[1], "probe"))
		return probe(argv[2]);
	if (argc < 5)
		return 2;
	struct launcher l = {
		.kind = !strcmp(argv[1], "namespaces") ? NAMESPACES : !strcmp(argv[1], "landlock") ? LANDLOCK : NONE,
		.uid = atoi(argv[2]),
		.trusted = !strcmp(argv[3], "trusted"),
		.dir = argv[4],
		.path_count = argc - 5,
		.paths = argv + 5,
		.listener = -1,
	};
	take_over_process(&l);
	l.path_fds = allocate(l.path_count * sizeof(int));
	for (int i = 0; i < l.path_count; i++)
		l.path_fds[i] = must(open(l.paths[i], O_PATH | O_CLOEXEC), l.paths[i]);
	if (l.kind == NAMESPACES)
		build_jail(&l);
	else
		must(chdir(l.dir), l.dir);
	if (l.kind != NONE) {
		must(prctl(PR_SET_DUMPABLE, 0, 0, 0, 0), "hide the launcher's memory");
		install_filter(&l);
	}

	for (struct job job; read_job(&job); free_job(&job)) {
		struct outcome outcome = {0};
		if (job.program.size)
			keep_program(&l, job.program);
		int workdir = make_workdir(&l, &job);
		watch(&l, &job, workdir, spawn(&l, &job, workdir), &outcome);
		if (outcome.ending != TOO_MUCH_DISK && !has_room(&l, LEAST_ROOM))
			no_room(&job, workdir);
		answer(&job, &outcome, workdir);
		remove_workdir(&job, workdir);
	}
	if (l.kind != NAMESPACES)
		unlinkat(AT_FDCWD, l.dir, AT_REMOVEDIR); /* the grader may be dead, and unable to */
	return 0;
}
