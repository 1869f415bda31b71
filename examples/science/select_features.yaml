# Simulated: sag = 4.2*length^3/height^2 with noise, beside 17 sensors that have no effect.
data:
  file: shelves.csv
preprocess:
  - select_features: {keep: 3}
  - denoise
validation:
  share: 0.2
