exams:
  five:
    source: five.c
    model: five.c
    provided: [five.h]
    max_score: 100
    functions:
      count_even: {call: "{n: 0..20} {a[n]: -99..99}"}
      shout: {call: "{s: /[a-zA-Z ]{0,30}/}"}
      gcd: {call: "{a: 1..999} {b: 1..999}"}
      drop_last: {call: "{head[0..10]: -50..50}"}
      height: {call: "{root[0..15]: 1..99}"}
