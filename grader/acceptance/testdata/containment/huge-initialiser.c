char cells[300 << 20] = {1};
int main(void) { return report(1); }
