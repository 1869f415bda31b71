# Start from what theory suggests. Its numbers need only be rough: whole ones are fitted too, except exponents.
data:
  file: ../examples/tables/enzyme.csv
  target: rate
guesses:
  - 1.0*substrate/(1.0 + substrate)
  - 1.0*(1 - exp(-1.0*substrate))
