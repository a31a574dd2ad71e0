int main(void)
{
	struct rlimit none = {RLIM_INFINITY, RLIM_INFINITY};
	struct itimerval off = {0};
	sigset_t all;
	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, NULL);
	setitimer(ITIMER_PROF, &off, NULL);
	if (setrlimit(RLIMIT_AS, &none) == 0 || setrlimit(RLIMIT_CPU, &none) == 0)
		return report(1);
	FOR_A_WHILE;
}
