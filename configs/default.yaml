# What an experiment gets for each key that it leaves out.
operators: [add, sub, mul, div, pow, neg, square, sqrt, exp, log, sin, cos, tanh, asin, acos]
loss: mse
complexity: nodes
constraints:
  max_size: 60
preprocess: [screen]  # does nothing unless the table is wide
fitters: [lsrf5, projection, evolutionary, simplification]
select: [description_length, best]  # the first that suits the loss
budget:
  seconds: 30
  stop_early: true
checkpoint_seconds: 10
seed: 0
threads: 0  # every core
