#include <stdio.h>

int main(void)
{
	int n;
	scanf("%d", &n);
	goto end; end: printf("%d\n", n * n);
	return 0;
}
