int main(void) { sleep(20); }
