# The table is simulated: output = 2.5*@NAME@(3*input), with the operator as first written.
data: {file: table.csv}
plugins: [build]
operators: [add, sub, mul, div, "@NAME@"]
budget: {evaluations: 200000}
