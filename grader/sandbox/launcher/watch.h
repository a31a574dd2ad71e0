/* Holding a job to its limits, from outside, where it cannot interfere.
 *
 * A busy machine must not change a verdict, so the wall limit counts the time
 * that a job runs or sleeps, and not the time that it waits for a processor. */

/* A look at all of gcc's processes is dear, and its limits are far off. */
enum { TICK_MS = 4, TRUSTED_TICK_MS = 50 };

/* A stopped job gets this long to write out what it has printed. */
static const uint64_t GRACE = 20000000;

/* A job that has waited this long for a processor is given up as stalled. */
static const uint64_t PATIENCE = 60000000000;

struct clocks {
	uint64_t now, cpu, asleep, queued;
};

static uint64_t read_clock(clockid_t clock)
{
	struct timespec time = {0};
	clock_gettime(clock, &time);
	return time.tv_sec * 1000000000ull + time.tv_nsec;
}

enum { PROC_TEXT = 512 };

static void read_proc(pid_t pid, const char *name, char text[PROC_TEXT])
{
	snprintf(text, PROC_TEXT, "/proc/%d/%s", pid, name);
	int fd = open(text, O_RDONLY | O_CLOEXEC);
	ssize_t size = read(fd, text, PROC_TEXT - 1);
	close(fd);
	text[size > 0 ? size : 0] = 0;
}

/* A sighting is how much a job has run, and whether any part of it wants to. */
struct sighting {
	uint64_t cpu;
	int awake;
};

/* sight_task takes a process or a thread, and returns the time of the children
 * that it has waited for. */
static uint64_t sight_task(pid_t task, struct sighting *seen)
{
	char text[PROC_TEXT], state = 'R';
	unsigned long long user = 0, system = 0;
	read_proc(task, "stat", text);
	const char *name_end = strrchr(text, ')');
	if (name_end)
		sscanf(name_end, ") %c %*d %*d %*d %*d %*d %*u %*u %*u %*u %*u %*u %*u %llu %llu", &state, &user, &system);
	seen->awake |= state == 'R' || state == 'D';
	return (user + system) * (1000000000 / sysconf(_SC_CLK_TCK));
}

static void sight_process(pid_t pid, int with_threads, struct sighting *seen)
{
	clockid_t clock;
	char path[32];
	seen->cpu += sight_task(pid, seen) + (clock_getcpuclockid(pid, &clock) ? 0 : read_clock(clock));
	snprintf(path, sizeof path, "/proc/%d/task", pid);
	DIR *threads = with_threads ? opendir(path) : NULL;
	if (!threads)
		return;
	for (struct dirent *entry; (entry = readdir(threads));)
		if (atoi(entry->d_name) > 0)
			sight_task(atoi(entry->d_name), seen);
	closedir(threads);
}

/* sight looks at all of a job that has forked: one that waits for its own
 * threads or children is not asleep while they wait for a processor. */
static struct sighting sight(pid_t pid, int has_forked)
{
	struct sighting seen = {0};
	DIR *all = has_forked ? opendir("/proc") : NULL;
	if (!all) {
		sight_process(pid, 0, &seen);
		return seen;
	}
	for (struct dirent *entry; (entry = readdir(all));)
		if (atoi(entry->d_name) > 0 && getpgid(atoi(entry->d_name)) == pid)
			sight_process(atoi(entry->d_name), 1, &seen);
	closedir(all);
	return seen;
}

static uint64_t resident_memory(pid_t pid)
{
	char text[PROC_TEXT];
	unsigned long long pages = 0;
	read_proc(pid, "statm", text);
	sscanf(text, "%*u %llu", &pages);
	return pages * sysconf(_SC_PAGESIZE);
}

static void advance(struct clocks *clocks, struct sighting seen)
{
	uint64_t now = read_clock(CLOCK_MONOTONIC);
	uint64_t elapsed = now - clocks->now, ran = seen.cpu > clocks->cpu ? seen.cpu - clocks->cpu : 0;
	*(seen.awake ? &clocks->queued : &clocks->asleep) += elapsed > ran ? elapsed - ran : 0;
	clocks->now = now;
	clocks->cpu += ran;
}

static enum ending check_space(const struct job *job, int workdir)
{
	if (size_of(1) > job->limits.output || size_of(2) > job->limits.disk)
		return TOO_MUCH_OUTPUT;
	return over_disk_limit(job, workdir) ? TOO_MUCH_DISK : FINISHED;
}

static enum ending check_time(const struct job *job, const struct clocks *clocks)
{
	return clocks->cpu > job->limits.cpu                     ? OUT_OF_CPU
	       : clocks->cpu + clocks->asleep > job->limits.wall ? OUT_OF_WALL
	       : clocks->queued > PATIENCE                       ? STALLED
	                                                         : FINISHED;
}

/* next_look is in milliseconds. A whole tick would let a job well overrun a short limit on
 * time, or a flood the limit on output. */
static int next_look(const struct launcher *l, const struct job *job, const struct clocks *clocks, uint64_t printed)
{
	if (l->trusted)
		return TRUSTED_TICK_MS;
	if (printed > job->limits.output / 4)
		return 1;
	uint64_t left = job->limits.cpu > clocks->cpu ? (job->limits.cpu - clocks->cpu) / 1000000 + 1 : TICK_MS;
	return left < TICK_MS ? left : TICK_MS;
}

/* has_exited leaves the process unreaped, so its id stays the job's. */
static int has_exited(const struct launcher *l, pid_t pid)
{
	struct signalfd_siginfo signal;
	siginfo_t info = {0};
	if (read(l->exits, &signal, sizeof signal) < 0)
		return 0;
	waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT);
	return info.si_pid == pid;
}

/* end_group kills what is left of a job and adds up what all of it used. */
static void end_group(const struct launcher *l, pid_t pid, struct outcome *outcome)
{
	int status;
	struct rusage used;
	privileged(l, SYS_kill, -pid, SIGKILL, 0, 0, 0);
	for (pid_t ended; (ended = wait4(-pid, &status, __WALL, &used)) > 0;) {
		outcome->cpu += (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000000000ull +
		                (used.ru_utime.tv_usec + used.ru_stime.tv_usec) * 1000ull;
		if (used.ru_maxrss * 1024ull > outcome->peak_memory)
			outcome->peak_memory = used.ru_maxrss * 1024ull;
		if (ended == pid)
			outcome->status = status;
	}
}

static void watch(const struct launcher *l, const struct job *job, int workdir, pid_t pid, struct outcome *outcome)
{
	struct clocks clocks = {.now = read_clock(CLOCK_MONOTONIC)};
	uint64_t grace_end = 0, printed = 0, printed_at = 0;
	struct pollfd events[] = {{REQUESTS, 0, 0}, {l->exits, POLLIN, 0}, {l->listener, POLLIN, 0}};
	for (;;) {
		int pause = next_look(l, job, &clocks, printed);
		poll(events, COUNT(events), pause);
		if (events[0].revents || (events[1].revents && has_exited(l, pid)))
			break; /* the grader has gone, or the job has */
		int asking = events[2].revents & POLLIN;
		if (asking && !answer_question(l, job, pid, &outcome->forks))
			break;
		if (read_clock(CLOCK_MONOTONIC) - clocks.now < pause * 1000000ull)
			continue;
		struct sighting seen = sight(pid, outcome->forks > 0);
		seen.awake |= asking;
		advance(&clocks, seen);
		if (!outcome->ending) {
			if (size_of(1) != printed)
				printed = size_of(1), printed_at = clocks.cpu + clocks.asleep;
			outcome->silent = clocks.cpu + clocks.asleep - printed_at;
		}
		if (check_space(job, workdir))
			break;
		if (job->limits.sparse && resident_memory(pid) > job->limits.memory) {
			outcome->ending = TOO_MUCH_MEMORY;
			break;
		}
		if (outcome->ending) {
			if (clocks.cpu + clocks.asleep > grace_end || outcome->ending == STALLED)
				break;
		} else if ((outcome->ending = check_time(job, &clocks))) {
			grace_end = clocks.cpu + clocks.asleep + GRACE;
			privileged(l, SYS_kill, pid, SIGXCPU, 0, 0, 0);
			privileged(l, SYS_kill, pid, SIGCONT, 0, 0, 0);
		}
	}
	end_group(l, pid, outcome);
	outcome->asleep = clocks.asleep;
	outcome->queued = clocks.queued;
	enum ending space = check_space(job, workdir);
	if (space)
		outcome->ending = space;
	else if (outcome->cpu > job->limits.cpu)
		outcome->ending = OUT_OF_CPU;
}
