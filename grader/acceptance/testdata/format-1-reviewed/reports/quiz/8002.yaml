# Written by grader.
format: 1
student: "8002"
name: "Test Student 2"
exam: quiz
status: graded
score: 106
max_score: 110
review: false
arithmetic:
  - for: twice (out of 40)
    points: 36
  - for: square (out of 60)
    points: 60
  - for: Rubric
    points: 10
    kind: rubric
findings:
  earned: 96
rubric:
  marks: 10
  items:
    - name: names
      text: "Names do not say what they hold"
      marks: -2
    - name: layout
      text: "layout"
      marks: -3
  filled: true
questions:
  - format: 1
    student: "8002"
    name: "twice"
    exam: quiz/twice
    status: graded
    score: 36
    max_score: 40
    review: false
    arithmetic:
      - for: With the repair it earns 40
        points: 40
        kind: repair
      - for: The cost of the repair
        points: -4
        kind: repair
    decisions:
      - action: "accepted the repair"
        reason: "It is a small slip."
        by: "The examiner"
        at: "2026-12-26T09:56:34Z"
        source_sha256: "4aad34f21d176fd20e440896f683b946b26ad96d619f760273ae5f887fd7888f"
        facts: "compile_error of 40"
    findings:
      compile_error: "It does not compile: line 7: expected ';' before 'return'."
    repair:
      score: 40
      edits:
        - file: twice.c
          line: 7
          was: "\tprintf(\"Twice: %d\\n\", 2 * n)"
          now: "\tprintf(\"Twice: %d\\n\", 2 * n);"
      tried: "It then gets every case right (2 of 2). It was tried on no other input, so it may fit these by luck."
      cost: 4
    mended:
      score: 40
      edits:
        - file: twice.c
          line: 7
          was: "\tprintf(\"Twice: %d\\n\", 2 * n)"
          now: "\tprintf(\"Twice: %d\\n\", 2 * n);"
      tried: "It then gets every case right (2 of 2). It was tried on no other input, so it may fit these by luck."
      cost: 4
    diagnostics:
      - line: 7
        severity: error
        message: "expected ';' before 'return'"
    compiler_output: |
      twice.c: In function 'main':
      twice.c:7:37: error: expected ';' before 'return'
          7 |         printf("Twice: %d\n", 2 * n)
            |                                     ^
            |                                     ;
          8 |         return 0;
            |         ~~~~~~
    submission:
      file: "8002/twice.c"
      time: "2026-01-10T11:30:00Z"
      source: |
        #include <stdio.h>

        int main(void)
        {
        	int n;
        	scanf("%d", &n);
        	printf("Twice: %d\n", 2 * n)
        	return 0;
        }
    marked_with:
      source_sha256: "4aad34f21d176fd20e440896f683b946b26ad96d619f760273ae5f887fd7888f"
      cases_sha256: "80dcab764dd2fb748d511a4a185741a32c0bd42afd509bbd8e6f16d1f274d331"
      settings_sha256: "511b9970d0d9f8f9ab6136a20496a768e22b9e46dc45e22daf4ee4b7093a584a"
      compiler: gcc 12.2.0 (Debian 12.2.0-14+deb12u1)
      flags: -ftrivial-auto-var-init=zero -fuse-ld=gold -fsigned-char -fno-stack-protector -U_FORTIFY_SOURCE -no-pie -fno-use-linker-plugin -static-libgcc -fmax-errors=20 -std=gnu17 -O0 -Wall
      sandbox: namespaces
      grader: unknown commit, build a08ba365b2b9
  - format: 1
    student: "8002"
    name: "square"
    exam: quiz/square
    status: graded
    score: 60
    max_score: 60
    review: false
    arithmetic:
      - for: Right answers on 3 of 3 cases
        points: 60
    findings:
      earned: 60
    cases:
      - {name: "sample", verdict: pass}
      - name: secret
        verdict: pass
        hidden: true
      - {name: "two", verdict: pass}
    submission:
      file: "8002/square.c"
      time: "2026-01-10T11:30:00Z"
      source: |
        #include <stdio.h>

        int main(void)
        {
        	int n;
        	scanf("%d", &n);
        	printf("%d\n", n * n);
        	return 0;
        }
    marked_with:
      source_sha256: "c0285da804668326a1561bfbb9aff7e2070fc308a46f0aa63d56658ce6e95c98"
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
  source_sha256: "23245819950b1cb0de42f8351b4b3f4b33d53597bdce48c3519e52765abc777d"
