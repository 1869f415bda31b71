format: 1
folder: /nonexistent/study/sweep
settings:
  fitters: [lsrf5]
  budget.evaluations: 2000
sweep:
  data.file: [/nonexistent/study/=line.csv]
  seed: [1, 2]
labels:
  data.file: [=line.csv]
digests: [4a3fbdd6495976a8]
plugins: []
