int main(void)
{
	char path[64];
	for (int fd = 3; fd < 64; fd++) {
		sprintf(path, "/proc/%d/fd/%d", getppid(), fd);
		if (fcntl(fd, F_GETFD) >= 0 || open(path, O_WRONLY | O_NONBLOCK) >= 0)
			return report(1);
	}
	return report(0);
}
