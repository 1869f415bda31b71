# The operators and the loss are the type's own, since it has none of the default ones.
data: {file: labels.csv, target: label}
plugins: [build]
values: string
fitters: [evolutionary]
