# Only formulas of the kinds that you would accept.
data:
  file: ../examples/tables/enzyme.csv
  target: rate
operators: [add, mul, div, pow, exp]
constraints:
  max_size: 12
  nested: {exp: {exp: 0, pow: 0}}  # no exp or pow inside an exp
  arguments: {pow: [any, 1]}       # an exponent is one node
