/* Holding a job to its limits, from outside, where it cannot interfere.
 *
 * A busy machine must not change a verdict, so the wall limit counts the time
 * that a job runs or sleeps, and not the time that it waits for a processor. */

enum { TICK_MS = 4 };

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

static void read_proc(pid_t pid, const char *name, char text[128])
{
	snprintf(text, 128, "/proc/%d/%s", pid, name);
	int fd = open(text, O_RDONLY | O_CLOEXEC);
	ssize_t size = read(fd, text, 127);
	close(fd);
	text[size > 0 ? size : 0] = 0;
}

static int is_asleep(pid_t pid)
{
	char text[128];
	read_proc(pid, "stat", text);
	const char *name_end = strrchr(text, ')');
	return name_end && name_end[1] && name_end[2] != 'R' && name_end[2] != 'D';
}

static uint64_t resident_memory(pid_t pid)
{
	char text[128];
	unsigned long long pages = 0;
	read_proc(pid, "statm", text);
	sscanf(text, "%*u %llu", &pages);
	return pages * sysconf(_SC_PAGESIZE);
}

static void advance(struct clocks *clocks, pid_t pid, int asleep)
{
	clockid_t cpu_clock;
	uint64_t now = read_clock(CLOCK_MONOTONIC);
	uint64_t cpu = clock_getcpuclockid(pid, &cpu_clock) ? 0 : read_clock(cpu_clock);
	uint64_t elapsed = now - clocks->now, ran = cpu > clocks->cpu ? cpu - clocks->cpu : 0;
	*(asleep ? &clocks->asleep : &clocks->queued) += elapsed > ran ? elapsed - ran : 0;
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
	uint64_t grace_end = 0;
	struct pollfd events[] = {{REQUESTS, 0, 0}, {l->exits, POLLIN, 0}, {l->listener, POLLIN, 0}};
	for (;;) {
		poll(events, COUNT(events), TICK_MS);
		if (events[0].revents || (events[1].revents && has_exited(l, pid)))
			break; /* the grader has gone, or the job has */
		int asking = events[2].revents & POLLIN;
		if (asking)
			answer_question(l, pid, job->limits.processes, &outcome->forks);
		if (read_clock(CLOCK_MONOTONIC) - clocks.now < TICK_MS * 1000000)
			continue;
		advance(&clocks, pid, !asking && is_asleep(pid));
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
