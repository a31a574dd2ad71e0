exams:
  driven: {source: five.c, model: five.c, provided: [five.h, driver.c], compare: partial}
