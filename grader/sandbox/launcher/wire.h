/* Requests and answers, as wire.go writes and reads them: numbers are 64 bits
 * in the machine's order, and a text is its length and then its bytes. */

/* PROGRAM has one number because the kernel writes it on the job's stack. */
enum { PROGRAM = 7, REQUESTS = 8, ANSWERS = 9 };

struct text {
	uint64_t size;
	char *bytes; /* with a NUL after them */
};

struct file {
	struct text name, content;
};

struct limits {
	uint64_t cpu, wall; /* nanoseconds */
	uint64_t memory, stack, output, disk, processes, sparse;
};

struct job {
	struct limits limits;
	char **args, **env, **wanted; /* each ends in NULL */
	uint64_t is_batch;
	/* With a program, its text is empty if it is the same as the last. */
	uint64_t has_program;
	struct text program, input;
	uint64_t file_count, file_bytes;
	struct file *files;
};

enum ending { FINISHED, OUT_OF_CPU, OUT_OF_WALL, TOO_MUCH_OUTPUT, TOO_MUCH_DISK, TOO_MUCH_MEMORY, STALLED };

struct outcome {
	uint64_t ending, status; /* status is wait's */
	uint64_t cpu, asleep, queued; /* nanoseconds running, sleeping, and waiting to run */
	uint64_t peak_memory, forks;
	uint64_t silent; /* of cpu and asleep, how much came after the last output */
};

/* STDERR_KEPT is enough for gcc's and the sanitizers' messages. */
enum { STDERR_KEPT = 64 << 10 };

static void send_bytes(int fd, const void *bytes, size_t size);

static void send_number(uint64_t number)
{
	send_bytes(ANSWERS, &number, sizeof number);
}

/* must returns result, unless it is negative: then it tells the grader what
 * could not be done, and exits. Every answer starts with this text or none. */
static long must(long result, const char *what)
{
	if (result >= 0)
		return result;
	char message[512];
	snprintf(message, sizeof message, "%s: %s", what, strerror(errno));
	send_number(strlen(message));
	send_bytes(ANSWERS, message, strlen(message));
	_exit(1);
}

/* send_bytes leaves a closed answer pipe for the next read to notice, so that
 * the working directory is still removed. */
static void send_bytes(int fd, const void *bytes, size_t size)
{
	while (size > 0) {
		ssize_t sent = write(fd, bytes, size);
		if (sent < 0 && fd == ANSWERS)
			return;
		must(sent, "write the job's files");
		bytes = (const char *)bytes + sent;
		size -= sent;
	}
}

static void *allocate(size_t size)
{
	void *memory = calloc(1, size + 1);
	must(memory ? 0 : -1, "allocate");
	return memory;
}

/* receive leaves zeros after the end of the requests, which read_job sees. */
static void receive(FILE *requests, void *bytes, size_t size)
{
	if (fread(bytes, 1, size, requests) != size)
		memset(bytes, 0, size);
}

static uint64_t receive_number(FILE *requests)
{
	uint64_t number;
	receive(requests, &number, sizeof number);
	return number;
}

static struct text receive_text(FILE *requests)
{
	struct text text = {receive_number(requests), NULL};
	text.bytes = allocate(text.size);
	receive(requests, text.bytes, text.size);
	return text;
}

static char **receive_list(FILE *requests)
{
	uint64_t count = receive_number(requests);
	char **list = allocate((count + 1) * sizeof *list);
	for (uint64_t i = 0; i < count; i++)
		list[i] = receive_text(requests).bytes;
	return list;
}

/* read_job returns 0 when the grader has closed the pipe, or died. */
static int read_job(struct job *job)
{
	static FILE *requests;
	if (!requests)
		requests = fdopen(REQUESTS, "r");
	receive(requests, &job->limits, sizeof job->limits);
	job->args = receive_list(requests);
	job->env = receive_list(requests);
	job->wanted = receive_list(requests);
	job->is_batch = receive_number(requests);
	job->has_program = receive_number(requests);
	job->program = receive_text(requests);
	job->input = receive_text(requests);
	job->file_count = receive_number(requests);
	job->files = allocate(job->file_count * sizeof *job->files);
	job->file_bytes = 0;
	for (struct file *file = job->files; file < job->files + job->file_count; file++) {
		file->name = receive_text(requests);
		file->content = receive_text(requests);
		job->file_bytes += file->content.size;
	}
	return !feof(requests) && !ferror(requests);
}

static void free_list(char **list)
{
	for (char **item = list; *item; item++)
		free(*item);
	free(list);
}

static void free_job(struct job *job)
{
	free_list(job->args);
	free_list(job->env);
	free_list(job->wanted);
	free(job->program.bytes);
	free(job->input.bytes);
	for (uint64_t i = 0; i < job->file_count; i++) {
		free(job->files[i].name.bytes);
		free(job->files[i].content.bytes);
	}
	free(job->files);
}

static uint64_t size_of(int fd)
{
	struct stat info;
	return fstat(fd, &info) == 0 && S_ISREG(info.st_mode) ? info.st_size : 0;
}

/* append_file adds the start of a file to an answer, as a text. */
static void append_file(struct text *answer, int fd, uint64_t most)
{
	uint64_t size = size_of(fd) < most ? size_of(fd) : most;
	answer->bytes = realloc(answer->bytes, answer->size + sizeof size + size);
	must(answer->bytes ? 0 : -1, "allocate");
	char *end = answer->bytes + answer->size;
	size = size ? must(pread(fd, end + sizeof size, size, 0), "read the job's output") : 0;
	memcpy(end, &size, sizeof size);
	answer->size += sizeof size + size;
}

static int was_given(const struct job *job, const char *name)
{
	for (uint64_t i = 0; i < job->file_count; i++)
		if (!strcmp(job->files[i].name.bytes, name))
			return 1;
	return !strcmp(name, ".") || !strcmp(name, "..");
}

static void append_name(struct text *answer, const char *name)
{
	uint64_t size = strlen(name);
	answer->bytes = realloc(answer->bytes, answer->size + sizeof size + size);
	must(answer->bytes ? 0 : -1, "allocate");
	memcpy(mempcpy(answer->bytes + answer->size, &size, sizeof size), name, size);
	answer->size += sizeof size + size;
}

/* wanted_as returns the entry of the wanted list that has a file: its own name,
 * or else the first pattern that it matches, or else NULL. */
static const char *wanted_as(const struct job *job, const char *name)
{
	for (char **entry = job->wanted; *entry; entry++)
		if (!strchr(*entry, '*') && !strcmp(*entry, name))
			return *entry;
	for (char **entry = job->wanted; *entry; entry++)
		if (strchr(*entry, '*') && !fnmatch(*entry, name, 0))
			return *entry;
	return NULL;
}

static DIR *list_workdir(int workdir)
{
	DIR *dir = fdopendir(dup(workdir));
	must(dir ? 0 : -1, "list the working directory");
	rewinddir(dir);
	return dir;
}

/* append_made adds the name of one unwanted file that the job has made, or none, as a text. */
static void append_made(struct text *answer, const struct job *job, int workdir)
{
	char name[256] = "";
	DIR *dir = list_workdir(workdir);
	for (struct dirent *entry; (entry = readdir(dir));)
		if (!was_given(job, entry->d_name) && !wanted_as(job, entry->d_name) && strcmp(entry->d_name, name) > 0)
			strcpy(name, entry->d_name);
	closedir(dir);
	append_name(answer, name);
}

static void append_named_file(struct text *answer, int workdir, const char *name, uint64_t most)
{
	int fd = openat(workdir, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
	append_file(answer, fd, most);
	close(fd);
}

/* append_matches adds one text, which holds the name and the content of each new
 * file that a pattern has. It stops at the limits, which only a failed job is over. */
static void append_matches(struct text *answer, const struct job *job, int workdir, const char *pattern)
{
	append_name(answer, "");
	uint64_t start = answer->size, room = job->limits.disk, files = 0;
	DIR *dir = list_workdir(workdir);
	for (struct dirent *entry; files < MOST_FILES && (entry = readdir(dir));) {
		if (was_given(job, entry->d_name) || wanted_as(job, entry->d_name) != pattern)
			continue;
		append_name(answer, entry->d_name);
		uint64_t before = answer->size + sizeof(uint64_t);
		append_named_file(answer, workdir, entry->d_name, room);
		room -= answer->size - before, files++;
	}
	closedir(dir);
	uint64_t size = answer->size - start;
	memcpy(answer->bytes + start - sizeof size, &size, sizeof size);
}

/* answer sends all in one write, so that the grader wakes once. */
static void answer(const struct job *job, const struct outcome *outcome, int workdir)
{
	struct text answer = {sizeof(uint64_t) + sizeof *outcome, NULL};
	answer.bytes = allocate(answer.size);
	memcpy(answer.bytes + sizeof(uint64_t), outcome, sizeof *outcome);
	append_file(&answer, 1, job->limits.output);
	append_file(&answer, 2, STDERR_KEPT);
	append_made(&answer, job, workdir);
	for (char **name = job->wanted; *name; name++) {
		if (strchr(*name, '*'))
			append_matches(&answer, job, workdir, *name);
		else
			append_named_file(&answer, workdir, *name, job->limits.disk);
	}
	send_bytes(ANSWERS, answer.bytes, answer.size);
	free(answer.bytes);
}
