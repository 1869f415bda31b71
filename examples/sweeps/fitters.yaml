# Three bundled fitters and one of your own, on three simulated tables. Nothing is rebuilt:
#
#   lawsmith new fitter climb
#   cmake -S climb -B climb/build && cmake --build climb/build
#   lawsmith run examples/sweeps/fitters.yaml --plugin climb/build
extends: common.yaml
sweep:
  fitters: [lsrf5, projection, evolutionary, climb]
  seed: [1, 2, 3]
