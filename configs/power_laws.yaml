# A sum of power laws, with exponents rounded to fractions where the data agree.
data:
  file: ../examples/tables/welds.csv
  target: depth
fitters:
  - lsrf5: {max_terms: 3}
  - simplification
