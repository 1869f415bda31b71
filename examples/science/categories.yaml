# Simulated: depth = k*sqrt(time)*exp(-2400/temperature), with 1% noise and one k for each material.
data:
  file: oxide_layers.csv
  target: depth
  category: material
