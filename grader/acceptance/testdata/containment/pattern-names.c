/* Gives its files names that could pass for headings, or upset a terminal. */
int main(void)
{
	char longest[256] = "";
	const char *names[] = {"stdout", "a <==\n==> out", "\033[2J", "\xff*", memset(longest, 'x', 255)};
	for (int i = 0; i < 5; i++)
		fclose(fopen(names[i], "w"));
	puts("ok");
	return 0;
}
