# Written by grader.
format: 1
student: "8001"
name: "Test Student 1"
exam: quiz
status: graded
score: 106.5
max_score: 110
review: false
arithmetic:
  - for: twice (out of 40)
    points: 40
  - for: square (out of 60)
    points: 60
  - for: Rubric
    points: 10
    kind: rubric
  - for: 'Rubric: Names do not say what they hold'
    points: -2
    kind: rubric
  - for: 'Rubric: layout'
    points: -3
    kind: rubric
  - for: Neat
    points: 1.5
    kind: adjustment
decisions:
  - action: "added 1.5"
    reason: "Neat"
    by: "The examiner"
    at: "2026-12-26T09:56:34Z"
    source_sha256: "421ec260782b1e206d4d4976b43abda355c1f411df76bef1583c4802e8718e1b"
    facts: "graded 100 of 110"
findings:
  earned: 100
rubric:
  marks: 10
  items:
    - name: names
      text: "Names do not say what they hold"
      marks: -2
      given: true
    - name: layout
      text: "layout"
      marks: -3
      given: true
  filled: true
questions:
  - format: 1
    student: "8001"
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
    comments:
      - line: 6
        text: "Check what scanf returns"
        by: "The examiner"
    cases:
      - {name: "sample", verdict: pass}
      - {name: "two", verdict: pass}
    submission:
      file: "8001/twice.c"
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
    student: "8001"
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
      file: "8001/square.c"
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
  source_sha256: "421ec260782b1e206d4d4976b43abda355c1f411df76bef1583c4802e8718e1b"
