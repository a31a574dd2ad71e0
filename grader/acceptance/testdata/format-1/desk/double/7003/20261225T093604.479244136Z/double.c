#include <stdio.h>

int main(void)
{
    int n;
    scanf("%d", &n);
    printf("Twice: %d\n", n + n)
    return 0;
}
