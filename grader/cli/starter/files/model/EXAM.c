/* The model answer: read a count and that many integers, and print their sum. */
#include <stdio.h>

int main(void)
{
    int count, number;
    long sum = 0;

    scanf("%d", &count);
    while (count--) {
        scanf("%d", &number);
        sum += number;
    }
    printf("Sum: %ld\n", sum);
    return 0;
}
