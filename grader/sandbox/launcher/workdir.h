/* Each job's working directory and standard streams. In the jail the directory
 * is a fresh tmpfs; elsewhere it is a fresh folder inside a private one. */

enum { MOST_FILES = 256, PAGE_SLACK = 64 << 10 };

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

static int make_workdir(const struct launcher *l, const struct job *job)
{
	if (l->kind == NAMESPACES) {
		/* Room to spare, so that a job meets the limit before a full disk. */
		char options[96];
		snprintf(options, sizeof options, "mode=777,nr_inodes=%d,size=%llu", 2 * MOST_FILES,
		         (unsigned long long)(job->file_bytes + job->limits.disk + MOST_FILES * PAGE_SLACK));
		must(privileged(l, SYS_mount, (long)"job", (long)"job", (long)"tmpfs", MS_NOSUID | MS_NODEV, (long)options),
		     "mount the working directory");
	} else {
		must(privileged(l, SYS_mkdirat, AT_FDCWD, (long)"job", 0777, 0, 0), "make the working directory");
	}
	int workdir = must(open("job", O_RDONLY | O_DIRECTORY | O_CLOEXEC), "open the working directory");
	for (struct file *file = job->files; file < job->files + job->file_count; file++) {
		int fd = must(openat(workdir, file->name.bytes, O_WRONLY | O_CREAT | O_EXCL, file->mode), file->name.bytes);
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

static void remove_workdir(const struct launcher *l, int workdir)
{
	close(workdir);
	if (l->kind == NAMESPACES)
		must(privileged(l, SYS_umount2, (long)"job", MNT_DETACH, 0, 0, 0), "unmount the working directory");
	else
		must(nftw("job", remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT), "remove the working directory");
}
