# How far and how high a ball flies: two formulas from one table.
data:
  file: throws.csv
  target: [range, height]
