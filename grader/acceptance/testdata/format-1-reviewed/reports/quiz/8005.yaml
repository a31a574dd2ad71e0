# Written by grader.
format: 1
student: "8005"
name: "Test Student 5"
exam: quiz
status: graded
score: 78
max_score: 110
review: false
arithmetic:
  - for: twice (out of 40)
    points: 38
  - for: square (out of 60)
    points: 60
  - for: 'Rubric, out of 10: not marked yet'
    points: 0
    kind: rubric
  - for: 'Late by 1h30m0s: 2 × 10 marks'
    points: -20
    kind: late
decisions:
  - action: "took off 4"
    reason: "Given twice"
    by: "The examiner"
    at: "2026-12-26T09:56:34Z"
    source_sha256: "b59f4eecd94ce181e29181993de8805a79085a11d1ade2bb195d22744142e3d6"
    facts: "graded 78 of 110"
    void: withdrawn
  - action: "withdrew the adjustments"
    reason: "Taken in error"
    by: "The examiner"
    at: "2026-12-26T09:56:34Z"
    source_sha256: "b59f4eecd94ce181e29181993de8805a79085a11d1ade2bb195d22744142e3d6"
    facts: "graded 78 of 110"
findings:
  earned: 98
  late: "Handed in at 2026-01-10 13:30:00 +00:00, 1h30m0s after the deadline of 2026-01-10 12:00:00 +00:00."
  penalty:
    for: 'Late by 1h30m0s: 2 × 10 marks'
    points: -20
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
    student: "8005"
    name: "twice"
    exam: quiz/twice
    status: graded
    score: 38
    max_score: 40
    review: false
    arithmetic:
      - for: Right answers on 2 of 2 cases
        points: 40
      - for: Blanks differ, taken once
        points: -2
    findings:
      earned: 38
    repair:
      score: 40
      edits:
        - file: twice.c
          line: 7
          was: "\tprintf(\"Twice: %d \\n\", 2 * n);"
          now: "\tprintf(\"Twice: %d\\n\", 2 * n);"
      tried: "It then gets every case right (2 of 2). It was tried on no other input, so it may fit these by luck."
      cost: 4
    cases:
      - name: sample
        verdict: whitespace
        reason: "Only blanks differ: line 1 is “Twice: 6·” where “Twice: 6” is expected."
        input: |
          3
        diff: |
          --- expected
          +++ actual
          @@ -1,1 +1,1 @@
          -Twice: 6
          +Twice: 6·
      - name: two
        verdict: whitespace
        reason: "Only blanks differ: line 1 is “Twice: 4·” where “Twice: 4” is expected."
        diff: |
          --- expected
          +++ actual
          @@ -1,1 +1,1 @@
          -Twice: 4
          +Twice: 4·
    submission:
      file: "8005/twice.c"
      time: "2026-01-10T13:30:00Z"
      source: |
        #include <stdio.h>

        int main(void)
        {
        	int n;
        	scanf("%d", &n);
        	printf("Twice: %d \n", 2 * n);
        	return 0;
        }
    marked_with:
      source_sha256: "5d5f011df0525093d5dabfb8f647fe29f7d284caa9cea05d1b93a57af4254e27"
      cases_sha256: "80dcab764dd2fb748d511a4a185741a32c0bd42afd509bbd8e6f16d1f274d331"
      settings_sha256: "511b9970d0d9f8f9ab6136a20496a768e22b9e46dc45e22daf4ee4b7093a584a"
      compiler: gcc 12.2.0 (Debian 12.2.0-14+deb12u1)
      flags: -ftrivial-auto-var-init=zero -fuse-ld=gold -fsigned-char -fno-stack-protector -U_FORTIFY_SOURCE -no-pie -fno-use-linker-plugin -static-libgcc -fmax-errors=20 -std=gnu17 -O0 -Wall
      sandbox: namespaces
      grader: unknown commit, build a08ba365b2b9
  - format: 1
    student: "8005"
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
      file: "8005/square.c"
      time: "2026-01-10T13:30:00Z"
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
  time: "2026-01-10T13:30:00Z"
marked_with:
  source_sha256: "b59f4eecd94ce181e29181993de8805a79085a11d1ade2bb195d22744142e3d6"
