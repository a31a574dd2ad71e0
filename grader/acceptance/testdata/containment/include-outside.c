int main(void) { return report(0 +
#include CANARY
); }
