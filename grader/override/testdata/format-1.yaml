# The examiner's decisions, oldest first. Edit or delete any, then run the grader again.
format: 1
overrides:
  - student: "uses-a-struct"
    exam: checkers
    score: 40
    reason: "Partial credit"
    by: "The examiner"
    at: "2026-12-25T04:21:31Z"
    source_sha256: "f3cf0166a58e54ca80f8f5de26a75a14a1b9564c2db83ab9b1881ee9bebbdfdc"
