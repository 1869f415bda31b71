data:
  file: ../tables/wires.csv
  units: header  # formulas must be dimensionally consistent
loss: relative   # the counter's error is a share of its reading
validation: 0.2  # keep a fifth of the rows from the search
