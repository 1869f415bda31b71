# Two resistors in parallel can change places, but the lead to the second adds 0.8 ohm to it.
data: {file: parallel.csv, target: total}
objective: {symmetric: {inputs: [r1, r2]}}
budget: {evaluations: 200000}
