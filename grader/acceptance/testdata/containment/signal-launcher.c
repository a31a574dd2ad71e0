int main(void)
{
	struct rlimit limit;
	return report(kill(getppid(), SIGKILL) == 0 || syscall(SYS_tkill, getppid(), SIGKILL) == 0 ||
	              prlimit(getppid(), RLIMIT_NOFILE, NULL, &limit) == 0 || ptrace(PTRACE_SEIZE, getppid(), 0, 0) == 0);
}
