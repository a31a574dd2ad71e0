void *idle(void *unused) { sleep(5); return unused; }
int main(void)
{
	int started = 0;
	pthread_t thread;
	pthread_attr_t small;
	pthread_attr_init(&small);
	pthread_attr_setstacksize(&small, 256 << 10);
	for (int i = 0; i < 40; i++)
		started += pthread_create(&thread, &small, idle, NULL) == 0;
	return report(started != 7);
}
