# An operator of your own, with no compiler. It counts as one node.
data:
  file: ../examples/tables/peak.csv
  target: intensity
define:
  gauss(x): exp(-x^2)
  lorentz(x): 1/(1 + x^2)
operators: [add, mul, div, gauss, lorentz]  # without this line, they join the default list
