# Written by grader.
format: 1
student: "never-crowns"
exam: checkers
status: graded
score: 98
max_score: 100
review: false
arithmetic:
  - for: Right answers on 1 of 2 cases, partly right on 1
    points: 98
findings:
  earned: 98
smallest_failing_input: "5 0 4 1\n2 1 3 0\n5 2 4 3\n1 0 2 1\n6 1 5 0\n3 0 5 2\n7 0 6 1\n5 2 7 0\n"
smallest_failure:
  name: crowning
  verdict: wrong
  reason: "The final board has a black peasant on (7, 0), where there should be a black king; the square last changed at move 8, (5, 2) to (7, 0)."
  diff: |
    --- expected
    +++ actual
    @@ -1,24 +1,24 @@
     Initial layout:
     . b . b . b . b
     b . b . b . b .
     . b . b . b . b
     . . . . . . . .
     . . . . . . . .
     r . r . r . r .
     . r . r . r . r
     r . r . r . r .

     Final state:
     . b . b . b . b
     . . b . b . b .
     . b . b . b . b
     . . . . . . . .
     . . . r . . . .
     r . . . r . r .
     . . . r . r . r
    -B . r . r . r .
    +b . r . r . r .

     Red peasants captured: 2
     Black peasants captured: 0
     Red kings captured: 0
     Black kings captured: 0
  boards:
    caption: "Move 8: (5, 2) to (7, 0)"
    expected:
      - ".b.b.b.b"
      - "..b.b.b."
      - ".b.b.b.b"
      - "........"
      - "...r...."
      - "r...r.r."
      - "...r.r.r"
      - "B.r.r.r."
    actual:
      - ".b.b.b.b"
      - "..b.b.b."
      - ".b.b.b.b"
      - "........"
      - "...r...."
      - "r...r.r."
      - "...r.r.r"
      - "b.r.r.r."
    focus: [{row: 5, col: 2}, {row: 6, col: 1}, {row: 7, col: 0}]
    chequered: true
behaviour: "68a556dc606f011a"
cases:
  - {name: "sample", verdict: pass}
  - name: crowning
    verdict: wrong
    credit: 96
    reason: "The final board has a black peasant on (7, 0), where there should be a black king; the square last changed at move 8, (5, 2) to (7, 0)."
    input: |
      5 0 4 1
      2 1 3 0
      5 2 4 3
      1 0 2 1
      6 1 5 0
      3 0 5 2
      7 0 6 1
      5 2 7 0
    diff: |
      --- expected
      +++ actual
      @@ -1,24 +1,24 @@
       Initial layout:
       . b . b . b . b
       b . b . b . b .
       . b . b . b . b
       . . . . . . . .
       . . . . . . . .
       r . r . r . r .
       . r . r . r . r
       r . r . r . r .

       Final state:
       . b . b . b . b
       . . b . b . b .
       . b . b . b . b
       . . . . . . . .
       . . . r . . . .
       r . . . r . r .
       . . . r . r . r
      -B . r . r . r .
      +b . r . r . r .

       Red peasants captured: 2
       Black peasants captured: 0
       Red kings captured: 0
       Black kings captured: 0
    boards:
      caption: "Move 8: (5, 2) to (7, 0)"
      expected:
        - ".b.b.b.b"
        - "..b.b.b."
        - ".b.b.b.b"
        - "........"
        - "...r...."
        - "r...r.r."
        - "...r.r.r"
        - "B.r.r.r."
      actual:
        - ".b.b.b.b"
        - "..b.b.b."
        - ".b.b.b.b"
        - "........"
        - "...r...."
        - "r...r.r."
        - "...r.r.r"
        - "b.r.r.r."
      focus: [{row: 5, col: 2}, {row: 6, col: 1}, {row: 7, col: 0}]
      chequered: true
diagnostics:
  - line: 24
    severity: warning
    message: "array subscript has type 'char' [-Wchar-subscripts]"
compiler_output: |
  checkers.c: In function 'main':
  checkers.c:24:23: warning: array subscript has type 'char' [-Wchar-subscripts]
     24 |          captured[game[(from + to) / 2]]++;
        |                   ~~~~^~~~~~~~~~~~~~~~~
submission:
  file: "never-crowns/checkers.c"
  layout: folders
  source: |
    #include <stdio.h>

    char game[] = ".b.b.b.bb.b.b.b..b.b.b.b................r.r.r.r..r.r.r.rr.r.r.r.";
    int captured[128];

    void draw() {
       int p;
       for (p = 0; p < 64; p++) {
          putchar(game[p]);
          putchar(p % 8 < 7 ? ' ' : '\n');
       }
    }

    int main() {
       FILE *in = fopen("moves1.txt", "r");
       int a, b, c, d, from, to;

       puts("Initial layout:");
       draw();
       while (fscanf(in, "%d%d%d%d", &a, &b, &c, &d) != EOF) {
          from = a * 8 + b;
          to = c * 8 + d;
          if (to - from > 9 || from - to > 9) {
             captured[game[(from + to) / 2]]++;
             game[(from + to) / 2] = '.';
          }
          game[to] = game[from];
          game[from] = '.';
       }
       puts("\nFinal state:");
       draw();
       printf("\nRed peasants captured: %d", captured['r']);
       printf("\nBlack peasants captured: %d", captured['b']);
       printf("\nRed kings captured: %d", captured['R']);
       printf("\nBlack kings captured: %d\n", captured['B']);
       return 0;
    }
marked_with:
  source_sha256: "58d1ff7601444d15483e06747e6299d07b77aa10bfe065857e780cdcb8c61874"
  cases_sha256: "4c4f84a0878c0bce51c114909b54d8314db6dda5e0d7f05cc97e9b0304428de5"
  settings_sha256: "74cdaba773d07d066077a2a4b4399ab5b6553c9c7a30b96e39264e2c4869ba43"
  compiler: gcc 12.2.0 (Debian 12.2.0-14+deb12u1)
  flags: -ftrivial-auto-var-init=zero -fuse-ld=gold -fmax-errors=20 -std=gnu17 -O0 -Wall -lm -fsigned-char -fno-stack-protector -U_FORTIFY_SOURCE -no-pie
  sandbox: namespaces
