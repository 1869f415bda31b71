# How many islands pay? `lsrf5` has none, so it runs once for each table and seed.
extends: common.yaml
sweep:
  fitters: [lsrf5, evolutionary]
  fitters.evolutionary.islands: [2, 8, 32]
  seed: [1, 2, 3]
