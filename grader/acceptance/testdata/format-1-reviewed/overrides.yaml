# The examiner's decisions, oldest first. Edit or delete any, then run the grader again.
format: 1
overrides:
  - student: "8001"
    exam: quiz
    rubric: [names, layout]
    by: "The examiner"
    at: "2026-12-26T09:56:34Z"
    source_sha256: "421ec260782b1e206d4d4976b43abda355c1f411df76bef1583c4802e8718e1b"
    facts: "graded 100 of 110"
  - student: "8001"
    exam: quiz/twice
    comment: "Check what scanf returns"
    line: 6
    by: "The examiner"
    at: "2026-12-26T09:56:34Z"
    source_sha256: "b121ca6af56659e001169a815fbc63d42e1b49824399c4a1003f1ac08cbc7102"
    facts: "graded 40 of 40"
  - student: "8001"
    exam: quiz
    adjust: 1.5
    reason: "Neat"
    by: "The examiner"
    at: "2026-12-26T09:56:34Z"
    source_sha256: "421ec260782b1e206d4d4976b43abda355c1f411df76bef1583c4802e8718e1b"
    facts: "graded 100 of 110"
  - student: "8002"
    exam: quiz/twice
    accept_repair: true
    edits:
      - file: twice.c
        line: 7
        was: "\tprintf(\"Twice: %d\\n\", 2 * n)"
        now: "\tprintf(\"Twice: %d\\n\", 2 * n);"
    reason: "It is a small slip."
    by: "The examiner"
    at: "2026-12-26T09:56:34Z"
    source_sha256: "4aad34f21d176fd20e440896f683b946b26ad96d619f760273ae5f887fd7888f"
    facts: "compile_error of 40"
  - student: "8002"
    exam: quiz
    rubric: []
    by: "The examiner"
    at: "2026-12-26T09:56:34Z"
    source_sha256: "23245819950b1cb0de42f8351b4b3f4b33d53597bdce48c3519e52765abc777d"
    facts: "graded 60 of 110, 1 doubt (89b87b)"
  - student: "8003"
    exam: quiz/square
    waive: [banned]
    reason: "Allowed in the room"
    by: "The examiner"
    at: "2026-12-26T09:56:34Z"
    source_sha256: "f3186a75753b2dc05dfde3b414eeb127af3e82d96f2c13c606cc3a5ac690f556"
    facts: "banned 60 of 60"
  - student: "8004"
    exam: quiz/square
    edits:
      - file: square.c
        line: 7
        was: "\tshow_the_square(n);"
        now: "\tprintf(\"%d\\n\", n * n);"
    cost: 20
    reason: "The printing was missing"
    by: "The examiner"
    at: "2026-12-26T09:56:34Z"
    source_sha256: "70565228732d6316a7b50e471222f61f3e332dd1af55df192f511a9ae0512b9f"
    facts: "compile_error of 60"
  - student: "8005"
    exam: quiz
    adjust: -4
    reason: "Given twice"
    by: "The examiner"
    at: "2026-12-26T09:56:34Z"
    source_sha256: "b59f4eecd94ce181e29181993de8805a79085a11d1ade2bb195d22744142e3d6"
    facts: "graded 78 of 110"
  - student: "8005"
    exam: quiz
    withdraw: [adjust]
    reason: "Taken in error"
    by: "The examiner"
    at: "2026-12-26T09:56:34Z"
    source_sha256: "b59f4eecd94ce181e29181993de8805a79085a11d1ade2bb195d22744142e3d6"
    facts: "graded 78 of 110"
  - student: "8006"
    exam: quiz/square
    score: 25
    reason: "Marked on paper"
    by: "The examiner"
    at: "2026-12-26T09:56:34Z"
    source_sha256: "08722af40e8ff44b97688fa580478fae934b68f600be5666f5963affd4c3c230"
    facts: "graded 20 of 60"
  - student: "8007"
    exam: quiz
    confirm: true
    reason: "Did not attend"
    by: "The examiner"
    at: "2026-12-26T09:56:34Z"
    source_sha256: "none"
    standing: "absent"
    facts: "absent of 110, 1 doubt (e44e28)"
