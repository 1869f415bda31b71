# Start from what theory suggests. A number with a decimal point is fitted; any other is kept.
data:
  file: ../examples/tables/enzyme.csv
  target: rate
guesses:
  - 1.0*substrate/(1.0 + substrate)
  - 1.0*(1 - exp(-1.0*substrate))
