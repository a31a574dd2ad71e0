# Written by grader.
format: 1
results:
  - student: "8001"
    name: "Test Student 1"
    exam: quiz
    status: graded
    score: 106.5
    max_score: 110
    review: false
  - student: "8002"
    name: "Test Student 2"
    exam: quiz
    status: graded
    score: 106
    max_score: 110
    review: false
  - student: "8003"
    name: "Test Student 3"
    exam: quiz
    status: graded
    score: 100
    max_score: 110
    review: false
  - student: "8004"
    name: "Test Student 4"
    exam: quiz
    status: graded
    score: 80
    max_score: 110
    review: false
  - student: "8005"
    name: "Test Student 5"
    exam: quiz
    status: graded
    score: 78
    max_score: 110
    review: false
  - student: "8006"
    name: "Test Student 6"
    exam: quiz
    status: graded
    score: 65
    max_score: 110
    review: false
  - student: "8007"
    name: "Test Student 7"
    exam: quiz
    status: absent
    score: null
    max_score: 110
    review: false
sources:
  - path: "../class"
    roster: "../roster.csv"
    exams:
      quiz: "../times.csv"
