# Simulated: sag = 4.2*length^3/height^2, with noise of standard deviation 0.3.
data:
  file: shelves.csv
  inputs: [length, height]
preprocess: [denoise]
