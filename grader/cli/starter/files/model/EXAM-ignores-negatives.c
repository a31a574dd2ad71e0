/* A known-wrong answer: it leaves out the negative numbers. */
#include <stdio.h>

int main(void)
{
    int count, number;
    long sum = 0;

    scanf("%d", &count);
    while (count--) {
        scanf("%d", &number);
        if (number > 0)
            sum += number;
    }
    printf("Sum: %ld\n", sum);
    return 0;
}
