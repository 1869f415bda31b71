data:
  file: amplifier.csv
  target: output
plugins: [build]
operators: [add, sub, mul, div, pow, softsign]
guesses: ["1.0*softsign(1.0*input)"]  # the run fits both constants
