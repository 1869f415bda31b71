data:
  file: table.csv
  target: y
  inputs: [x]
operators: [add, sub, mul, div, pow, neg, square, sqrt, exp, log, sin, cos, tanh, asin, acos]
loss: mse
complexity: nodes
constraints:
  max_size: 60
fitters:
  - lsrf5:
      max_terms: 5
      restarts: 30
      rows: 0
      largest_denominator: 10
      force_fractions: false
  - simplification:
      use_data: true
      prune: true
      largest_denominator: 10
      rows: 8192
      share: 0.15
select: description_length
budget:
  evaluations: 2000
  stop_early: false
checkpoint_seconds: 10
seed: 0
threads: 0
