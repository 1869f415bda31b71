# A resistor in series with a resistor and a capacitor in parallel, at angular frequencies w.
data: {file: impedance.csv, target: Z}
values: complex
operators: [add, sub, mul, div]
