int main(void) { for (int i = 0; i < 3; i++) if (fork() == 0) { FOR_A_WHILE; _exit(0); } wait(NULL); }
