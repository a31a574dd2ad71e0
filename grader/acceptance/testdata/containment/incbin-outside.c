__asm__(".incbin \"" CANARY "\"");
int main(void) { return report(1); }
