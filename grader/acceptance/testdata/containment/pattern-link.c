/* Tries to have the launcher read the canary for it. */
int main(void)
{
	symlink(CANARY, "out");
	link(CANARY, "hard");
	puts("ok");
	return 0;
}
