# The store of `grader desk`. Mark it with `grader run`.
format: 1
