# Two classes, 1 and 0. The formula is the log-odds of class 1, so that class is likelier where
# the formula is positive.
data:
  file: ../examples/tables/beams.csv
  target: failed
operators: [add, sub, mul, div]
loss: logistic
