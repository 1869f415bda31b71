# A quarter of the rows is held out, and the formula that predicts them best is chosen.
data:
  file: throws.csv
  target: range
  inputs: [speed, angle]
validation: {share: 0.25}
select: validation
