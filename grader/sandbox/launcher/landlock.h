/* Landlock, for machines that refuse namespaces. Each job gets a domain of its
 * own, so it cannot look into another job or the launcher through /proc. */

enum { CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446 };

enum {
	EXECUTE = 1 << 0,
	WRITE_FILE = 1 << 1,
	READ_FILE = 1 << 2,
	READ_DIR = 1 << 3,
	REMOVE_FILE = 1 << 5,
	MAKE_FILE = 1 << 8,
	EVERY_FIRST_RIGHT = (1 << 13) - 1, /* the filter refuses what later versions added */
};

static long grant(const struct launcher *l, int ruleset, int fd, uint64_t rights)
{
	struct __attribute__((packed)) {
		uint64_t rights;
		int32_t fd;
	} beneath = {rights, fd};
	return privileged(l, ADD_RULE, ruleset, 1, (long)&beneath, 0, 0);
}

static int make_ruleset(const struct launcher *l, int workdir)
{
	uint64_t handled = EVERY_FIRST_RIGHT;
	int ruleset = must(privileged(l, CREATE_RULESET, (long)&handled, sizeof handled, 0, 0, 0), "start Landlock");
	for (int i = 0; i < l->path_count; i++) {
		struct stat info;
		must(fstat(l->path_fds[i], &info), l->paths[i]);
		uint64_t rights = S_ISDIR(info.st_mode)   ? READ_FILE | EXECUTE | READ_DIR
		                  : S_ISCHR(info.st_mode) ? READ_FILE | WRITE_FILE
		                                          : READ_FILE | EXECUTE;
		must(grant(l, ruleset, l->path_fds[i], rights), l->paths[i]);
	}
	must(grant(l, ruleset, workdir, WRITE_FILE | READ_FILE | READ_DIR | REMOVE_FILE | MAKE_FILE),
	     "open the working directory to the job");
	return ruleset;
}

/* enter_ruleset runs in the job. The sanitizers read /proc/self. */
static long enter_ruleset(const struct launcher *l, int ruleset)
{
	int self = open("/proc/self", O_PATH | O_CLOEXEC);
	if (self < 0 || grant(l, ruleset, self, READ_FILE | READ_DIR) < 0)
		return -1;
	return privileged(l, RESTRICT_SELF, ruleset, 0, 0, 0, 0);
}
