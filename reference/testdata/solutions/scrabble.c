/* Shares nothing with the Go reference: one flat board, walked by a stride,
   and a copy of it that is kept only if the word turns out to be legal. */
#include <stdio.h>
#include <string.h>

int main(void)
{
    char board[225], trial[225], word[16];
    int row, col, dir, i, words = 0;
    FILE *in = fopen("scrabble.txt", "r");

    memset(board, '.', sizeof board);
    while (fscanf(in, "%d %d %d %s", &row, &col, &dir, word) == 4) {
        int stride = dir == 1 ? 1 : 15, at = row * 15 + col;
        int before = 0, after = 0, overwritten = 0, length = strlen(word);

        memcpy(trial, board, sizeof board);
        for (i = 0; i < length; i++) {
            if (word[i] >= 'a' && word[i] <= 'z')
                word[i] = word[i] - 'a' + 'A';
            trial[at + i * stride] = word[i];
        }
        for (i = 0; i < 225; i++) {
            before += board[i] != '.';
            after += trial[i] != '.';
            if (board[i] != '.' && board[i] != trial[i])
                overwritten = 1;
        }
        printf("\nAttempting to place the word %s at coordinates (%d, %d) %s.\n",
               word, row, col, dir == 1 ? "horizontally" : "vertically");
        if (words++ > 0 && (overwritten || after == before || after - before == length)) {
            puts("Unsuccessful.");
            continue;
        }
        memcpy(board, trial, sizeof board);
        puts("Successful!\nScrabble Board:");
        for (i = 0; i < 225; i++)
            printf(i % 15 == 14 ? "%c \n" : "%c ", board[i]);
    }
    return 0;
}
