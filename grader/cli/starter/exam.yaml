EXAM:
  source: EXAM.c        # what each student's file must be called
  input: stdin          # or a file's name, or a list: [a.txt, b.txt]
  model: model/EXAM.c   # or no model, and a .out beside each .in
  compare: tiers        # or exact, tokens; or set tolerance, pattern or checker
  banned: []            # structs, allocation, goto, globals, recursion
  # These switch on gen-cases, smallest failing inputs and diagnosis:
  # generator: model/EXAM-generator.c
  # validator: model/EXAM-validator.c
  # wrong_solutions:
  #   - source: model/EXAM-ignores-negatives.c
  #     advice: Negative numbers count too. Add every number, whatever its sign.
