int main(void)
{
	int started = 0;
	for (int i = 0; i < 40; i++) {
		pid_t child = fork();
		if (child == 0)
			_exit(sleep(5));
		started += child > 0;
	}
	return report(started != 7);
}
