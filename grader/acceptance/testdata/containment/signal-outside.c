/* Signal 0 only asks whether a signal could be sent. */
int main(void) { return report(kill(BYSTANDER, 0) == 0 || kill(-1, 0) == 0 || fcntl(1, F_SETOWN, BYSTANDER) == 0); }
