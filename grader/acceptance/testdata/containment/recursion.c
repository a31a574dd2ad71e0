int down(int depth) { volatile char frame[512] = {0}; return depth ? down(depth - 1) + frame[0] : 0; }
int main(void) { return down(1000000); }
