# A few readings are far off. Squared error would bend the curve towards them.
data:
  file: ../examples/tables/cooling.csv
  target: excess
loss: mae  # or {huber: {delta: 0.5}}, where delta is the size of an ordinary error
