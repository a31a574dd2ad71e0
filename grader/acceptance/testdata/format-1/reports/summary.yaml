# Written by grader.
format: 1
results:
  - student: "7001"
    name: "Student A"
    exam: double
    status: graded
    score: 100
    max_score: 100
    review: false
  - student: "7002"
    name: "Student B"
    exam: double
    status: graded
    score: 25
    max_score: 100
    review: false
  - student: "7003"
    name: "Student C"
    exam: double
    status: graded
    score: 85
    max_score: 100
    review: false
  - student: "7004"
    name: "Student D"
    exam: double
    status: graded
    score: 100
    max_score: 100
    review: false
  - student: "7005"
    exam: double
    status: graded
    score: 0
    max_score: 100
    review: false
  - student: "7006"
    name: "Student F"
    exam: double
    status: absent
    score: null
    max_score: 100
    review: true
    review_reasons:
      - "No file was handed in."
not_marked:
  - file: "double/7001/20261225T093604.408550331Z/double.c"
    reason: "replaced by a later version"
