exams:
  double:
    source: double.c
    model: model/double.c
    banned: [goto]
    hidden: [secret]
    weights: {secret: 2}
    deadline: 2099-01-01T12:00:00+00:00
