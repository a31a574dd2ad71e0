# Written by grader.
format: 1
student: "8006"
name: "Test Student 6"
exam: quiz
status: graded
score: 65
max_score: 110
review: false
arithmetic:
  - for: twice (out of 40)
    points: 40
  - for: square (out of 60)
    points: 25
  - for: 'Rubric, out of 10: not marked yet'
    points: 0
    kind: rubric
findings:
  earned: 65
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
    student: "8006"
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
      file: "8006/twice.c"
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
    student: "8006"
    name: "square"
    exam: quiz/square
    status: graded
    score: 25
    max_score: 60
    review: false
    arithmetic:
      - for: Right answers on 1 of 3 cases
        points: 20
    decisions:
      - action: "set the mark to 25"
        reason: "Marked on paper"
        by: "The examiner"
        at: "2026-12-26T09:56:34Z"
        source_sha256: "08722af40e8ff44b97688fa580478fae934b68f600be5666f5963affd4c3c230"
        facts: "graded 20 of 60"
        score: 25
    findings:
      earned: 20
    repair:
      score: 60
      edits:
        - file: square.c
          line: 7
          was: "\tprintf(\"%d\\n\", n + n + (n >> 9));"
          now: "\tprintf(\"%d\\n\", n * n + (n >> 9));"
      tried: "It then gets every case right (3 of 3). It was tried on no other input, so it may fit these by luck."
      cost: 6
    smallest_failing_input: "3\n"
    smallest_failure:
      name: sample
      verdict: wrong
      reason: "Line 1 is “6” where “9” is expected."
      diff: |
        --- expected
        +++ actual
        @@ -1,1 +1,1 @@
        -9
        +6
    behaviour: "d3a82669cce9e240"
    cases:
      - name: sample
        verdict: wrong
        credit: 0
        reason: "Line 1 is “6” where “9” is expected."
        input: |
          3
        diff: |
          --- expected
          +++ actual
          @@ -1,1 +1,1 @@
          -9
          +6
      - name: secret
        verdict: wrong
        hidden: true
      - {name: "two", verdict: pass}
    submission:
      file: "8006/square.c"
      time: "2026-01-10T11:30:00Z"
      source: |
        #include <stdio.h>

        int main(void)
        {
        	int n;
        	scanf("%d", &n);
        	printf("%d\n", n + n + (n >> 9));
        	return 0;
        }
    marked_with:
      source_sha256: "08722af40e8ff44b97688fa580478fae934b68f600be5666f5963affd4c3c230"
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
  source_sha256: "3abc1f114b97d3d75315ee1c14e32e90da68601004da02d65872d0cd93357ab1"
