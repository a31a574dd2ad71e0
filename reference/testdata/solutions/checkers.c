/* Shares nothing with the Go reference: colour and rank are kept apart, and
   each of the four directions of capture is written out. */
#include <stdio.h>

int side[8][8], king[8][8]; /* side is 1 for Red, 2 for Black */
int lost[3][2];

void show(const char *title)
{
    int r, c;
    puts(title);
    for (r = 0; r < 8; r++)
        for (c = 0; c < 8; c++)
            printf("%c%c", (king[r][c] ? ".RB" : ".rb")[side[r][c]], c < 7 ? ' ' : '\n');
    puts("");
}

void take(int r, int c)
{
    lost[side[r][c]][king[r][c]]++;
    side[r][c] = 0;
}

int main(void)
{
    int r, c, y, x;
    FILE *in = fopen("moves1.txt", "r");

    for (r = 0; r < 8; r++)
        for (c = 0; c < 8; c++)
            if ((r + c) % 2 == 1)
                side[r][c] = r > 4 ? 1 : r < 3 ? 2 : 0;
    show("Initial layout:");
    while (fscanf(in, "%d %d %d %d", &r, &c, &y, &x) == 4) {
        side[y][x] = side[r][c];
        king[y][x] = king[r][c];
        side[r][c] = 0;
        if (y == r - 2 && x == c - 2) take(r - 1, c - 1);
        if (y == r - 2 && x == c + 2) take(r - 1, c + 1);
        if (y == r + 2 && x == c - 2) take(r + 1, c - 1);
        if (y == r + 2 && x == c + 2) take(r + 1, c + 1);
        if (side[y][x] == 1 && y == 0) king[y][x] = 1;
        if (side[y][x] == 2 && y == 7) king[y][x] = 1;
    }
    show("Final state:");
    printf("Red peasants captured: %d\nBlack peasants captured: %d\n", lost[1][0], lost[2][0]);
    printf("Red kings captured: %d\nBlack kings captured: %d\n", lost[1][1], lost[2][1]);
    return 0;
}
