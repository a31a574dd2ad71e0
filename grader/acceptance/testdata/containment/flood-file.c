char block[65536];
int main(void) { int fd = creat("big", 0600); for (int i = 0; i < 1000; i++) write(fd, block, sizeof block); return report(0); }
