# Written by grader.
format: 1
student: "7002"
name: "Student B"
exam: double
status: graded
score: 25
max_score: 100
review: false
arithmetic:
  - for: Right answers on 1 of 3 cases
    points: 25
findings:
  earned: 25
smallest_failing_input: "5\n"
smallest_failure:
  name: five
  verdict: wrong
  reason: "Line 1 is “Twice: 25” where “Twice: 10” is expected."
  diff: |
    --- expected
    +++ actual
    @@ -1,1 +1,1 @@
    -Twice: 10
    +Twice: 25
behaviour: "72bade8adfa6a641"
cases:
  - name: five
    verdict: wrong
    credit: 0
    reason: "Line 1 is “Twice: 25” where “Twice: 10” is expected."
    input: |
      5
    diff: |
      --- expected
      +++ actual
      @@ -1,1 +1,1 @@
      -Twice: 10
      +Twice: 25
  - {name: "sample", verdict: pass}
  - name: secret
    verdict: wrong
    hidden: true
submission:
  file: "double/7002/20261225T093604.455634974Z/double.c"
  layout: desk
  time: "2026-12-25T09:36:04Z"
  source: |
    #include <stdio.h>

    int main(void)
    {
        int n;
        scanf("%d", &n);
        printf("Twice: %d\n", n * n);
        return 0;
    }
marked_with:
  source_sha256: "0a510656c8c56bf78e7398cfae288fe03bad673b3b2385dd37040c827c054598"
  cases_sha256: "5bdf0d319d352a4b55dd2f0d93ee8dba98349686e61cd99eeb6812abd04632a5"
  settings_sha256: "feed9de9ce4e2bcc7a5f63d542cd670e03a6bd71a031919b7409741066d12f65"
  compiler: gcc 12.2.0 (Debian 12.2.0-14+deb12u1)
  flags: -ftrivial-auto-var-init=zero -fuse-ld=gold -fsigned-char -fno-stack-protector -U_FORTIFY_SOURCE -no-pie -fno-use-linker-plugin -static-libgcc -fmax-errors=20 -std=gnu17 -O0 -Wall
  sandbox: namespaces
