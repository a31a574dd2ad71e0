EXAM:
  source: EXAM.c  # what each student's file must be called
  input: INPUT  # stdin, a file's name, or a list: [a.txt, b.txt]
  model: model/EXAM.c  # or no model, and a .out beside each .in
  compare: tiers  # or exact, tokens; or set tolerance, pattern or checker
  banned: []  # structs, allocation, goto, globals, recursion
  # The input's own lines, with its fields in braces. Cases are made from this.
  input_format: |
    FORMAT
