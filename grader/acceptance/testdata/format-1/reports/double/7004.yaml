# Written by grader.
format: 1
student: "7004"
name: "Student D"
exam: double
status: graded
score: 100
max_score: 100
review: false
arithmetic:
  - for: Right answers on 3 of 3 cases
    points: 100
decisions:
  - action: "waived the ban"
    reason: "Harmless"
    by: "examiner"
    at: "2026-12-25T09:36:04Z"
    source_sha256: "49ef61178a93223d09ad8f6321c967d15cc7b05b1f6554f30916f271cf8c83b9"
findings:
  earned: 100
violations:
  - rule: goto
    line: 8
    message: "goto is used"
cases:
  - {name: "five", verdict: pass}
  - {name: "sample", verdict: pass}
  - name: secret
    verdict: pass
    hidden: true
submission:
  file: "double/7004/20261225T093604.504785797Z/double.c"
  layout: desk
  time: "2026-12-25T09:36:04Z"
  source: |
    #include <stdio.h>

    int main(void)
    {
        int n;
        scanf("%d", &n);
        printf("Twice: %d\n", n + n);
        goto end;
    end:
        return 0;
    }
marked_with:
  source_sha256: "49ef61178a93223d09ad8f6321c967d15cc7b05b1f6554f30916f271cf8c83b9"
  cases_sha256: "5bdf0d319d352a4b55dd2f0d93ee8dba98349686e61cd99eeb6812abd04632a5"
  settings_sha256: "feed9de9ce4e2bcc7a5f63d542cd670e03a6bd71a031919b7409741066d12f65"
  compiler: gcc 12.2.0 (Debian 12.2.0-14+deb12u1)
  flags: -ftrivial-auto-var-init=zero -fuse-ld=gold -fsigned-char -fno-stack-protector -U_FORTIFY_SOURCE -no-pie -fno-use-linker-plugin -static-libgcc -fmax-errors=20 -std=gnu17 -O0 -Wall
  sandbox: namespaces
