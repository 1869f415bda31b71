# What the sweeps in this folder share.
validation: {share: 0.25}
budget: {evaluations: 200000}
sweep:
  data.file: [../tables/welds.csv, ../tables/enzyme.csv, ../tables/peak.csv]
