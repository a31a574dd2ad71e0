# Written by grader.
format: 1
student: "8004"
name: "Test Student 4"
exam: quiz
status: graded
score: 80
max_score: 110
review: false
arithmetic:
  - for: twice (out of 40)
    points: 40
  - for: square (out of 60)
    points: 40
  - for: 'Rubric, out of 10: not marked yet'
    points: 0
    kind: rubric
findings:
  earned: 80
rubric:
  marks: 10
  items:
    - name: names
      text: "Names do not say what they hold"
      marks: -2
    - name: layout
      text: "layout"
      marks: -3
  filled: false
questions:
  - format: 1
    student: "8004"
    name: "twice"
    exam: quiz/twice
    status: graded
    score: 40
    max_score: 40
    review: false
    arithmetic:
      - for: Right answers on 2 of 2 cases
        points: 40
    findings:
      earned: 40
    cases:
      - {name: "sample", verdict: pass}
      - {name: "two", verdict: pass}
    submission:
      file: "8004/twice.c"
      time: "2026-01-10T11:30:00Z"
      source: |
        #include <stdio.h>

        int main(void)
        {
        	int n;
        	scanf("%d", &n);
        	printf("Twice: %d\n", 2 * n);
        	return 0;
        }
    marked_with:
      source_sha256: "b121ca6af56659e001169a815fbc63d42e1b49824399c4a1003f1ac08cbc7102"
      cases_sha256: "80dcab764dd2fb748d511a4a185741a32c0bd42afd509bbd8e6f16d1f274d331"
      settings_sha256: "511b9970d0d9f8f9ab6136a20496a768e22b9e46dc45e22daf4ee4b7093a584a"
      compiler: gcc 12.2.0 (Debian 12.2.0-14+deb12u1)
      flags: -ftrivial-auto-var-init=zero -fuse-ld=gold -fsigned-char -fno-stack-protector -U_FORTIFY_SOURCE -no-pie -fno-use-linker-plugin -static-libgcc -fmax-errors=20 -std=gnu17 -O0 -Wall
      sandbox: namespaces
      grader: unknown commit, build a08ba365b2b9
  - format: 1
    student: "8004"
    name: "square"
    exam: quiz/square
    status: graded
    score: 40
    max_score: 60
    review: false
    arithmetic:
      - for: With the repair it earns 60
        points: 60
        kind: repair
      - for: The cost of the repair
        points: -20
        kind: repair
    decisions:
      - action: "marked a mended copy"
        reason: "The printing was missing"
        by: "The examiner"
        at: "2026-12-26T09:56:34Z"
        source_sha256: "70565228732d6316a7b50e471222f61f3e332dd1af55df192f511a9ae0512b9f"
        facts: "compile_error of 60"
    findings:
      compile_error: "It does not compile: line 7: 'show_the_square' is used but never defined."
    mended:
      score: 60
      edits:
        - file: square.c
          line: 7
          was: "\tshow_the_square(n);"
          now: "\tprintf(\"%d\\n\", n * n);"
      tried: "It then gets every case right (3 of 3)."
      cost: 20
    diagnostics:
      - line: 7
        severity: warning
        message: "implicit declaration of function 'show_the_square' [-Wimplicit-function-declaration]"
      - line: 7
        severity: error
        message: "'show_the_square' is used but never defined"
    compiler_output: |
      square.c: In function 'main':
      square.c:7:9: warning: implicit declaration of function 'show_the_square' [-Wimplicit-function-declaration]
          7 |         show_the_square(n);
            |         ^~~~~~~~~~~~~~~
      program.o:square.c:function main: error: undefined reference to 'show_the_square'
      collect2: error: ld returned 1 exit status
    submission:
      file: "8004/square.c"
      time: "2026-01-10T11:30:00Z"
      source: |
        #include <stdio.h>

        int main(void)
        {
        	int n;
        	scanf("%d", &n);
        	show_the_square(n);
        	return 0;
        }
    marked_with:
      source_sha256: "70565228732d6316a7b50e471222f61f3e332dd1af55df192f511a9ae0512b9f"
      cases_sha256: "9d7330fe373217d82aa9e861a1175c39d8ffa8f4e044ccd9f40ecb037b631fbe"
      settings_sha256: "000662c042e001b34250ce53bc08411701cc01022412316e7cb3b6b5a0cbe4fa"
      compiler: gcc 12.2.0 (Debian 12.2.0-14+deb12u1)
      flags: -ftrivial-auto-var-init=zero -fuse-ld=gold -fsigned-char -fno-stack-protector -U_FORTIFY_SOURCE -no-pie -fno-use-linker-plugin -static-libgcc -fmax-errors=20 -std=gnu17 -O0 -Wall
      sandbox: namespaces
      grader: unknown commit, build a08ba365b2b9
submission:
  layout: folders
  time: "2026-01-10T11:30:00Z"
marked_with:
  source_sha256: "84b42040cc03036e08521966294812860aa81ccc0a83a5c58dd8ca94fc36a545"
