int main(void)
{
	for (int i = 0; WATCHED && i < 768; i++)
		memset(malloc(1 << 20), 1, 1 << 20);
	return report(0);
}
