# A loss of your own. The column `scale` says how far each row can be trusted; the loss names it,
# so it is not an input.
data:
  file: ../examples/tables/drag.csv
  target: force
loss:
  formula:
    expression: abs(prediction - target)/scale
    likelihood: direct  # it is a negative log-likelihood, so description length can choose
