/* Prints one valid input for the seed in argv[1]. Mix small inputs with large
 * ones, and include the values at which programs go wrong. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    srand(atoi(argv[1]));
    int count = rand() % 4 ? rand() % 6 : rand() % 1001;
    int range = rand() % 2 ? 10 : 1000000000;

    printf("%d\n", count);
    for (int i = 0; i < count; i++)
        printf("%d%c", rand() % (2 * range + 1) - range, i + 1 < count ? ' ' : '\n');
    return 0;
}
