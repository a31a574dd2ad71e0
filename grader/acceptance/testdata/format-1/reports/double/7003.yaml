# Written by grader.
format: 1
student: "7003"
name: "Student C"
exam: double
status: graded
score: 85
max_score: 100
review: false
decisions:
  - action: "set the mark to 85"
    reason: "One missing semicolon"
    by: "examiner"
    at: "2026-12-25T09:36:04Z"
    source_sha256: "185abeaa403417f636eb23ca61f368e05b91b4af2653c6a871a0a475ef99735d"
findings:
  compile_error: "It does not compile: line 7: expected ';' before 'return'."
diagnostics:
  - line: 7
    severity: error
    message: "expected ';' before 'return'"
compiler_output: |
  double.c: In function 'main':
  double.c:7:33: error: expected ';' before 'return'
      7 |     printf("Twice: %d\n", n + n)
        |                                 ^
        |                                 ;
      8 |     return 0;
        |     ~~~~~~
submission:
  file: "double/7003/20261225T093604.479244136Z/double.c"
  layout: desk
  time: "2026-12-25T09:36:04Z"
  source: |
    #include <stdio.h>

    int main(void)
    {
        int n;
        scanf("%d", &n);
        printf("Twice: %d\n", n + n)
        return 0;
    }
marked_with:
  source_sha256: "185abeaa403417f636eb23ca61f368e05b91b4af2653c6a871a0a475ef99735d"
  cases_sha256: "5bdf0d319d352a4b55dd2f0d93ee8dba98349686e61cd99eeb6812abd04632a5"
  settings_sha256: "feed9de9ce4e2bcc7a5f63d542cd670e03a6bd71a031919b7409741066d12f65"
  compiler: gcc 12.2.0 (Debian 12.2.0-14+deb12u1)
  flags: -ftrivial-auto-var-init=zero -fuse-ld=gold -fsigned-char -fno-stack-protector -U_FORTIFY_SOURCE -no-pie -fno-use-linker-plugin -static-libgcc -fmax-errors=20 -std=gnu17 -O0 -Wall
  sandbox: namespaces
