/* The seccomp filter: a list of what is allowed. Anything else fails with
 * ENOSYS, which C libraries take quietly and work around.
 *
 * Installing a filter costs as much as a small program's whole run, so the
 * launcher installs it once, on itself, and jobs inherit it. The launcher's own
 * calls get through by carrying a random pass in an unused argument.
 *
 * Signals and forks are put to the launcher, which knows whose processes are
 * whose. That needs no per-user limit, so it works for root and in Landlock. */
#include <linux/filter.h>

/* The kernel's interface is spelt out, as toolchains ship old headers. */
enum { RET_ERRNO = 0x00050000, RET_ASK = 0x7fc00000, RET_ALLOW = 0x7fff0000, NEW_LISTENER = 8 };

struct call {
	int number;
	uint32_t arch;
	uint64_t address, args[6];
};

struct question {
	uint64_t id;
	uint32_t pid, flags;
	struct call call;
};

struct reply {
	uint64_t id;
	int64_t value;
	int32_t error;
	uint32_t proceed;
};

#if defined __x86_64__
enum { ARCH = 0xc000003e, CALL_SECCOMP = 317, CALL_GETRANDOM = 318, CALL_MEMFD = 319, CALL_EXECVEAT = 322 };
#elif defined __aarch64__
enum { ARCH = 0xc00000b7, CALL_SECCOMP = 277, CALL_GETRANDOM = 278, CALL_MEMFD = 279, CALL_EXECVEAT = 281 };
#else
#error "the sandbox supports amd64 and arm64"
#endif

/* Left out on purpose: sockets; mkdir, links, chmod, utimes and xattrs, which
 * outlive a job or escape Landlock; fallocate, memfd and shared memory, which
 * escape the limits; setsid and setpgid, which would escape the final kill. */
static const int allowed_calls[] = {
	SYS_read, SYS_write, SYS_close, SYS_munmap, SYS_mprotect, SYS_brk, SYS_mremap,
	SYS_madvise, SYS_msync, SYS_fstat, SYS_newfstatat, SYS_lseek, SYS_pread64, SYS_pwrite64,
	SYS_readv, SYS_writev, SYS_faccessat, SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_fchdir,
	SYS_unlinkat, SYS_renameat, SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_umask, SYS_dup,
	SYS_dup3, SYS_pipe2, SYS_ppoll, SYS_pselect6, SYS_execve, SYS_wait4, SYS_waitid, SYS_exit,
	SYS_exit_group, SYS_futex, SYS_set_tid_address, SYS_set_robust_list, SYS_rt_sigaction,
	SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigtimedwait, SYS_rt_sigpending,
	SYS_sigaltstack, SYS_restart_syscall, SYS_nanosleep, SYS_clock_nanosleep, SYS_clock_gettime,
	SYS_clock_getres, SYS_gettimeofday, SYS_times, SYS_getrusage, SYS_setitimer, SYS_getitimer,
	SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getuid, SYS_geteuid, SYS_getgid,
	SYS_getegid, SYS_getrlimit, SYS_setrlimit, SYS_uname, SYS_sysinfo, SYS_sched_yield,
	SYS_sched_getaffinity, CALL_GETRANDOM,
#ifdef __x86_64__
	SYS_arch_prctl, SYS_access, SYS_stat, SYS_lstat, SYS_readlink, SYS_getdents, SYS_unlink,
	SYS_rename, SYS_creat, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_pause, SYS_alarm, SYS_time,
	SYS_getpgrp,
#endif
};

struct filter {
	unsigned short size;
	struct sock_filter *code;
};

static void emit(struct filter *f, int code, uint32_t value, int if_true, int if_false)
{
	f->code[f->size++] = (struct sock_filter){code, if_true, if_false, value};
}

static void load(struct filter *f, uint32_t offset) { emit(f, BPF_LD | BPF_W | BPF_ABS, offset, 0, 0); }
static void decide(struct filter *f, uint32_t action) { emit(f, BPF_RET | BPF_K, action, 0, 0); }

static void skip_unless(struct filter *f, uint32_t value, int count)
{
	emit(f, BPF_JMP | BPF_JEQ | BPF_K, value, 0, count);
}

/* rule and rule_if expect the call's number to be loaded, and leave it so. */
static void rule(struct filter *f, int call, uint32_t action)
{
	skip_unless(f, call, 1);
	decide(f, action);
}

/* rule_if applies when the masked low half of an argument equals value. */
static void rule_if(struct filter *f, int call, int arg, uint32_t mask, uint32_t value, uint32_t action)
{
	skip_unless(f, call, 5);
	load(f, offsetof(struct call, args[arg]));
	emit(f, BPF_ALU | BPF_AND | BPF_K, mask, 0, 0);
	skip_unless(f, value, 1);
	decide(f, action);
	load(f, offsetof(struct call, number));
}

static void allow_pass(struct filter *f, int arg, uint64_t pass)
{
	load(f, offsetof(struct call, args[arg]));
	skip_unless(f, pass, 3);
	load(f, offsetof(struct call, args[arg]) + 4);
	skip_unless(f, pass >> 32, 1);
	decide(f, RET_ALLOW);
	load(f, offsetof(struct call, number));
}

/* allow_open refuses O_TRUNC without write access: older Landlock misses it. */
static void allow_open(struct filter *f, int call, int flags)
{
	rule_if(f, call, flags, O_TRUNC | O_ACCMODE, O_TRUNC | O_RDONLY, RET_ERRNO | EACCES);
	rule_if(f, call, flags, O_ACCMODE, O_ACCMODE, RET_ERRNO | EACCES);
	rule(f, call, RET_ALLOW);
}

/* load_filter returns the listener, or if the launcher is alone, 0; or else -1. */
static int load_filter(const struct launcher *l)
{
	const uint32_t signal_action = l->alone ? RET_ALLOW : RET_ASK;
	const uint32_t fork_action = l->trusted ? RET_ALLOW : RET_ASK;
	const uint32_t new_namespaces = 0x7e020000;
	struct sock_filter code[512];
	struct filter f = {0, code};

	load(&f, offsetof(struct call, arch));
	emit(&f, BPF_JMP | BPF_JEQ | BPF_K, ARCH, 1, 0);
	decide(&f, RET_ERRNO | ENOSYS);
	load(&f, offsetof(struct call, number));
	/* Shared pages stay in memory when unmapped, where no limit counts them. */
	if (!l->trusted)
		rule_if(&f, SYS_mmap, 3, MAP_SHARED, MAP_SHARED, RET_ERRNO | ENOSYS);
	rule(&f, SYS_mmap, RET_ALLOW);
	for (size_t i = 0; i < COUNT(allowed_calls); i++)
		rule(&f, allowed_calls[i], RET_ALLOW);
	allow_open(&f, SYS_openat, 2);
	allow_pass(&f, 5, l->pass);
	allow_pass(&f, 2, l->pass); /* libc's clone passes no sixth argument */
	rule_if(&f, SYS_prlimit64, 0, ~0u, 0, RET_ALLOW);
	/* Not F_SETOWN, which signals other processes, nor locks on shared files. */
	for (int command = F_DUPFD; command <= F_SETFL; command++)
		rule_if(&f, SYS_fcntl, 1, ~0u, command, RET_ALLOW);
	rule_if(&f, SYS_fcntl, 1, ~0u, F_DUPFD_CLOEXEC, RET_ALLOW);
	rule(&f, SYS_ioctl, RET_ERRNO | ENOTTY);
	rule_if(&f, SYS_clone, 0, new_namespaces | CLONE_PARENT, 0, fork_action);
	rule(&f, SYS_kill, signal_action);
	rule(&f, SYS_tkill, signal_action);
	rule(&f, SYS_tgkill, signal_action);
#ifdef __x86_64__
	allow_open(&f, SYS_open, 1);
	rule(&f, SYS_fork, fork_action);
	rule(&f, SYS_vfork, fork_action);
#endif
	decide(&f, RET_ERRNO | ENOSYS);
	return syscall(CALL_SECCOMP, 1, l->alone ? 0 : NEW_LISTENER, &f);
}

static void install_filter(struct launcher *l)
{
	must(syscall(CALL_GETRANDOM, &l->pass, sizeof l->pass, 0), "draw a random number");
	must(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "give up new privileges");
	l->listener = load_filter(l);
	/* A container manager may hold the only listener there can be. Then nobody
	 * answers, so forks fail, and each job takes signal_only_self as well. */
	l->alone = l->listener < 0;
	if (l->alone)
		must(load_filter(l), "install the seccomp filter");
}

/* signal_only_self runs in the job, which leads its own process group. */
static long signal_only_self(const struct launcher *l)
{
	const int calls[] = {SYS_kill, SYS_tkill, SYS_tgkill};
	const pid_t self = syscall(SYS_getpid), own[] = {0, self, -self};
	struct sock_filter code[128];
	struct filter f = {0, code};
	load(&f, offsetof(struct call, number));
	for (size_t i = 0; i < COUNT(calls); i++) {
		for (size_t j = 0; j < COUNT(own); j++)
			rule_if(&f, calls[i], 0, ~0u, own[j], RET_ALLOW);
		rule(&f, calls[i], RET_ERRNO | EPERM);
	}
	decide(&f, RET_ALLOW);
	return privileged(l, CALL_SECCOMP, 1, 0, (long)&f, 0, 0);
}

/* has_child says no on a kernel that does not list children. */
static int has_child(pid_t pid)
{
	char text[64];
	snprintf(text, sizeof text, "/proc/%d/task/%d/children", pid, pid);
	int fd = open(text, O_RDONLY | O_CLOEXEC);
	ssize_t size = read(fd, text, 1);
	close(fd);
	return size > 0;
}

/* answer_question lets a job signal its own processes, and start so many. It
 * judges only values in registers, which the job cannot change meanwhile. It
 * returns 0, and leaves the asker waiting, if the job must end. */
static int answer_question(const struct launcher *l, const struct job *job, pid_t group, uint64_t *forks)
{
	struct question question = {0};
	if (privileged(l, SYS_ioctl, l->listener, _IOWR('!', 0, struct question), (long)&question, 0, 0) < 0)
		return 1;
	if (job->is_batch && ((pid_t)question.pid != group || has_child(group)))
		return 0;
	int call = question.call.number, refusal = 0;
	pid_t target = question.call.args[0];
	if (call == SYS_kill || call == SYS_tkill || call == SYS_tgkill) {
		int own = target > 0 ? getpgid(target) == group : target == 0 || target == -group;
		refusal = own ? 0 : EPERM;
	} else if (*forks + 1 < job->limits.processes) {
		++*forks;
	} else {
		refusal = EAGAIN;
	}
	struct reply reply = {question.id, 0, -refusal, !refusal};
	privileged(l, SYS_ioctl, l->listener, _IOWR('!', 1, struct reply), (long)&reply, 0, 0);
	return 1;
}
