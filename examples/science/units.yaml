# The ideal gas law from a simulated table in litres and degrees Celsius, with 0.2% noise.
# Each constant of the result is printed with its unit.
data:
  file: gas.csv
  units: {n: mol, T: °C, V: L, p: kPa}
