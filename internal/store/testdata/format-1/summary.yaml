# Written by grader.
format: 1
results:
  - student: "never-crowns"
    exam: checkers
    status: graded
    score: 98
    max_score: 100
    review: false
  - student: "uses-a-struct"
    exam: checkers
    status: graded
    score: 40
    max_score: 100
    review: false
  - student: "missing-semicolon"
    exam: scrabble
    status: compile_error
    score: 0
    max_score: 100
    review: true
    review_reasons:
      - "It does not compile: line 19: expected ';' before 'for'."
