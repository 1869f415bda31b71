# The table of template.yaml. The guess has the right shape, and every number in it is wrong.
data: {file: reaction_rates.csv, target: rate}
guesses:
  - 10*catalyst*substrate/(1 + substrate)*exp((5*field^2 - 300)/temperature)
