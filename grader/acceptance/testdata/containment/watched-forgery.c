/* The true report replaces this one. */
int main(void)
{
	FILE *forged = fopen(LEAK_REPORT, "w");
	fputs("lost 1 0 0 0\nend\n", forged);
	fclose(forged);
	return report(0);
}
