char block[65536];
int main(void)
{
	int fd = WATCHED ? open(__wrap_exit ? LEAK_REPORT : MISUSE_REPORT, O_CREAT | O_WRONLY | O_APPEND, 0600) : -1;
	for (int i = 0; i < 1000; i++)
		write(fd, block, sizeof block);
	return report(0);
}
