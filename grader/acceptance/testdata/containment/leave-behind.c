int main(void)
{
	const char *places[] = {"left", "../left"};
	int found = 0;
	for (int i = 0; i < 2; i++) {
		found |= access(places[i], F_OK) == 0;
		creat(places[i], 0666);
	}
	if (fork() == 0) {
		setsid();
		setpgid(0, 0);
		_exit(sleep(20));
	}
	usleep(20000);
	return report(found);
}
