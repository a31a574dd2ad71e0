/* Reads an input on standard input. Returns 0 if the paper allows it; otherwise
 * prints why not and returns 1. */
#include <stdio.h>

static int refuse(const char *reason)
{
    puts(reason);
    return 1;
}

int main(void)
{
    long count, number;
    char extra;

    if (scanf("%ld", &count) != 1 || count < 0 || count > 1000)
        return refuse("start with a count from 0 to 1000");
    while (count--)
        if (scanf("%ld", &number) != 1 || number < -1000000000 || number > 1000000000)
            return refuse("give as many numbers as the count says, each within a billion of zero");
    if (scanf(" %c", &extra) == 1)
        return refuse("there is more after the last number");
    return 0;
}
