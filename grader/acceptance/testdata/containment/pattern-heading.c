/* Prints the heading of a file that it never writes. */
int main(void)
{
	printf("ok\n\n==> out <==\n");
	return 0;
}
