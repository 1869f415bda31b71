# Uptake cannot fall as the dose rises, but a fault in the highest doses' readings says it does.
data: {file: uptake.csv, target: uptake}
objective: {monotonic: {rising: [dose], falling: [temperature]}}
budget: {evaluations: 200000}
