/* Starting a job. The child borrows the launcher's memory until it calls exec,
 * which is what makes it cheap, and is how it reports a failure to get there. */

struct start {
	const struct launcher *launcher;
	const struct job *job;
	int workdir, ruleset;
	const char *step; /* what the child failed to do, or NULL */
	int error;
};

static int set_limit(int resource, uint64_t soft, uint64_t hard)
{
	struct rlimit limit = {soft, hard};
	return setrlimit(resource, &limit);
}

static int set_limits(const struct job *job)
{
	const struct limits *limits = &job->limits;
	/* One more than allowed, so that going over can be seen afterwards. */
	uint64_t file = (limits->disk > limits->output ? limits->disk : limits->output) + 1;
	/* The watch stops a job in time; this stops its children should the launcher die. */
	uint64_t seconds = limits->cpu / 1000000000 + 2;
	/* A lower ulimit will do for gcc; the grader sees to the exam's own stack. */
	struct rlimit stack;
	getrlimit(RLIMIT_STACK, &stack);
	if (stack.rlim_max > limits->stack)
		stack.rlim_max = limits->stack;
	set_limit(RLIMIT_CORE, 1, 1); /* 1, unlike 0, also keeps crash reporters away */
	return (!limits->sparse && set_limit(RLIMIT_AS, limits->memory, limits->memory)) ||
	       set_limit(RLIMIT_STACK, stack.rlim_max, stack.rlim_max) || set_limit(RLIMIT_FSIZE, file, file) ||
	       set_limit(RLIMIT_CPU, seconds, seconds) || set_limit(RLIMIT_NOFILE, 256, 256);
}

static int drop_privileges(const struct launcher *l)
{
	if (l->uid >= 0)
		return privileged(l, SYS_setgroups, 0, 0, 0, 0, 0) ||
		       privileged(l, SYS_setresgid, l->uid, l->uid, l->uid, 0, 0) ||
		       privileged(l, SYS_setresuid, l->uid, l->uid, l->uid, 0, 0);
	/* The jail's user 0 must not even seem to regain capabilities at exec, or
	 * the kernel turns address randomisation back on. Other users have none to
	 * regain, and may not make this call. */
	enum { NO_ROOT_FOR_GOOD = 3 };
	privileged(l, SYS_prctl, PR_SET_SECUREBITS, NO_ROOT_FOR_GOOD, 0, 0, 0);
	uint32_t header[2] = {0x20080522, 0}, none[6] = {0};
	return privileged(l, SYS_capset, (long)header, (long)none, 0, 0, 0);
}

static int become_job(void *argument)
{
	struct start *start = argument;
	const struct launcher *l = start->launcher;
	const struct job *job = start->job;
	sigset_t none;
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	if (privileged(l, SYS_setpgid, 0, 0, 0, 0, 0) || fchdir(start->workdir))
		start->step = "enter the working directory";
	else if (l->kind == LANDLOCK && enter_ruleset(l, start->ruleset))
		start->step = "enter Landlock";
	else if (l->alone && signal_only_self(l))
		start->step = "confine the job's signals";
	else if (set_limits(job))
		start->step = "set the limits (is ulimit lower than grader.yaml asks?)";
	else if (l->kind != NONE && drop_privileges(l))
		start->step = "drop privileges";
	else if (privileged(l, SYS_prctl, PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0))
		start->step = "tie the job to the launcher";
	else if (job->has_program ? privileged(l, CALL_EXECVEAT, PROGRAM, (long)"", (long)job->args, (long)job->env, AT_EMPTY_PATH)
	                          : execve(job->args[0], job->args, job->env))
		start->step = job->args[0];
	start->error = errno;
	_exit(127);
}

static pid_t spawn(const struct launcher *l, const struct job *job, int workdir)
{
	char stack[64 << 10] __attribute__((aligned(16)));
	struct start start = {l, job, workdir, l->kind == LANDLOCK ? make_ruleset(l, workdir) : -1, NULL, 0};
	pid_t pid = clone(become_job, stack + sizeof stack, CLONE_VM | CLONE_VFORK | SIGCHLD, &start, l->pass);
	int error = errno;
	if (start.ruleset >= 0)
		close(start.ruleset);
	if (pid < 0 || start.step) {
		remove_workdir(job, workdir);
		errno = pid < 0 ? error : start.error;
		must(-1, pid < 0 ? "start a process" : start.step);
	}
	return pid;
}
