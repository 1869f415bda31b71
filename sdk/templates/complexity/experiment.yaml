# The table is simulated: energy = 9.81*mass*height + heat.
data: {file: table.csv}
plugins: [build]
operators: [add, sub, mul, div]
complexity: "@NAME@"
constraints: {max_size: 5}  # the law measures 5, though it has 7 nodes
budget: {evaluations: 200000}
