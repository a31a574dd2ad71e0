char block[1 << 20], name[16];
int main(void)
{
	for (int i = 0; i < 64; i++) {
		sprintf(name, "f%d", i);
		write(creat(name, 0600), block, sizeof block);
	}
	return report(0);
}
