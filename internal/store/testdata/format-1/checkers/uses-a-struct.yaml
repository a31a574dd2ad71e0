# Written by grader.
format: 1
student: "uses-a-struct"
exam: checkers
status: graded
score: 40
max_score: 100
review: false
arithmetic:
  - for: Right answers on 2 of 2 cases
    points: 100
decisions:
  - action: "set the mark to 40"
    reason: "Partial credit"
    by: "The examiner"
    at: "2026-12-25T04:21:31Z"
    source_sha256: "f3cf0166a58e54ca80f8f5de26a75a14a1b9564c2db83ab9b1881ee9bebbdfdc"
findings:
  earned: 100
violations:
  - rule: structs
    line: 8
    message: "a structure is declared or used"
  - rule: structs
    line: 12
    message: "a structure is declared or used"
cases:
  - {name: "sample", verdict: pass}
  - {name: "crowning", verdict: pass}
submission:
  file: "uses-a-struct/checkers.c"
  layout: folders
  source: |
    // PE session 1, seat 12
    #include <stdio.h>
    #include <stdlib.h>

    #define SIZE 8

    char board[SIZE][SIZE];
    struct score {
    	int peasants;
    	int kings;
    };
    struct score red, black;

    void initialise(void) {
    	int i, j;
    	for (i = 0; i < SIZE; i++) {
    		for (j = 0; j < SIZE; j++) {
    			if ((i + j) % 2 == 1 && i < 3)
    				board[i][j] = 'b';
    			else if ((i + j) % 2 == 1 && i > 4)
    				board[i][j] = 'r';
    			else
    				board[i][j] = '.';
    		}
    	}
    }

    void print_board(void) {
    	int i, j;
    	for (i = 0; i < SIZE; i++) {
    		for (j = 0; j < SIZE - 1; j++)
    			printf("%c ", board[i][j]);
    		printf("%c\n", board[i][SIZE - 1]);
    	}
    	printf("\n");
    }

    /* take a piece off and add it to the statistics */
    void capture(int row, int col) {
    	switch (board[row][col]) {
    		case 'r': red.peasants++; break;
    		case 'b': black.peasants++; break;
    		case 'R': red.kings++; break;
    		case 'B': black.kings++; break;
    	}
    	board[row][col] = '.';
    }

    void makeMove(int r1, int c1, int r2, int c2) {
    	board[r2][c2] = board[r1][c1];
    	board[r1][c1] = '.';
    	if (abs(r2 - r1) == 2)
    		capture((r1 + r2) / 2, (c1 + c2) / 2);
    	if (r2 == 0 && board[r2][c2] == 'r')
    		board[r2][c2] = 'R';
    	if (r2 == SIZE - 1 && board[r2][c2] == 'b')
    		board[r2][c2] = 'B';
    }

    int main(void) {
    	FILE *fin;
    	int r1, c1, r2, c2;

    	initialise();
    	printf("Initial layout:\n");
    	print_board();
    	fin = fopen("moves1.txt", "r");
    	while (fscanf(fin, "%d %d %d %d", &r1, &c1, &r2, &c2) == 4)
    		makeMove(r1, c1, r2, c2);
    	fclose(fin);
    	printf("Final state:\n");
    	print_board();
    	printf("Red peasants captured: %d\n", red.peasants);
    	printf("Black peasants captured: %d\n", black.peasants);
    	printf("Red kings captured: %d\n", red.kings);
    	printf("Black kings captured: %d\n", black.kings);
    	return 0;
    }
marked_with:
  source_sha256: "f3cf0166a58e54ca80f8f5de26a75a14a1b9564c2db83ab9b1881ee9bebbdfdc"
  cases_sha256: "4c4f84a0878c0bce51c114909b54d8314db6dda5e0d7f05cc97e9b0304428de5"
  settings_sha256: "74cdaba773d07d066077a2a4b4399ab5b6553c9c7a30b96e39264e2c4869ba43"
  compiler: gcc 12.2.0 (Debian 12.2.0-14+deb12u1)
  flags: -ftrivial-auto-var-init=zero -fuse-ld=gold -fmax-errors=20 -std=gnu17 -O0 -Wall -lm -fsigned-char -fno-stack-protector -U_FORTIFY_SOURCE -no-pie
  sandbox: namespaces
