EXAM:
  source: EXAM.c  # what each student's file must be called
  input: INPUT  # stdin, a file's name, or a list: [a.txt, b.txt]
  model: model/EXAM.c  # or no model, and a .out beside each .in
  compare: partial  # credit for what is right, in any wording; or tiers, exact, tokens
STATUS
  banned: []  # structs, allocation, goto, globals, recursion, loops, arrays
  # The input's own lines, with its fields in braces. Cases are made from this.
  input_format: |
    FORMAT
