char cells[500 << 20];
int main(void) { return report(!cells[0]); }
