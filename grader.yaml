# The grader's settings. A file of your own changes only what it names, so you
# may delete whatever you leave as it is. Paths are relative to this file.

# The most that remembered runs may take on disk.
cache_size: 500MB

# Every exam starts from these, and may set any of them for itself.
defaults:
  max_score: 100

  # Each is taken once, however many cases show it: in marks (10), or as a
  # share of max_score (10%).
  deductions:
    whitespace: 0   # only blanks at line ends, or blank lines at either end, differ
    format: 10%     # the answers are right; the wording or layout is not
    crash: 10%      # a crash or a limit; what was printed still earns its credit
    wrong: 0        # any wrong answer, on top of the credit that its cases lose

  # A repair is the smallest change that mends a program. It counts, less its cost,
  # where you accept it; `accept: true` accepts them all.
  repairs: {cost: 10%, accept: false}

  # What a marker judges by reading, in `grader review`.
  # rubric:
  #   marks: 10     # beside max_score; without it, items change the automatic mark
  #   items:
  #     names: {marks: -2, text: Names do not say what they hold}

  # pass_mark: 50%  # for the pass rate on the class's page

  # The step that marks are rounded to, such as 0.5; 0 leaves them at hundredths.
  round_to: 0

  # How much a case counts, by name or pattern. Others count 1; the last match wins.
  weights: {}       # {sample: 0, "long-*": 2}

  # Cases of which a student's report shows only the verdict.
  hidden: []        # ["secret-*"]

  # Whether a case fails when the program exits with a status other than 0.
  nonzero_exit_fails: false

  # For gcc. The maths library is always linked.
  flags: [-std=gnu17, -O0, -Wall]

  # For each run of a program.
  limits:
    cpu: 1s
    wall: 1.5s      # running or sleeping; waiting for a busy machine is not counted
    memory: 256MB
    stack: 8MB
    output: 1MB     # on top of twice the expected output
    disk: 16MB      # the files it writes; also its standard error
    processes: 8    # all the processes and threads it starts, itself included
    shorten: true   # a program that keeps timing out gets less time on its other cases

exams:
  scrabble:
    source: scrabble.c
    input: scrabble.txt             # a file name, or stdin
    banned: [structs, allocation]   # also: goto, globals, recursion, loops, arrays
    constant_output_cap: 10%        # the most for printing the same whatever the input
    # deadline: 2007-11-14T09:45:59+08:00
    # extensions:
    #   "0429": 2007-11-14T10:15:59+08:00

  checkers:
    source: checkers.c
    input: moves1.txt
    banned: [structs]
    constant_output_cap: 10%
    # deadline: 2006-11-15T09:45:59+08:00
