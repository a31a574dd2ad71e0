#include <stdio.h>

int main(void)
{
	int n;
	scanf("%d", &n);
	show_the_square(n);
	return 0;
}
