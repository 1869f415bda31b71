#!/usr/bin/env bash
# Uses the installed `lawsmith` that is on PATH as a researcher would, away from the checkout.
# Usage: use.sh PART...    The parts are fit, plugin, python (after plugin), carried and mpi.
set -Eeuo pipefail
here=$(realpath "$(dirname "$0")")
examples=$here/../../examples
unset LAWSMITH_PLUGIN_PATH LD_LIBRARY_PATH PYTHONPATH UDUNITS2_XML_PATH

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND" >&2' ERR
cd "$work"
budget=(--evaluations 50000 --threads 1)
prefix=$(lawsmith plugins mse | sed -En 's|^[^/]*(/.*)/lib/lawsmith/plugins/losses.so|\1|p')

fit() {
  echo "== It finds a law, knows units and selects features, from $prefix"
  lawsmith fit "$examples/tables/welds.csv" "${budget[@]}" | grep -E '^depth = .*current\^\(4/3\)'
  lawsmith run "$examples/science/units.yaml" "${budget[@]}" --out units | grep -E '^p = .*T.*/V'
  lawsmith run "$examples/science/select_features.yaml" "${budget[@]}" --out features |
    grep -E '^sag = .*length.*height'
}

build() { cmake -S "$1" -B "$2" >/dev/null && cmake --build "$2" >/dev/null; }

plugin() {
  echo "== A new operator builds, passes its checks and is found in its table"
  lawsmith new operator mine >/dev/null
  build mine mine/build
  lawsmith check mine/build
  lawsmith run mine/experiment.yaml | grep -E '^output = .*mine\(3\*input\)'
  echo "== A project with no hint finds the SDK through PATH"
  build "$examples/plugins/softsign" softsign
  lawsmith check softsign
}

python() {
  echo "== Python fits with that operator"
  [[ $(python3 -m lawsmith --version) == "$(lawsmith --version)" ]]
  python3 - <<'PYTHON'
import importlib.metadata

import lawsmith
import numpy as np

assert lawsmith.__version__ == importlib.metadata.version("lawsmith")
x, y = np.loadtxt("mine/table.csv", delimiter=",", skiprows=1, unpack=True)
model = lawsmith.SymbolicRegressor(plugins=["mine/build"], operators=["add", "sub", "mul", "div", "mine"])
model.fit(x[:, None], y)
print(model.formula_)
assert "mine(" in model.formula_
np.testing.assert_allclose(model.predict(x[:, None]), y, atol=1e-6)
PYTHON
}

carried() {
  echo "== The package takes nothing from the system but glibc and the compiler's runtime"
  # liblawsmith.so is a linker script.
  find "$prefix" -name '*.so*' ! -name liblawsmith.so -exec ldd "$prefix/bin/lawsmith" {} + |
    grep -F ' => ' >libraries.txt
  grep -vF "=> $prefix/" libraries.txt | awk '{print $1}' | sort -u | tee system.txt
  [[ -z $(sed -E '/^lib(c|m|mvec|dl|rt|pthread|gcc_s|stdc\+\+)\.so/d' system.txt) ]]
  [[ -z $(find "$prefix" -type l -o -iname '*mpi*.so*') && -f $prefix/share/udunits/udunits2.xml ]]
  local package
  for package in boost eigen expat fmt pybind11 sleef udunits xgboost yaml-cpp; do
    grep -qiE 'copyright|licen[cs]e' "$prefix/share/lawsmith/licenses/"*"$package"*
  done
}

mpi() {
  echo "== The MPI plugin builds from the installed source, and two ranks find the law"
  build "$prefix/share/lawsmith/mpi" mpi
  OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_pml=ob1 \
    OMPI_MCA_btl=^tcp,openib,ofi,uct OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_mpi_yield_when_idle=1 \
    timeout 300 mpirun --oversubscribe --bind-to none -n 2 \
    lawsmith fit "$examples/tables/welds.csv" "${budget[@]}" --plugin mpi --out spread |
    grep -E '^depth = .*current'
}

for part in "$@"; do "$part"; done
