int main(void) { return report(system("exit 0") == 0); }
