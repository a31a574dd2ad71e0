# Written by grader.
format: 1
student: "7006"
name: "Student F"
exam: double
status: absent
score: null
max_score: 100
review: true
review_reasons:
  - "No file was handed in."
findings:
  absent: "No file was handed in."
submission:
  layout: desk
marked_with:
  cases_sha256: "5bdf0d319d352a4b55dd2f0d93ee8dba98349686e61cd99eeb6812abd04632a5"
  settings_sha256: "feed9de9ce4e2bcc7a5f63d542cd670e03a6bd71a031919b7409741066d12f65"
  compiler: gcc 12.2.0 (Debian 12.2.0-14+deb12u1)
  flags: -ftrivial-auto-var-init=zero -fuse-ld=gold -fsigned-char -fno-stack-protector -U_FORTIFY_SOURCE -no-pie -fno-use-linker-plugin -static-libgcc -fmax-errors=20 -std=gnu17 -O0 -Wall
  sandbox: namespaces
