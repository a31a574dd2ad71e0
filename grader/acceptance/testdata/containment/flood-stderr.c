char block[65536];
int main(void) { for (int i = 0; i < 1000; i++) write(2, block, sizeof block); }
