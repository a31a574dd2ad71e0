int main(void) { if (fork() == 0) { sleep(20); kill(getppid(), SIGCONT); } else raise(SIGSTOP); }
