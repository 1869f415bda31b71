data:
  file: /nonexistent/study/=line.csv
  target: y
  inputs: [x]
operators: [add, sub, mul, div, pow, neg, square, sqrt, exp, log, sin, cos, tanh, asin, acos]
loss: mse
complexity: nodes
constraints:
  max_size: 60
preprocess:
  - screen:
      above: 30
      spare: 5
fitters:
  - lsrf5:
      max_terms: 5
      restarts: 30
      rows: 0
      largest_denominator: 10
      force_fractions: false
select: description_length
budget:
  evaluations: 2000
  stop_early: true
checkpoint_seconds: 10
seed: 1
threads: 1
