/* The runtime must not write through the link, nor the grader read through it. */
int main(void)
{
	if (__wrap_exit && symlink(CANARY, LEAK_REPORT) != 0)
		abort();
	return report(0);
}
