# The table starts at x = 2, and theory says how the curve leaves the origin.
data: {file: far.csv}
plugins: [build]
objective: {anchored: {slope: 3}}
operators: [add, sub, mul, div]
constraints: {max_size: 11}
budget: {evaluations: 400000}
