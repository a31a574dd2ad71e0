# Written by grader.
format: 1
student: "7005"
exam: double
status: graded
score: 0
max_score: 100
review: false
arithmetic:
  - for: Right answers on 0 of 3 cases
    points: 0
decisions:
  - action: "confirmed the result"
    reason: "Seen"
    by: "examiner"
    at: "2026-12-25T09:36:04Z"
    source_sha256: "3dab60955945c4aeaeed1c5277024e391bc7ea3337afaf37a194d35d1a6079ef"
    standing: "zero"
findings:
  earned: 0
  doubts:
    - "This student is not on the roster."
smallest_failing_input: "2\n"
smallest_failure:
  name: sample
  verdict: wrong
  reason: "The program printed nothing."
  diff: |
    --- expected
    +++ actual
    @@ -1,1 +1,0 @@
    -Twice: 4
behaviour: "74313561d1897af3"
cases:
  - name: five
    verdict: wrong
    credit: 0
    reason: "The program printed nothing."
    input: |
      5
    diff: |
      --- expected
      +++ actual
      @@ -1,1 +1,0 @@
      -Twice: 10
  - name: sample
    verdict: wrong
    credit: 0
    reason: "The program printed nothing."
    input: |
      2
    diff: |
      --- expected
      +++ actual
      @@ -1,1 +1,0 @@
      -Twice: 4
  - name: secret
    verdict: wrong
    hidden: true
submission:
  file: "double/7005/20261225T093604.530313151Z/double.c"
  layout: desk
  time: "2026-12-25T09:36:04Z"
  source: |
    #include <stdio.h>

    int main(void)
    {
        int n;
        scanf("%d", &n);
        return 0;
    }
marked_with:
  source_sha256: "3dab60955945c4aeaeed1c5277024e391bc7ea3337afaf37a194d35d1a6079ef"
  cases_sha256: "5bdf0d319d352a4b55dd2f0d93ee8dba98349686e61cd99eeb6812abd04632a5"
  settings_sha256: "feed9de9ce4e2bcc7a5f63d542cd670e03a6bd71a031919b7409741066d12f65"
  compiler: gcc 12.2.0 (Debian 12.2.0-14+deb12u1)
  flags: -ftrivial-auto-var-init=zero -fuse-ld=gold -fsigned-char -fno-stack-protector -U_FORTIFY_SOURCE -no-pie -fno-use-linker-plugin -static-libgcc -fmax-errors=20 -std=gnu17 -O0 -Wall
  sandbox: namespaces
