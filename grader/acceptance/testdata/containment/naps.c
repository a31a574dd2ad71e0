int main(void) { FOR_A_WHILE usleep(500); }
