# Simulated, with 0.5% noise:
# rate = 40*catalyst*substrate/(1.5 + substrate)*exp(-(900 - 20*field^2)/temperature).
data: {file: reaction_rates.csv, target: rate}
template: prefactor(substrate, catalyst)*exp(-barrier(field)/temperature)
