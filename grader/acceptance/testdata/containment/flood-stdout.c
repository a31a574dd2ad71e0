int main(void) { signal(SIGXFSZ, SIG_IGN); for (int i = 0; i < 10000000; i++) puts("again"); }
