int main(void)
{
	if (WATCHED)
		sleep(20);
	return report(0);
}
