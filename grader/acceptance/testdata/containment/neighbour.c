int main(void) { return report(0); }
