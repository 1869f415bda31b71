# For 64 cores: each has four tasks of projection and four islands.
data: {file: ../tables/welds.csv}
fitters:
  - lsrf5
  - projection: {tasks: 256}
  - evolutionary: {islands: 256}
  - simplification
budget: {seconds: 36000}
checkpoint_seconds: 300
