roster: roster.csv
times: times.csv
exams:
  quiz:
    deadline: 2026-01-10T12:00:00Z
    late: {per: 1h, cost: 10%}
    banned: [goto]
    rubric:
      marks: 10
      items:
        names: {marks: -2, text: Names do not say what they hold}
        layout: -3
    questions:
      twice: {source: twice.c, model: model/twice.c, max_score: 40, deductions: {whitespace: 5%}}
      square: {source: square.c, model: model/square.c, max_score: 60, compare: exact, hidden: [secret]}
