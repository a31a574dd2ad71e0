# Written by grader.
format: 1
student: "8007"
name: "Test Student 7"
exam: quiz
status: absent
score: null
max_score: 110
review: false
decisions:
  - action: "confirmed the result"
    reason: "Did not attend"
    by: "The examiner"
    at: "2026-12-26T09:56:34Z"
    source_sha256: "none"
    standing: "absent"
    facts: "absent of 110, 1 doubt (e44e28)"
findings:
  absent: "No file was handed in."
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
    student: "8007"
    name: "twice"
    exam: quiz/twice
    status: absent
    score: null
    max_score: 40
    review: false
    findings:
      absent: "No file was handed in."
    marked_with:
      cases_sha256: "80dcab764dd2fb748d511a4a185741a32c0bd42afd509bbd8e6f16d1f274d331"
      settings_sha256: "511b9970d0d9f8f9ab6136a20496a768e22b9e46dc45e22daf4ee4b7093a584a"
      compiler: gcc 12.2.0 (Debian 12.2.0-14+deb12u1)
      flags: -ftrivial-auto-var-init=zero -fuse-ld=gold -fsigned-char -fno-stack-protector -U_FORTIFY_SOURCE -no-pie -fno-use-linker-plugin -static-libgcc -fmax-errors=20 -std=gnu17 -O0 -Wall
      sandbox: namespaces
      grader: unknown commit, build a08ba365b2b9
  - format: 1
    student: "8007"
    name: "square"
    exam: quiz/square
    status: absent
    score: null
    max_score: 60
    review: false
    findings:
      absent: "No file was handed in."
    marked_with:
      cases_sha256: "9d7330fe373217d82aa9e861a1175c39d8ffa8f4e044ccd9f40ecb037b631fbe"
      settings_sha256: "000662c042e001b34250ce53bc08411701cc01022412316e7cb3b6b5a0cbe4fa"
      compiler: gcc 12.2.0 (Debian 12.2.0-14+deb12u1)
      flags: -ftrivial-auto-var-init=zero -fuse-ld=gold -fsigned-char -fno-stack-protector -U_FORTIFY_SOURCE -no-pie -fno-use-linker-plugin -static-libgcc -fmax-errors=20 -std=gnu17 -O0 -Wall
      sandbox: namespaces
      grader: unknown commit, build a08ba365b2b9
submission:
  layout: folders
marked_with: {}
