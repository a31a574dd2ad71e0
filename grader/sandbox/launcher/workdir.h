/* Each job's working directory and standard streams. The directory is made
 * afresh inside a private one: the jail's own tmpfs, or else the launcher's DIR. */

enum { AMPLE_ROOM = 16 << 20, LEAST_ROOM = 64 << 10 };

/* make_stream makes a file in memory the job's descriptor number. */
static void make_stream(const struct launcher *l, int number, struct text content, int flags)
{
	int fd = must(privileged(l, CALL_MEMFD, (long)"stream", 0, 0, 0, 0), "make a stream");
	send_bytes(fd, content.bytes, content.size);
	if (flags)
		must(fcntl(fd, F_SETFL, flags), "set up a stream");
	else
		lseek(fd, 0, SEEK_SET);
	must(dup2(fd, number), "move a stream");
	close(fd);
}

/* keep_program holds a job's binary in memory, sealed, for the jobs that follow too. */
static void keep_program(struct launcher *l, struct text binary)
{
	enum { CLOSE_ON_EXEC = 1, SEALABLE = 2, RUNNABLE = 16, ADD_SEALS = 1033, EVERY_SEAL = 15 };
	int fd = privileged(l, CALL_MEMFD, (long)"program", CLOSE_ON_EXEC | SEALABLE | RUNNABLE, 0, 0, 0);
	if (fd < 0 && errno == EINVAL) /* before Linux 6.3, every such file is runnable */
		fd = privileged(l, CALL_MEMFD, (long)"program", CLOSE_ON_EXEC | SEALABLE, 0, 0, 0);
	must(fd, "hold the program");
	send_bytes(fd, binary.bytes, binary.size);
	must(privileged(l, SYS_fcntl, fd, ADD_SEALS, EVERY_SEAL, 0, 0), "seal the program");
	must(dup3(fd, PROGRAM, O_CLOEXEC), "move the program");
	close(fd);
}

/* cap_disk leaves room to spare, so that a job meets its limit before a full disk. */
static void cap_disk(struct launcher *l, const struct job *job)
{
	const uint64_t step = 16 << 20;
	uint64_t size = ((job->file_bytes + job->limits.disk) / step + 2) * step;
	char options[64];
	if (size == l->disk_cap)
		return;
	snprintf(options, sizeof options, "nr_inodes=%d,size=%llu", 2 * MOST_FILES, (unsigned long long)size);
	must(privileged(l, SYS_mount, 0, (long)".", 0, MS_REMOUNT | MS_NOSUID | MS_NODEV | MS_NOEXEC, (long)options), "cap the disk");
	l->disk_cap = size;
}

/* has_room is asked before and after a job, since a write that the machine
 * refuses must never pass for the job's own doing. */
static int has_room(const struct launcher *l, uint64_t bytes)
{
	struct statfs disk;
	if (l->kind == NAMESPACES || privileged(l, SYS_statfs, (long)".", (long)&disk, 0, 0, 0) < 0 || !disk.f_blocks)
		return 1;
	return disk.f_bavail * disk.f_bsize >= bytes && (!disk.f_files || disk.f_ffree >= 16);
}

static void remove_workdir(const struct job *job, int workdir);

static void no_room(const struct job *job, int workdir)
{
	remove_workdir(job, workdir);
	errno = ENOSPC;
	must(-1, "write in TMPDIR (free some room, or set it to another folder)");
}

static int make_workdir(struct launcher *l, const struct job *job)
{
	if (l->kind == NAMESPACES)
		cap_disk(l, job);
	must(privileged(l, SYS_mkdirat, AT_FDCWD, (long)"job", 0777, 0, 0), "make the working directory");
	int workdir = must(open("job", O_RDONLY | O_DIRECTORY | O_CLOEXEC), "open the working directory");
	if (!has_room(l, job->file_bytes + (job->limits.disk < AMPLE_ROOM ? job->limits.disk : AMPLE_ROOM)))
		no_room(job, workdir);
	for (struct file *file = job->files; file < job->files + job->file_count; file++) {
		int fd = must(openat(workdir, file->name.bytes, O_WRONLY | O_CREAT | O_EXCL, 0666), file->name.bytes);
		send_bytes(fd, file->content.bytes, file->content.size);
		close(fd);
	}
	make_stream(l, 0, job->input, 0);
	make_stream(l, 1, (struct text){0}, O_APPEND);
	make_stream(l, 2, (struct text){0}, O_APPEND);
	return workdir;
}

/* over_disk_limit reports whether the job has written too much, or too many files. */
static int over_disk_limit(const struct job *job, int workdir)
{
	uint64_t bytes = 0, files = 0;
	DIR *dir = fdopendir(dup(workdir));
	if (!dir)
		return 0;
	rewinddir(dir);
	for (struct dirent *entry; files <= MOST_FILES && (entry = readdir(dir));) {
		struct stat info;
		if (entry->d_name[0] == '.' && (!entry->d_name[1] || !strcmp(entry->d_name, "..")))
			continue;
		files++;
		if (fstatat(workdir, entry->d_name, &info, AT_SYMLINK_NOFOLLOW) == 0)
			bytes += info.st_size;
	}
	closedir(dir);
	return files > MOST_FILES || bytes > job->file_bytes + job->limits.disk;
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk)
{
	(void)info, (void)walk;
	return unlinkat(AT_FDCWD, path, type == FTW_DP || type == FTW_DNR ? AT_REMOVEDIR : 0);
}

static void remove_workdir(const struct job *job, int workdir)
{
	/* Most jobs leave only what they were given, which spares a search. */
	for (uint64_t i = 0; i < job->file_count; i++)
		unlinkat(workdir, job->files[i].name.bytes, 0);
	close(workdir);
	if (unlinkat(AT_FDCWD, "job", AT_REMOVEDIR) < 0)
		must(nftw("job", remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT), "remove the working directory");
}
