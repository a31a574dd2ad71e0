/* The namespace jail. The grader starts the launcher as the first process of
 * new user, pid, mount, network, IPC and UTS namespaces; this gives it a root
 * that holds only the readable paths. When it exits, the kernel ends the rest. */

static void make_parents(char *path)
{
	for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
		*slash = 0;
		mkdir(path, 0755);
		*slash = '/';
	}
}

/* bind_read_only shows what fd names at path, below the current directory. */
static void bind_read_only(int fd, char *path)
{
	char source[32], *target = path + 1;
	struct stat info;
	struct statvfs host;
	snprintf(source, sizeof source, "/proc/self/fd/%d", fd);
	must(fstat(fd, &info), path);
	must(fstatvfs(fd, &host), path);
	make_parents(target);
	must(S_ISDIR(info.st_mode) ? mkdir(target, 0755) : mknod(target, S_IFREG | 0644, 0), path);
	must(mount(source, target, NULL, MS_BIND | MS_REC, NULL), path);
	/* The kernel insists on the restrictions that the host's mount has. */
	unsigned long kept = host.f_flag & (MS_NODEV | MS_NOEXEC);
	must(mount(NULL, target, NULL, MS_BIND | MS_REMOUNT | MS_RDONLY | MS_NOSUID | kept, NULL), path);
}

static void build_jail(const struct launcher *l)
{
	const unsigned long plain = MS_NOSUID | MS_NODEV;
	must(mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL), "make the mounts private");
	/* Any directory can hold the new root, since the paths are open already. */
	must(mount("jail", "/dev", "tmpfs", plain, "mode=755,size=1m"), "mount the jail");
	must(chdir("/dev"), "enter the jail");
	for (int i = 0; i < l->path_count; i++) {
		bind_read_only(l->path_fds[i], l->paths[i]);
		close(l->path_fds[i]);
	}
	/* Only the launcher, with its capabilities, can make anything in here. */
	mkdir("jobs", 0755);
	must(mount("jobs", "jobs", "tmpfs", plain | MS_NOEXEC, "mode=555"), "mount the working directories");
	mkdir("proc", 0755);
	must(symlink("/proc/self/fd/0", "dev/stdin"), "link /dev/stdin");
	must(symlink("/proc/self/fd/1", "dev/stdout"), "link /dev/stdout");
	must(symlink("/proc/self/fd/2", "dev/stderr"), "link /dev/stderr");
	if (mount("proc", "proc", "proc", plain | MS_NOEXEC | MS_RDONLY, "subset=pid") < 0)
		must(mount("proc", "proc", "proc", plain | MS_NOEXEC | MS_RDONLY, NULL), "mount /proc");
	must(syscall(SYS_pivot_root, ".", "."), "change the root");
	must(umount2(".", MNT_DETACH), "let go of the host's files");
	must(chdir("/"), "enter the new root");
	must(mount(NULL, "/", NULL, MS_BIND | MS_REMOUNT | MS_RDONLY | plain, NULL), "seal the jail");
	must(chdir("/jobs"), "enter the working directories");
	must(sethostname("grader", 6), "name the jail");
}
