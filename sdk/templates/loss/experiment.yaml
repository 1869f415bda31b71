# The table is simulated: distance = 4.9*time^2, but every fourth row is far too high.
data: {file: table.csv}
plugins: [build]
operators: [add, sub, mul, div, square]
loss: "@NAME@"
constraints: {max_size: 9}
budget: {evaluations: 50000}
